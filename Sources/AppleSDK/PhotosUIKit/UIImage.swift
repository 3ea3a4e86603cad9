import Foundation
import PhotosCore
@_exported import PhotosCoreGraphics
import PhotosFormats
@_exported import PhotosImageIO
import PhotosImaging

/// A picture, with the scale and orientation at which to show it.
open class UIImage: NSObject, @unchecked Sendable {
    /// How the pixels must be turned to stand upright. The raw values are UIKit's, not EXIF's.
    public enum Orientation: Int, Sendable {
        case up, down, left, right, upMirrored, downMirrored, leftMirrored, rightMirrored
    }

    private let contents: (image: CGImage?, scale: CGFloat, orientation: Orientation)

    /// The pixels as they are stored, before ``imageOrientation`` is applied. Nil for an empty image.
    open var cgImage: CGImage? { contents.image }
    /// Pixels to a point.
    open var scale: CGFloat { contents.scale }
    open var imageOrientation: Orientation { contents.orientation }

    /// Whether it has light brighter than white, as a request that prefers HDR can give.
    open var isHighDynamicRange: Bool { cgImage?.contentHeadroom ?? 1 > 1 }

    /// The upright size, in points.
    open var size: CGSize {
        let pixels = imageOrientation.exif.upright(cgImage?.size ?? .zero)
        return CGSize(width: CGFloat(pixels.width) / scale, height: CGFloat(pixels.height) / scale)
    }

    /// An empty image.
    public override init() { contents = (nil, 1, .up) }

    public init(cgImage: CGImage) { contents = (cgImage, 1, .up) }

    public init(cgImage: CGImage, scale: CGFloat, orientation: Orientation) {
        contents = (cgImage, scale > 0 ? scale : 1, orientation)
    }

    /// Decodes any still format that a library takes in, at once and in full. Nil if the data is no picture.
    public convenience init?(data: Data) { self.init(data: data, scale: 1) }

    public convenience init?(data: Data, scale: CGFloat) {
        self.init(decoding: .bytes(data), header: ByteSource(data), scale: scale)
    }

    /// Nil if the file cannot be read or is no picture.
    public convenience init?(contentsOfFile path: String) {
        guard let file = try? FileSystem().open(FilePath(path)), let header = try? ByteSource(file) else { return nil }
        self.init(decoding: .file(file), header: header, scale: 1)
    }

    private convenience init?(decoding source: ImageSource, header: ByteSource, scale: CGFloat) {
        guard FileFormat.detect(header)?.mediaType == .image,
            let result = try? WorkerPool.shared.render(source, RenderRequest(upright: false)),
            let pixels = result.pixels
        else { return nil }
        self.init(cgImage: CGImage(pixels), scale: scale, orientation: Orientation(exif: result.orientation))
    }

    /// The upright picture as a JPEG, on white where it is transparent. The quality runs from 0 to 1.
    ///
    /// A picture in a wide colour space gets the profile of Display P3, and an HDR one a gain map.
    public func jpegData(compressionQuality: CGFloat) -> Data? {
        try? uprightPixels()?.jpegData(quality: PixelBuffer.jpegQuality(fraction: compressionQuality))
    }

    /// The upright picture as a PNG, with its colour space and depth. An HDR one gives its standard picture.
    public func pngData() -> Data? { try? uprightPixels()?.pngData() }

    /// An upright copy of `size` pixels.
    open func preparingThumbnail(of size: CGSize) -> UIImage? {
        guard let target = PixelSize(rounding: size), let pixels = try? uprightPixels()?.resized(to: target) else {
            return nil
        }
        return UIImage(cgImage: CGImage(pixels))
    }

    open override var description: String { "<UIImage {\(size.width), \(size.height)}>" }

    /// The upright picture, with all of its colour.
    package func uprightPixels() throws(ImagingError) -> PixelBuffer? {
        try cgImage?.pixelBuffer(.hdr).upright(from: imageOrientation.exif)
    }
}

extension UIImage.Orientation {
    /// In the order of the raw values.
    private static let exifValues: [PhotosCore.Orientation] = [
        .up, .down, .left, .right, .upMirrored, .downMirrored, .leftMirrored, .rightMirrored,
    ]

    package init(exif: PhotosCore.Orientation) { self = Self.exifValues.firstIndex(of: exif).flatMap(Self.init) ?? .up }

    package var exif: PhotosCore.Orientation { Self.exifValues[rawValue] }
}
