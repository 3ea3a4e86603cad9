import Foundation
import PhotosCoreGraphics

/// The scale and opacity of the images that a `UIGraphicsImageRenderer` makes.
open class UIGraphicsImageRendererFormat: NSObject {
    open var scale = UIScreen.main.scale
    open var opaque = false

    public override init() {}

    open class func `default`() -> UIGraphicsImageRendererFormat { UIGraphicsImageRendererFormat() }
    open class func preferred() -> UIGraphicsImageRendererFormat { UIGraphicsImageRendererFormat() }
}

/// What a `UIGraphicsImageRenderer` passes to its drawing closure, to draw with.
open class UIGraphicsImageRendererContext: NSObject {
    public let cgContext: CGContext

    fileprivate init(_ context: CGContext) { cgContext = context }

    open func fill(_ rect: CGRect) { cgContext.fill(rect) }
}

/// Makes an image by drawing other images and filled rectangles, in points from the top left.
open class UIGraphicsImageRenderer: NSObject {
    private let size: CGSize
    public let format: UIGraphicsImageRendererFormat

    public init(size: CGSize, format: UIGraphicsImageRendererFormat = .default()) {
        self.size = size
        self.format = format
    }

    /// An empty image when no bitmap can have the renderer's size.
    open func image(actions: (UIGraphicsImageRendererContext) -> Void) -> UIImage {
        UIGraphicsBeginImageContextWithOptions(size, format.opaque, format.scale)
        defer { UIGraphicsEndImageContext() }
        if let context = UIGraphicsGetCurrentContext() { actions(UIGraphicsImageRendererContext(context)) }
        return UIGraphicsGetImageFromCurrentImageContext() ?? UIImage()
    }

    open func pngData(actions: (UIGraphicsImageRendererContext) -> Void) -> Data {
        image(actions: actions).pngData() ?? Data()
    }

    open func jpegData(withCompressionQuality quality: CGFloat, actions: (UIGraphicsImageRendererContext) -> Void)
        -> Data
    {
        image(actions: actions).jpegData(compressionQuality: quality) ?? Data()
    }
}
