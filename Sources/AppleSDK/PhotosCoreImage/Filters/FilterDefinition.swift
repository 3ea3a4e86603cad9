import Foundation
import PhotosImaging

/// One built-in filter: its inputs, and how it makes its image from them.
struct FilterDefinition: Sendable {
    /// One input of a filter.
    struct Parameter: Sendable {
        enum Kind: Sendable {
            case image
            /// One that is clear when it is not set.
            case optionalImage
            case number(Double, slider: ClosedRange<Double>)
            case vector(CIVector)
            /// A vector that is infinite when it is not set.
            case rectangle
            case color(CIColor)
            case transform
            case data
            case colorSpace
        }

        let key: String
        let kind: Kind

        init(_ key: String, _ kind: Kind) {
            self.key = key
            self.kind = kind
        }

        static let image = Parameter(kCIInputImageKey, .image)
        static let background = Parameter(kCIInputBackgroundImageKey, .optionalImage)
        static let center = vector(kCIInputCenterKey, 150, 150)

        static func number(_ key: String, _ value: Double, slider: ClosedRange<Double>) -> Parameter {
            Parameter(key, .number(value, slider: slider))
        }

        static func vector(_ key: String, _ numbers: Double...) -> Parameter {
            Parameter(key, .vector(CIVector(numbers)))
        }
        static func color(_ key: String, _ color: CIColor) -> Parameter { Parameter(key, .color(color)) }
    }

    /// By name.
    static let all: [String: FilterDefinition] = {
        let groups = [colorAdjustments, colorEffects, photoEffects, blurs, geometry, compositing, generators]
        return Dictionary(uniqueKeysWithValues: groups.joined().map { ($0.name, $0) })
    }()

    let name: String
    let categories: [String]
    private let parameters: [Parameter]
    private let make: @Sendable (FilterArguments) -> ImageNode

    init(
        _ name: String, _ category: String, _ parameters: [Parameter],
        make: @escaping @Sendable (FilterArguments) -> ImageNode
    ) {
        self.name = name
        categories = [category, kCICategoryStillImage, kCICategoryVideo, kCICategoryBuiltIn]
        self.parameters = parameters
        self.make = make
    }

    var keys: [String] { parameters.map(\.key) }
    var defaults: [String: Any] { parameters.reduce(into: [:]) { $0[$1.key] = $1.kind.defaultValue } }

    var attributes: [String: Any] {
        let words = name.dropFirst(2).replacing(/([a-z])([A-Z])/) { "\($0.1) \($0.2)" }
        let general: [String: Any] = [
            kCIAttributeFilterName: name, kCIAttributeFilterDisplayName: String(words),
            kCIAttributeFilterCategories: categories,
        ]
        return parameters.reduce(into: general) { $0[$1.key] = $1.kind.attributes }
    }

    /// The filter's result. If a value is unfit, it is an image that is refused for that reason.
    func output(for values: [String: Any]) -> ImageNode {
        let arguments = FilterArguments(values: values)
        if let unfit = parameters.first(where: { !$0.kind.accepts(values[$0.key]) }) {
            return arguments.image.refused(
                "the \(unfit.key) of \(name) is missing, is no \(unfit.kind.className), or has an absurd value")
        }
        return make(arguments)
    }
}

extension FilterDefinition.Parameter.Kind {
    fileprivate var defaultValue: Any? {
        switch self {
        case .number(let value, _): NSNumber(value: value)
        case .vector(let vector): vector
        case .rectangle: CIVector(cgRect: .infinite)
        case .color(let color): color
        case .transform: NSValue(cgAffineTransform: .identity)
        case .image, .optionalImage, .data, .colorSpace: nil
        }
    }

    fileprivate var className: String {
        switch self {
        case .image, .optionalImage: "CIImage"
        case .number: "NSNumber"
        case .vector, .rectangle: "CIVector"
        case .color: "CIColor"
        case .transform: "NSValue"
        case .data: "NSData"
        case .colorSpace: "CGColorSpace"
        }
    }

    fileprivate var attributes: [String: Any] {
        var attributes: [String: Any] = [kCIAttributeClass: className]
        attributes[kCIAttributeDefault] = defaultValue
        if case .number(_, let slider) = self {
            attributes[kCIAttributeSliderMin] = NSNumber(value: slider.lowerBound)
            attributes[kCIAttributeSliderMax] = NSNumber(value: slider.upperBound)
        }
        return attributes
    }

    fileprivate func accepts(_ value: Any?) -> Bool {
        switch self {
        case .image: value is CIImage
        case .optionalImage: value == nil || value is CIImage
        case .number: Double(anyNumber: value)?.isReasonable ?? false
        case .vector: (value as? CIVector)?.numbers.allSatisfy(\.isReasonable) ?? false
        case .rectangle: (value as? CIVector)?.cgRectValue.isUsable ?? false
        case .color: (value as? CIColor)?.isReasonable ?? false
        case .transform: CGAffineTransform(anyTransform: value) != nil
        case .data: value is Data || value is NSData
        case .colorSpace: value == nil || value is CGColorSpace
        }
    }
}
