import Foundation
import PhotosCore
import PhotosCoreGraphics
import PhotosImaging

/// The same type as `UIImage`, so that handlers written for macOS compile.
public typealias NSImage = UIImage

extension NSImage {
    /// A zero size means one point to a pixel. Otherwise the width sets the scale.
    public convenience init(cgImage: CGImage, size: NSSize) {
        self.init(cgImage: cgImage, scale: size.width > 0 ? CGFloat(cgImage.width) / size.width : 1, orientation: .up)
    }

    public convenience init?(contentsOf url: URL) {
        guard url.isFileURL else { return nil }
        self.init(contentsOfFile: url.path)
    }

    /// The upright pixels. There is one representation, so the arguments choose nothing.
    public func cgImage(
        forProposedRect rect: UnsafeMutablePointer<NSRect>?, context: AnyObject?, hints: [AnyHashable: Any]?
    ) -> CGImage? {
        imageOrientation == .up ? cgImage : (try? uprightPixels()).map(CGImage.init)
    }

    /// The upright picture as an uncompressed TIFF.
    public var tiffRepresentation: Data? { try? uprightPixels()?.tiffData() }
}

/// Upright pixels, on their way to a file.
open class NSBitmapImageRep: NSObject {
    public enum FileType: UInt, Sendable {
        case tiff = 0
        case jpeg = 3
        case png = 4
    }

    public struct PropertyKey: RawRepresentable, Hashable, Sendable {
        public let rawValue: String

        public init(rawValue: String) { self.rawValue = rawValue }

        /// The quality of a JPEG, from 0 to 1.
        public static let compressionFactor = Self(rawValue: "NSImageCompressionFactor")
    }

    private static let defaultQuality = 0.8
    private let image: CGImage

    public init(cgImage: CGImage) { image = cgImage }

    public convenience init?(data: Data) {
        guard let image = NSImage(data: data)?.cgImage(forProposedRect: nil, context: nil, hints: nil) else {
            return nil
        }
        self.init(cgImage: image)
    }

    open var cgImage: CGImage? { image }
    open var pixelsWide: Int { image.width }
    open var pixelsHigh: Int { image.height }

    open func representation(using type: FileType, properties: [PropertyKey: Any]) -> Data? {
        let picture = NSImage(cgImage: image)
        let quality = Double(anyNumber: properties[.compressionFactor]) ?? Self.defaultQuality
        return switch type {
        case .tiff: picture.tiffRepresentation
        case .jpeg: picture.jpegData(compressionQuality: quality)
        case .png: picture.pngData()
        }
    }
}

extension PixelBuffer {
    /// A little-endian header, one directory, then the pixels as one strip. Nil beyond TIFF's limit of 4 GB.
    fileprivate func tiffData() -> Data? {
        guard let length = UInt32(exactly: bytes.count) else { return nil }
        let fields: [(tag: UInt16, value: UInt32?)] = [
            (256, UInt32(size.width)), (257, UInt32(size.height)),
            (258, 8),  // bits a sample
            (259, 1),  // no compression
            (262, 2),  // RGB
            (273, nil),  // where the strip starts
            (277, 4),  // samples a pixel
            (278, UInt32(size.height)), (279, length),
            (338, 2),  // the extra sample is alpha, not premultiplied
        ]
        let stripStart = UInt32(8 + 2 + 12 * fields.count + 4)
        var file = Data("II*\0".utf8)
        func put(_ number: some FixedWidthInteger) { withUnsafeBytes(of: number.littleEndian) { file += $0 } }
        put(UInt32(8))
        put(UInt16(fields.count))
        for (tag, value) in fields {
            let value = value ?? stripStart
            put(tag)
            put(UInt16(value > UInt16.max ? 4 : 3))  // long or short
            put(UInt32(1))
            put(value)
        }
        put(UInt32(0))
        return file + bytes
    }
}
