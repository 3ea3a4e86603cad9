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

/// With ``kCGImageSourceDecodeToHDR``, a picture keeps its wide colour, its depth and its HDR light.
public let kCGImageSourceDecodeRequest: CFString = "kCGImageSourceDecodeRequest"
/// A value for ``kCGImageSourceDecodeRequest``.
public let kCGImageSourceDecodeToHDR: CFString = "kCGImageSourceDecodeToHDR"
/// The default of ``kCGImageSourceDecodeRequest``, which gives 8-bit sRGB.
public let kCGImageSourceDecodeToSDR: CFString = "kCGImageSourceDecodeToSDR"

// These are hints that change nothing here: types are told by content, a thumbnail is always made, and an image is
// always decoded at once.
public let kCGImageSourceCreateThumbnailFromImageAlways: CFString = "kCGImageSourceCreateThumbnailFromImageAlways"
public let kCGImageSourceCreateThumbnailFromImageIfAbsent: CFString = "kCGImageSourceCreateThumbnailFromImageIfAbsent"
public let kCGImageSourceShouldAllowFloat: CFString = "kCGImageSourceShouldAllowFloat"
public let kCGImageSourceShouldCache: CFString = "kCGImageSourceShouldCache"
public let kCGImageSourceShouldCacheImmediately: CFString = "kCGImageSourceShouldCacheImmediately"
public let kCGImageSourceTypeIdentifierHint: CFString = "kCGImageSourceTypeIdentifierHint"

/// The pictures in a file or in memory: the frames of a GIF or a WebP, the pages of a TIFF, the pictures of a HEIC
/// with the primary one first, and otherwise just one.
public final class CGImageSource: Sendable {
    let bytes: ByteSource
    /// Nil when the bytes are no picture. Such a source has no images.
    let format: FileFormat?
    package let source: ImageSource
    private let knownDetails = Locked<StillDetails?>(nil)

    init(_ source: ImageSource, bytes: ByteSource) {
        self.source = source
        self.bytes = bytes
        format = FileFormat.detect(bytes).flatMap { $0.mediaType == .image ? $0 : nil }
    }

    /// Read on first use, since counting an animation's frames means reading all of it.
    var details: StillDetails? {
        knownDetails.withLock { known in
            known = known ?? format.map { StillDetails(bytes, format: $0) }
            return known
        }
    }

    var count: Int { details?.pages.count ?? 0 }

    /// Reads only the headers.
    func properties(at index: Int) -> ImageProperties? {
        guard let format, let details, details.pages.indices.contains(index) else { return nil }
        let metadata = try? StillMetadata(bytes, format: format)
        var size = details.pages[index].size ?? metadata?.size ?? .zero
        var orientation = details.pages[index].orientation ?? metadata?.orientation ?? .up
        if size.isEmpty || format.isRAW {
            guard let probe = try? WorkerPool.shared.probe(source) else { return nil }
            size = probe.orientation.upright(probe.size)
            orientation = probe.orientation
        }
        var properties = ImageProperties(size: size, orientation: orientation, metadata: index == 0 ? metadata : nil)
        properties.add(details, page: index, format: format)
        return properties
    }

    func pixels(at index: Int, longestSide: Any?, upright: Bool, options: CFDictionary? = nil) -> PixelBuffer? {
        guard format != nil, index == 0 || (0..<count).contains(index) else { return nil }
        let target = PixelSize(longestSide: longestSide).map(RenderRequest.Target.fit) ?? .full
        let wantsHDR = options?[kCGImageSourceDecodeRequest] as? CFString == kCGImageSourceDecodeToHDR
        var request = RenderRequest(target: target, upright: upright, range: wantsHDR ? .hdr : .standard)
        request.page = index
        return try? WorkerPool.shared.render(source, request).pixels
    }
}

/// Whether a source has all of its picture.
public enum CGImageSourceStatus: Int32, Sendable {
    case statusUnexpectedEOF = -5
    case statusInvalidData, statusUnknownType, statusReadingHeader, statusIncomplete, statusComplete
}

extension PixelSize {
    /// The square that a client's size option describes. Nil when it is absent, zero or no number.
    init?(longestSide option: Any?) {
        guard let side = Double(anyNumber: option), side >= 1, side <= Double(Int32.max) else { return nil }
        self.init(width: Int(side), height: Int(side))
    }
}

/// Never nil. If the data is no picture, the source has no images.
public func CGImageSourceCreateWithData(_ data: CFData, _ options: CFDictionary?) -> CGImageSource? {
    CGImageSource(.bytes(data), bytes: ByteSource(data))
}

public func CGImageSourceCreateWithDataProvider(_ provider: CGDataProvider, _ options: CFDictionary?) -> CGImageSource?
{
    provider.data.flatMap { CGImageSourceCreateWithData($0, options) }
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
public func CGImageSourceGetCount(_ source: CGImageSource) -> Int { source.count }
public func CGImageSourceGetPrimaryImageIndex(_ source: CGImageSource) -> Int { 0 }

/// Complete, unless the bytes are no picture or are cut short.
public func CGImageSourceGetStatus(_ source: CGImageSource) -> CGImageSourceStatus {
    guard let format = source.format else { return .statusInvalidData }
    return (try? StillMetadata(source.bytes, format: format))?.isTruncated == false
        ? .statusComplete : .statusIncomplete
}

/// The size of the file, and how often an animation plays.
public func CGImageSourceCopyProperties(_ source: CGImageSource, _ options: CFDictionary?) -> CFDictionary? {
    guard let format = source.format else { return nil }
    var values: ImageProperties.Values = [kCGImagePropertyFileSize: source.bytes.count]
    if let loops = source.details?.loopCount {
        values[ImageProperties.animationGroup(of: format)] = [kCGImagePropertyGIFLoopCount: NSNumber(value: loops)]
    }
    return values as CFDictionary
}

/// The stored size, the orientation and the colours, with the groups of metadata that the file has.
public func CGImageSourceCopyPropertiesAtIndex(_ source: CGImageSource, _ index: Int, _ options: CFDictionary?)
    -> CFDictionary?
{
    source.properties(at: index)?.values as CFDictionary?
}

/// The pixels as they are stored, not turned upright.
public func CGImageSourceCreateImageAtIndex(_ source: CGImageSource, _ index: Int, _ options: CFDictionary?) -> CGImage?
{
    source.pixels(at: index, longestSide: nil, upright: false, options: options).map(CGImage.init)
}

/// Always made from the picture itself. It is never enlarged.
public func CGImageSourceCreateThumbnailAtIndex(_ source: CGImageSource, _ index: Int, _ options: CFDictionary?)
    -> CGImage?
{
    let upright = Double(anyNumber: options?[kCGImageSourceCreateThumbnailWithTransform]) ?? 0 != 0
    let longestSide = options?[kCGImageSourceThumbnailMaxPixelSize]
    return source.pixels(at: index, longestSide: longestSide, upright: upright, options: options).map(CGImage.init)
}
