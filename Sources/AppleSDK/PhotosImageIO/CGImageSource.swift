import Foundation
import PhotosCore
@_exported import PhotosCoreGraphics
import PhotosFormats
import PhotosImaging
@_exported import PhotosUniformTypes

/// The longest side of a thumbnail, in pixels. Without it a thumbnail has the full size.
public let kCGImageSourceThumbnailMaxPixelSize: CFString = "kCGImageSourceThumbnailMaxPixelSize"
/// Whether a thumbnail comes upright.
public let kCGImageSourceCreateThumbnailWithTransform: CFString = "kCGImageSourceCreateThumbnailWithTransform"

// These are hints that change nothing here: types are told by content, a thumbnail is always made, and an image is
// always decoded at once.
public let kCGImageSourceCreateThumbnailFromImageAlways: CFString = "kCGImageSourceCreateThumbnailFromImageAlways"
public let kCGImageSourceCreateThumbnailFromImageIfAbsent: CFString = "kCGImageSourceCreateThumbnailFromImageIfAbsent"
public let kCGImageSourceShouldCache: CFString = "kCGImageSourceShouldCache"
public let kCGImageSourceShouldCacheImmediately: CFString = "kCGImageSourceShouldCacheImmediately"
public let kCGImageSourceTypeIdentifierHint: CFString = "kCGImageSourceTypeIdentifierHint"

/// A still picture in a file or in memory. It has one image: the primary one, or an animation's first frame.
public final class CGImageSource: Sendable {
    let bytes: ByteSource
    /// Nil when the bytes are no picture. Such a source has no images.
    let format: FileFormat?
    private let source: ImageSource

    init(_ source: ImageSource, bytes: ByteSource) {
        self.source = source
        self.bytes = bytes
        format = FileFormat.detect(bytes).flatMap { $0.mediaType == .image ? $0 : nil }
    }

    /// Reads only the headers.
    func properties(at index: Int) -> ImageProperties? {
        guard let format, index == 0 else { return nil }
        let metadata = try? StillMetadata(bytes, format: format)
        if let metadata, !metadata.size.isEmpty, !format.isRAW {
            return ImageProperties(size: metadata.size, orientation: metadata.orientation, exif: metadata.exif)
        }
        guard let probe = try? WorkerPool.shared.probe(source) else { return nil }
        return ImageProperties(
            size: probe.orientation.upright(probe.size), orientation: probe.orientation, exif: metadata?.exif)
    }

    func pixels(at index: Int, longestSide: Any?, upright: Bool) -> PixelBuffer? {
        guard format != nil, index == 0 else { return nil }
        let target = PixelSize(longestSide: longestSide).map(RenderRequest.Target.fit) ?? .full
        return try? WorkerPool.shared.render(source, RenderRequest(target: target, upright: upright)).pixels
    }
}

extension PixelSize {
    /// The square that a client's size option describes. Nil when it is absent, zero or no number.
    init?(longestSide option: Any?) {
        guard let side = Double(anyNumber: option), side >= 1, side <= Double(Int32.max) else { return nil }
        self.init(width: Int(side), height: Int(side))
    }
}

public func CGImageSourceCreateWithData(_ data: CFData, _ options: CFDictionary?) -> CGImageSource? {
    CGImageSource(.bytes(data), bytes: ByteSource(data))
}

/// Nil when the file cannot be opened.
public func CGImageSourceCreateWithURL(_ url: CFURL, _ options: CFDictionary?) -> CGImageSource? {
    guard url.isFileURL, let file = try? FileSystem().open(FilePath(url)), let bytes = try? ByteSource(file) else {
        return nil
    }
    return CGImageSource(.file(file), bytes: bytes)
}

public func CGImageSourceCopyTypeIdentifiers() -> CFArray {
    FileFormat.allCases.filter { $0.mediaType == .image }.map(\.uti)
}

public func CGImageSourceGetType(_ source: CGImageSource) -> CFString? { source.format?.uti }
public func CGImageSourceGetCount(_ source: CGImageSource) -> Int { source.format == nil ? 0 : 1 }
public func CGImageSourceGetPrimaryImageIndex(_ source: CGImageSource) -> Int { 0 }

public func CGImageSourceCopyProperties(_ source: CGImageSource, _ options: CFDictionary?) -> CFDictionary? {
    source.format == nil ? nil : [kCGImagePropertyFileSize: source.bytes.count]
}

/// The stored size and the orientation, with the Exif, TIFF, GPS and MakerApple dictionaries that the file has.
public func CGImageSourceCopyPropertiesAtIndex(_ source: CGImageSource, _ index: Int, _ options: CFDictionary?)
    -> CFDictionary?
{
    source.properties(at: index)?.values as CFDictionary?
}

/// The pixels as they are stored, not turned upright.
public func CGImageSourceCreateImageAtIndex(_ source: CGImageSource, _ index: Int, _ options: CFDictionary?) -> CGImage?
{
    source.pixels(at: index, longestSide: nil, upright: false).map(CGImage.init)
}

public func CGImageSourceCreateThumbnailAtIndex(_ source: CGImageSource, _ index: Int, _ options: CFDictionary?)
    -> CGImage?
{
    let upright = Double(anyNumber: options?[kCGImageSourceCreateThumbnailWithTransform]) ?? 0 != 0
    return source.pixels(at: index, longestSide: options?[kCGImageSourceThumbnailMaxPixelSize], upright: upright)
        .map(CGImage.init)
}
