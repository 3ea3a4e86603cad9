internal import CPhotosCodecs
import Foundation
import PhotosCore
import PhotosFormats
import PhotosPixels
import PhotosWorkerProtocol

/// A camera's RAW file: its embedded JPEG where that suffices, and otherwise its developed sensor data.
final class RAWPicture: Picture {
    private(set) var size = PixelSize.zero
    private(set) var orientation = Orientation.up
    private(set) var metadata = MediaProbe()

    private let input: Input
    private var raw: OpaquePointer?
    private var sensorSize = PixelSize.zero
    private var preview: JPEGPicture?
    private var color = ColorSpace.sRGB
    private var message = photos_message()

    /// A camera's JPEG leaves out a border of the sensor, of about this share.
    private static let border = 0.025

    init(_ input: Input) throws {
        guard photos_load_raw() else { throw ImagingError.missingLibrary(package: "LibRaw") }
        self.input = input
        let bytes = try input.bytes()
        let exif = try? Exif(input.source)
        if exif?.isAdobeRGB == true { color = .adobeRGB }
        let facts = try? MediaFacts(input.source)
        let statedSize = facts.map { $0.orientation.upright($0.size) }
        var header = photos_raw_header()
        raw = photos_raw_open(bytes.baseAddress, bytes.count, &header, &message)
        if let raw {
            read(header, statedSize: statedSize)
            preview = largestPreview(of: raw)
        } else {
            guard let found = try searchForPreviews().first else { throw ImagingError.undecodable(message.string) }
            preview = found
            size = found.size
            orientation = facts?.orientation ?? found.orientation
            // The stated size keeps crops in step with the catalog.
            if let stated = statedSize, stated.isRenderable, stated.width > size.width { size = stated }
        }
    }

    deinit { if let raw { photos_raw_close(raw) } }

    func decode(_ view: View) throws -> Raster {
        if view.previews != .never, let preview, hasShape(of: preview, tolerance: Self.border),
            isServed(by: preview, for: view, margin: 1 - Self.border),
            var raster = try unlessUndecodable({ try decode(view, from: preview) }), raster.warning == nil
        {
            if raw == nil { raster.warning = "only its preview can be read: \(message.string)" }
            return raster
        }
        if let raster = try develop(view) { return raster }
        return try decodeAnyPreview(view)
    }

    /// Takes the size, orientation, camera and time from LibRaw's header.
    private func read(_ header: photos_raw_header, statedSize: PixelSize?) {
        sensorSize = PixelSize(width: Int(header.width), height: Int(header.height))
        // The file states its size without the border. A size far from the sensor's belongs to something else.
        let stated = statedSize.flatMap { PixelRect($0).clipped(to: sensorSize)?.size } ?? .zero
        size = all(SIMD2(stated) .>= 0.9 * SIMD2(sensorSize)) ? stated : sensorSize
        orientation = Orientation(rawValue: Int(header.orientation)) ?? .up
        metadata.tags = ["make": String(cString: header.make), "model": String(cString: header.model)]
        metadata.creationTime = header.clock > 0 ? Date(timeIntervalSince1970: Double(header.clock)) : nil
        metadata.creationTimeIsLocal = true
    }

    private func largestPreview(of raw: OpaquePointer) -> JPEGPicture? {
        var count = 0
        guard let start = photos_raw_preview(raw, &count) else { return nil }
        // A copy, because developing frees LibRaw's.
        let copy = NSData(bytes: start, length: count)
        return try? JPEGPicture(UnsafeRawBufferPointer(start: copy.bytes, count: count), owner: copy, color: color)
    }

    /// Develops the sensor data with LibRaw. Nil when that fails.
    private func develop(_ view: View) throws -> Raster? {
        var pixels = photos_plane()
        var colors: Int32 = 0
        guard let raw, photos_raw_develop(raw, view.reduction >= 2, Server.isCancelled, &pixels, &colors, &message)
        else {
            try Server.checkCancellation()
            return nil
        }
        defer { photos_raw_release(raw) }
        return try Raster(sensor: pixels, isGrey: colors == 1)
            .stretched(by: SIMD2(sensorSize) / SIMD2(Int(pixels.width), Int(pixels.height)))
            .moved(by: ((SIMD2(size) - SIMD2(sensorSize)) / 2).rounded(.up))
    }

    /// Decodes the best embedded JPEG. This is the last resort, for a file that is cut short or comes from a camera
    /// newer than LibRaw.
    private func decodeAnyPreview(_ view: View) throws -> Raster {
        var partial: Raster?
        for preview in try searchForPreviews() {
            // Its middle is cut to the picture's shape, which also removes black bars.
            let shown = SIMD2(size) * (SIMD2(preview.size) / SIMD2(size)).min()
            let whole = View(region: PixelRect(preview.size), size: preview.size.covering(view.size))
            guard let decoded = try unlessUndecodable({ try preview.decode(whole) }) else { continue }
            var raster = decoded.moved(by: (shown - SIMD2(preview.size)) / 2).stretched(by: SIMD2(size) / shown)
            raster.warning = "only its preview can be read: \(message.string)"
            if decoded.warning == nil { return raster }
            partial = partial ?? raster
        }
        guard let partial else { throw ImagingError.undecodable(message.string) }
        return partial
    }

    /// Returns every JPEG in the file, the largest first. Each maker keeps them elsewhere, but all start alike.
    private func searchForPreviews() throws -> [JPEGPicture] {
        let bytes = try input.bytes()
        let mostPreviews = 16
        var found = [JPEGPicture]()
        var offset = 0
        while found.count < mostPreviews, offset < bytes.count - 4,
            let hit = memchr(bytes.baseAddress! + offset, 0xD8, bytes.count - 4 - offset)
        {
            let at = UnsafeRawPointer(hit) - bytes.baseAddress!
            offset = at + 1
            guard at > 0, bytes[at - 1] == 0xFF, bytes[at + 1] == 0xFF, bytes[at + 2] >= 0xC0 else { continue }
            let rest = UnsafeRawBufferPointer(rebasing: bytes[(at - 1)...])
            if let picture = try? JPEGPicture(rest, owner: input, color: color) { found.append(picture) }
        }
        return found.sorted { $0.size.width > $1.size.width }
    }
}
