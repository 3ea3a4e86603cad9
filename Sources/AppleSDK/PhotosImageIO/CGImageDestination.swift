import Foundation
import PhotosCore
import PhotosCoreGraphics
import PhotosFormats
import PhotosImaging

/// The quality of a JPEG, from 0 to 1.
public let kCGImageDestinationLossyCompressionQuality: CFString = "kCGImageDestinationLossyCompressionQuality"
/// The longest side of the picture that is written, in pixels.
public let kCGImageDestinationImageMaxPixelSize: CFString = "kCGImageDestinationImageMaxPixelSize"

/// Set to true, it leaves the GPS group out of the file.
public let kCGImageMetadataShouldExcludeGPS: CFString = "kCGImageMetadataShouldExcludeGPS"
/// Set to true, it has the picture written as 8-bit sRGB, whatever its own colours.
public let kCGImageDestinationOptimizeColorForSharing: CFString = "kCGImageDestinationOptimizeColorForSharing"

/// Pictures on their way to a file or to memory, with their metadata. Use it from one thread.
///
/// A JPEG or a PNG holds one picture, a TIFF any number of pages, and a GIF any number of frames but no metadata.
public final class CGImageDestination {
    /// A picture that has been added.
    struct Page {
        let pixels: PixelBuffer
        let properties: ImageProperties
    }

    static let formats: [FileFormat] = [.jpeg, .png, .tiff, .gif]
    private static let defaultQuality = 0.8

    var sharedProperties: CFDictionary?
    /// A picture that could not be read is nil.
    private var pages: [Page?] = []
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
        if Double(anyNumber: properties.values[kCGImageMetadataShouldExcludeGPS]) ?? 0 != 0 {
            properties[kCGImagePropertyGPSDictionary] = [:]
        }
        let box = PixelSize(longestSide: properties.values[kCGImageDestinationImageMaxPixelSize])
        let isForSharing = Double(anyNumber: properties.values[kCGImageDestinationOptimizeColorForSharing]) ?? 0 != 0
        let range: ColorRange = isForSharing || format == .tiff || format == .gif ? .standard : .hdr
        let fitted = pixels.flatMap { try? $0.limited(to: range).resized(to: $0.size.fitting(box ?? $0.size)) }
        pages.append(fitted.map { Page(pixels: $0, properties: properties) })
    }

    func finalize() -> Bool {
        defer {
            write = nil
            pages = []
        }
        let readable = pages.compactMap(\.self)
        guard let write, !pages.isEmpty, readable.count == pages.count, let file = try? encode(readable) else {
            return false
        }
        return (try? write(file)) != nil
    }

    private func encode(_ pages: [Page]) throws -> Data? {
        switch format {
        case .tiff: return TIFFEncoder.file(of: pages)
        case .gif:
            let timing = sharedProperties?[kCGImagePropertyGIFDictionary] as? ImageProperties.Values
            return GIFEncoder.file(of: pages, loopCount: Double(anyNumber: timing?[kCGImagePropertyGIFLoopCount]))
        case _ where pages.count > 1: return nil
        case .png: return MetadataBlocks(of: pages[0]).added(toPNG: try pages[0].pixels.pngData())
        default:
            let stated = Double(anyNumber: pages[0].properties.values[kCGImageDestinationLossyCompressionQuality])
            let quality = PixelBuffer.jpegQuality(fraction: stated ?? Self.defaultQuality)
            let jpeg = try pages[0].pixels.limited(to: .wide).jpegData(quality: quality)
            return try MetadataBlocks(of: pages[0]).added(toJPEG: jpeg, gainMap: pages[0].pixels.gainMap)
        }
    }
}

public func CGImageDestinationCopyTypeIdentifiers() -> CFArray { CGImageDestination.formats.map(\.uti) }

/// Nil for any type but JPEG, PNG, TIFF and GIF.
public func CGImageDestinationCreateWithData(
    _ data: CFMutableData, _ type: CFString, _ count: Int, _ options: CFDictionary?
)
    -> CGImageDestination?
{
    CGImageDestination(type: type) { data.append($0) }
}

/// Nil for any type but JPEG, PNG, TIFF and GIF. The file appears, or is replaced, only when it is whole.
public func CGImageDestinationCreateWithURL(_ url: CFURL, _ type: CFString, _ count: Int, _ options: CFDictionary?)
    -> CGImageDestination?
{
    url.isFileURL ? CGImageDestination(type: type) { try $0.write(to: url, options: .atomic) } : nil
}

/// Sets properties for the pictures that are added from now on, and a GIF's loop count.
public func CGImageDestinationSetProperties(_ destination: CGImageDestination, _ properties: CFDictionary?) {
    destination.sharedProperties = properties
}

public func CGImageDestinationAddImage(_ destination: CGImageDestination, _ image: CGImage, _ properties: CFDictionary?)
{
    destination.add(try? image.pixelBuffer(.hdr), properties)
}

/// Encodes the source's picture again, with its wide colour and gain map.
///
/// It keeps the picture's properties, except where `properties` has a value or `kCFNull`.
public func CGImageDestinationAddImageFromSource(
    _ destination: CGImageDestination, _ source: CGImageSource, _ index: Int, _ properties: CFDictionary?
) {
    let pixels = source.pixels(
        at: index, longestSide: properties?[kCGImageDestinationImageMaxPixelSize], upright: false,
        options: [kCGImageSourceDecodeRequest: kCGImageSourceDecodeToHDR])
    destination.add(pixels, over: source.properties(at: index) ?? ImageProperties(), properties)
}

/// Writes the file. False if it has no picture, more than its type can hold, or one that could not be read.
@discardableResult
public func CGImageDestinationFinalize(_ destination: CGImageDestination) -> Bool { destination.finalize() }

extension CGImage {
    /// The picture as a file of one type. Nil if that type cannot be written.
    package func encoded(as type: UTType, properties: [AnyHashable: Any] = [:]) -> Data? {
        let data = NSMutableData()
        guard let destination = CGImageDestinationCreateWithData(data, type.identifier, 1, nil) else { return nil }
        CGImageDestinationAddImage(destination, self, properties as CFDictionary)
        return destination.finalize() ? data as Data : nil
    }
}
