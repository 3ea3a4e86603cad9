internal import CPhotosZlib
import Foundation
import PhotosCore
import PhotosCoreGraphics
import PhotosFormats
import PhotosImaging

/// The quality of a JPEG, from 0 to 1.
public let kCGImageDestinationLossyCompressionQuality: CFString = "kCGImageDestinationLossyCompressionQuality"
/// The longest side of the picture that is written, in pixels.
public let kCGImageDestinationImageMaxPixelSize: CFString = "kCGImageDestinationImageMaxPixelSize"

/// One JPEG or PNG on its way to a file or to memory, with its metadata. Use it from one thread.
public final class CGImageDestination {
    static let formats: [FileFormat] = [.jpeg, .png]
    private static let defaultQuality = 0.8

    /// An image that could not be read is nil.
    var images: [(pixels: PixelBuffer?, properties: ImageProperties)] = []
    var sharedProperties: CFDictionary?
    private let format: FileFormat
    private var write: ((Data) throws -> Void)?

    init?(type: CFString, write: @escaping (Data) throws -> Void) {
        guard let format = Self.formats.first(where: { $0.uti == type }) else { return nil }
        self.format = format
        self.write = write
    }

    func add(_ pixels: PixelBuffer?, over inherited: ImageProperties = ImageProperties(), _ changes: CFDictionary?) {
        var properties = inherited
        properties.merge(sharedProperties as? ImageProperties.Values)
        properties.merge(changes as? ImageProperties.Values)
        images.append((pixels, properties))
    }

    func finalize() -> Bool {
        defer {
            write = nil
            images = []
        }
        guard let write, images.count == 1, let pixels = images[0].pixels,
            let file = try? encode(pixels, images[0].properties)
        else { return false }
        return (try? write(file)) != nil
    }

    private func encode(_ pixels: PixelBuffer, _ properties: ImageProperties) throws -> Data? {
        let box = PixelSize(longestSide: properties.values[kCGImageDestinationImageMaxPixelSize])
        let pixels = try pixels.resized(to: pixels.size.fitting(box ?? pixels.size))
        let quality = Double(anyNumber: properties.values[kCGImageDestinationLossyCompressionQuality])
        let file =
            try format == .png
            ? pixels.pngData()
            : pixels.jpegData(quality: PixelBuffer.jpegQuality(fraction: quality ?? Self.defaultQuality))
        guard let exif = properties.exifBlock(for: pixels.size) else { return file }
        return format == .png ? Self.png(file, adding: exif) : Self.jpeg(file, adding: exif)
    }

    /// Inserts an EXIF block into a JPEG. Nil when the block is too long for a segment.
    private static func jpeg(_ file: Data, adding exif: [UInt8]) -> Data? {
        let startLength = 2
        let marker = [0xFF, 0xE1] as [UInt8]
        let payload = "Exif\0\0".utf8 + exif
        guard let length = UInt16(exactly: payload.count + 2) else { return nil }
        return file.prefix(startLength) + (marker + length.bigEndianBytes + payload) + file.dropFirst(startLength)
    }

    private static func png(_ file: Data, adding exif: [UInt8]) -> Data {
        // The signature and the header chunk.
        let startLength = 33
        let body = "eXIf".utf8 + exif
        let checksum = UInt32(crc32(0, body, uInt(body.count)))
        let chunk = UInt32(clamping: exif.count).bigEndianBytes + body + checksum.bigEndianBytes
        return file.prefix(startLength) + chunk + file.dropFirst(startLength)
    }
}

public func CGImageDestinationCopyTypeIdentifiers() -> CFArray { CGImageDestination.formats.map(\.uti) }

/// Nil for any type but JPEG and PNG.
public func CGImageDestinationCreateWithData(
    _ data: CFMutableData, _ type: CFString, _ count: Int, _ options: CFDictionary?
)
    -> CGImageDestination?
{
    CGImageDestination(type: type) { data.append($0) }
}

/// Nil for any type but JPEG and PNG. The file appears, or is replaced, only when it is whole.
public func CGImageDestinationCreateWithURL(_ url: CFURL, _ type: CFString, _ count: Int, _ options: CFDictionary?)
    -> CGImageDestination?
{
    url.isFileURL ? CGImageDestination(type: type) { try $0.write(to: url, options: .atomic) } : nil
}

/// Sets properties for the image that is added next.
public func CGImageDestinationSetProperties(_ destination: CGImageDestination, _ properties: CFDictionary?) {
    destination.sharedProperties = properties
}

public func CGImageDestinationAddImage(_ destination: CGImageDestination, _ image: CGImage, _ properties: CFDictionary?)
{
    destination.add(try? image.pixelBuffer(), properties)
}

/// Encodes the source's picture again. It keeps its properties, except where `properties` has a value or `kCFNull`.
public func CGImageDestinationAddImageFromSource(
    _ destination: CGImageDestination, _ source: CGImageSource, _ index: Int, _ properties: CFDictionary?
) {
    let pixels = source.pixels(
        at: index, longestSide: properties?[kCGImageDestinationImageMaxPixelSize], upright: false)
    destination.add(pixels, over: source.properties(at: index) ?? ImageProperties(), properties)
}

/// Writes the picture. False unless exactly one was added and all of it could be written.
@discardableResult
public func CGImageDestinationFinalize(_ destination: CGImageDestination) -> Bool { destination.finalize() }
