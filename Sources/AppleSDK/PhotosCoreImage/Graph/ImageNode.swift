import Foundation
import PhotosImaging

/// One step of an image's recipe, with the steps before it. It never changes, so images share their nodes.
final class ImageNode: Sendable {
    enum Content: Sendable {
        /// A picture, whose bytes are got only when it is rendered.
        case source(@Sendable () throws(ImagingError) -> FilterInput)
        case operation(FilterOperation)
        /// An image that cannot be rendered, and why. Whatever is made from it cannot be rendered either.
        case refused(String)
    }

    static let empty = ImageNode(.kernel(.constant(.zero)), extent: .null)

    let content: Content
    let inputs: [ImageNode]
    /// The image is clear outside this. It may be null or infinite.
    let extent: CGRect
    private let depth: Int
    /// The steps of the whole recipe, where one that is used twice counts twice.
    private let stepCount: Int

    init(_ content: Content, inputs: [ImageNode] = [], extent: CGRect) {
        let depth = 1 + (inputs.map(\.depth).max() ?? 0)
        let stepCount = inputs.reduce(1) { $0 + $1.stepCount }
        let refusal =
            inputs.lazy.compactMap(\.refusal).first ?? Self.refusal(depth: depth, stepCount: stepCount, extent: extent)
        // A refused node drops its inputs, so that no recipe outgrows the limits, however long a client goes on.
        self.content = refusal.map(Content.refused) ?? content
        self.inputs = refusal == nil ? inputs : []
        self.depth = refusal == nil ? depth : 1
        self.stepCount = refusal == nil ? stepCount : 1
        self.extent = extent.isUsable ? extent : .null
    }

    convenience init(_ operation: FilterOperation, of inputs: ImageNode..., extent: CGRect) {
        self.init(.operation(operation), inputs: inputs, extent: extent)
    }

    /// Why the image cannot be rendered. Nil if nothing is known against it.
    var refusal: String? { if case .refused(let reason) = content { reason } else { nil } }

    var operation: FilterOperation? { if case .operation(let operation) = content { operation } else { nil } }

    /// An image in the same place that cannot be rendered.
    func refused(_ reason: String) -> ImageNode { ImageNode(.refused(refusal ?? reason), extent: extent) }

    private static func refusal(depth: Int, stepCount: Int, extent: CGRect) -> String? {
        if depth > FilterLimits.depth { return "more than \(FilterLimits.depth) of its steps follow each other" }
        if stepCount > FilterLimits.stepCount { return "it has more than \(FilterLimits.stepCount) steps" }
        return extent.isUsable ? nil : "its extent is not a number, or lies more than a billion pixels out"
    }
}
