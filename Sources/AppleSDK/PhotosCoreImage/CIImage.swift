import Foundation
import PhotosCore
@_exported import PhotosCoreVideo
@_exported import PhotosImageIO
import PhotosImaging

/// The name of an option for reading an image.
public struct CIImageOption: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }

    /// With true, the image comes upright, and its properties say so.
    public static let applyOrientationProperty = Self(rawValue: "kCIImageApplyOrientationProperty")
    /// A dictionary that the image has as its properties, in place of the file's.
    public static let properties = Self(rawValue: "CIImageProperties")
}

/// A recipe for a picture, with its metadata. Nothing is decoded or computed until a ``CIContext`` renders it.
///
/// It lies on an endless plane whose y grows upwards, and is clear outside its ``extent``.
open class CIImage: NSObject, NSCopying, @unchecked Sendable {
    struct Contents {
        var node = ImageNode.empty
        var properties: [String: Any] = [:]
        var sampling = Sampling.linear
        // An image has these only while its pixels are those of its source.
        var url: URL?
        var original: CGImage?
        var pixelBuffer: CVPixelBuffer?
        var colorSpace: CGColorSpace?
    }

    let contents: Contents

    init(_ contents: Contents) { self.contents = contents }

    /// An empty image.
    public override init() {
        contents = Contents(node: ImageNode(.kernel(.constant(.zero)), extent: .zero))
    }

    public init(cgImage image: CGImage) { contents = Contents(image) }

    public convenience init(cgImage image: CGImage, options: [CIImageOption: Any]?) {
        self.init(Contents(image).following(options))
    }

    /// Reads only the file's headers, and keeps the file open. Nil if it is no picture.
    public convenience init?(contentsOf url: URL, options: [CIImageOption: Any]? = nil) {
        guard var contents = Contents(CGImageSourceCreateWithURL(url, nil)) else { return nil }
        contents.url = url
        self.init(contents.following(options))
    }

    /// Nil if the data is no picture.
    public convenience init?(data: Data, options: [CIImageOption: Any]? = nil) {
        guard let contents = Contents(CGImageSourceCreateWithData(data, nil)) else { return nil }
        self.init(contents.following(options))
    }

    /// One colour without end.
    public convenience init(color: CIColor) {
        let node = ImageNode(.kernel(.constant(color.light)), extent: .infinite)
        self.init(Contents(node: color.isReasonable ? node : node.refused("a colour is not a number")))
    }

    /// Copies the buffer's pixels, so the buffer may be used again at once.
    public convenience init(cvPixelBuffer pixelBuffer: CVPixelBuffer, options: [CIImageOption: Any]? = nil) {
        let format = BitmapFormat(
            order: pixelBuffer.order, alpha: .premultiplied, encoding: pixelBuffer.colorSpace.encoding)
        let layout = BitmapLayout(format: format, bytesPerRow: pixelBuffer.bytesPerRow)
        var contents = Contents(FilterInput(.bytes(Data(pixelBuffer.bytes)), size: pixelBuffer.size, bitmap: layout))
        contents.pixelBuffer = pixelBuffer
        contents.colorSpace = pixelBuffer.colorSpace
        self.init(contents.following(options))
    }

    public convenience init(cvImageBuffer imageBuffer: CVImageBuffer, options: [CIImageOption: Any]? = nil) {
        self.init(cvPixelBuffer: imageBuffer, options: options)
    }

    /// Premultiplied pixels, in rows from the top. Without a colour space they are linear sRGB. If the data is too
    /// short, the image cannot be rendered.
    public convenience init(
        bitmapData data: Data, bytesPerRow: Int, size: CGSize, format: CIFormat, colorSpace: CGColorSpace?
    ) {
        let bitmap = format.bitmap(alpha: .premultiplied, encoding: colorSpace?.encoding ?? .linear)
        guard let size = PixelSize(rounding: size),
            let layout = bitmap.map({ BitmapLayout(format: $0, bytesPerRow: bytesPerRow) }),
            layout.fits(size, in: data.count)
        else {
            self.init(Contents(node: .empty.refused("its bitmap is too short, or has an unknown format")))
            return
        }
        var contents = Contents(FilterInput(.bytes(data), size: size, bitmap: layout))
        contents.colorSpace = colorSpace
        self.init(contents)
    }

    /// Returns an image with no pixels.
    open class func empty() -> CIImage { CIImage() }

    public static let black = CIImage(color: .black)
    public static let white = CIImage(color: .white)
    public static let gray = CIImage(color: .gray)
    public static let red = CIImage(color: .red)
    public static let green = CIImage(color: .green)
    public static let blue = CIImage(color: .blue)
    public static let cyan = CIImage(color: .cyan)
    public static let magenta = CIImage(color: .magenta)
    public static let yellow = CIImage(color: .yellow)
    public static let clear = CIImage(color: .clear)

    /// Infinite for a colour, a gradient or a clamped image.
    open var extent: CGRect { contents.node.extent }
    /// ImageIO's properties of the file, which filters pass on. Empty for an image that came from none.
    open var properties: [String: Any] { contents.properties }
    open var url: URL? { contents.url }
    /// Nil unless the image was made from one.
    open var cgImage: CGImage? { contents.original }
    /// Nil unless the image was made from one.
    open var pixelBuffer: CVPixelBuffer? { contents.pixelBuffer }
    /// The space to write the source in so that it keeps its colours. Nil for the result of a filter.
    open var colorSpace: CGColorSpace? { contents.colorSpace }

    /// The same pixels with other metadata, which a `CIContext` writes into the file.
    open func settingProperties(_ properties: [AnyHashable: Any]) -> CIImage {
        var changed = contents
        changed.properties = properties as? [String: Any] ?? [:]
        return CIImage(changed)
    }

    /// The image turned upright from an orientation.
    open func oriented(_ orientation: CGImagePropertyOrientation) -> CIImage {
        oriented(forExifOrientation: Int32(orientation.rawValue))
    }

    open func oriented(forExifOrientation orientation: Int32) -> CIImage {
        CIImage(contents.upright(fromExif: orientation))
    }

    /// Returns this image, which never changes.
    open func copy(with zone: NSZone? = nil) -> Any { self }

    /// All of the image's pixels. Nil if it has none, has no end or cannot be rendered.
    package func decoded() -> CGImage? { cgImage ?? CIContext().createCGImage(self, from: extent) }

    /// An image with other pixels and the same metadata.
    func replacing(_ node: ImageNode) -> CIImage { CIImage(Contents(node: node, properties: properties)) }
}
