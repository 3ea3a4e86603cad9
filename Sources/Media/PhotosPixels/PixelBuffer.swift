internal import CPhotosPixels
import Foundation
import PhotosCore

/// A picture that never changes: rows of red, green, blue and alpha, from the top, with no padding.
///
/// It is 8-bit sRGB unless a wider ``ColorRange`` was asked for. Alpha is not premultiplied, and is at its greatest
/// throughout unless ``hasAlpha``. Samples of 16 bits are in the processor's byte order.
package struct PixelBuffer: Sendable, Equatable {
    package static let channelCount = 4

    package let hasAlpha: Bool
    package let bytes: Data
    package internal(set) var format: PixelFormat
    /// Resizing, cropping and turning the picture do the same to its map.
    package var gainMap: GainMap?
    /// The same memory as ``bytes``, which nothing may write to.
    let plane: Plane

    package init(size: PixelSize, hasAlpha: Bool, format: PixelFormat = .standard, bytes: Data) throws(ImagingError) {
        guard size.isRenderable, bytes.count == size.width * size.height * Self.channelCount * format.depth.byteCount
        else { throw ImagingError(.invalidRequest, "\(bytes.count) bytes are not a picture of \(size) pixels") }
        let plane = Plane(sharing: bytes, size: size, channels: Self.channelCount, depth: format.depth)
        self.init(plane, hasAlpha: hasAlpha, isWide: format.isWide)
    }

    /// Takes over an unpadded RGBA plane, which must not change afterwards.
    package init(_ plane: Plane, hasAlpha: Bool, isWide: Bool = false) {
        self.plane = plane
        self.hasAlpha = hasAlpha
        format = PixelFormat(isWide: isWide, depth: plane.depth)
        bytes = Data(
            bytesNoCopy: plane.raw.data, count: plane.raw.stride * plane.size.height,
            deallocator: .custom { _, _ in withExtendedLifetime(plane) {} })
    }

    package var size: PixelSize { plane.size }
    package var bytesPerRow: Int { plane.raw.stride }

    /// Red, green, blue and alpha. The picture must have 8 bits, and the point must lie inside it.
    package subscript(x: Int, y: Int) -> SIMD4<UInt8> {
        precondition(format.depth == .eight && (0..<size.width).contains(x) && (0..<size.height).contains(y))
        let start = y * bytesPerRow + x * Self.channelCount
        return SIMD4(bytes[start], bytes[start + 1], bytes[start + 2], bytes[start + 3])
    }

    /// The picture, or the part of it inside `crop`, at exactly `target`, through a Lanczos filter.
    package func resized(to target: PixelSize, crop: PixelRect? = nil) throws(ImagingError) -> PixelBuffer {
        let rect = try clip(crop ?? PixelRect(size))
        if target == size, rect.size == size { return self }
        let blends = hasAlpha && target != rect.size
        // Without premultiplying, the colour of transparent pixels would bleed into their neighbours.
        let source = blends ? try changed { $0.premultiply() } : self
        let resampled = try source.plane.resampled(photos_window(rect), to: target)
        if blends { resampled.unpremultiply() }
        var result = PixelBuffer(resampled, hasAlpha: hasAlpha, isWide: format.isWide)
        result.gainMap = try gainMap?.changingLevels { levels throws(ImagingError) in
            try levels.part(under: rect, of: size, atMost: target)
        }
        return result
    }

    /// The part inside `rect`. Throws when there is none.
    package func cropped(to rect: PixelRect) throws(ImagingError) -> PixelBuffer {
        try resized(to: clip(rect).size, crop: rect)
    }

    /// Turns pixels that are stored with `orientation` upright.
    package func upright(from orientation: Orientation) throws(ImagingError) -> PixelBuffer {
        if orientation == .up { return self }
        var result = PixelBuffer(try plane.upright(from: orientation), hasAlpha: hasAlpha, isWide: format.isWide)
        result.gainMap = try gainMap?.changingLevels { levels throws(ImagingError) in
            try levels.upright(from: orientation)
        }
        return result
    }

    /// The picture with a plane of its size as its alpha.
    ///
    /// - Parameter isPremultiplied: Whether its colours have been multiplied by that alpha.
    package func masked(by alpha: Plane, isPremultiplied: Bool) throws(ImagingError) -> PixelBuffer {
        let mask = try alpha.converted(to: format.depth)
        let result = try changed { plane in
            plane.setAlpha(from: mask)
            if isPremultiplied { plane.unpremultiply() }
        }
        return PixelBuffer(result.plane, hasAlpha: true, isWide: format.isWide)
    }

    /// The picture on a white ground. A transparent one comes in 8 bits.
    package func flattenedOnWhite() throws(ImagingError) -> PixelBuffer {
        guard hasAlpha else { return self }
        let flattened = try converted(to: format.eightBit).changed { photos_flatten_on_white($0.raw) }
        return PixelBuffer(flattened.plane, hasAlpha: false, isWide: format.isWide)
    }

    package static func == (left: PixelBuffer, right: PixelBuffer) -> Bool {
        left.size == right.size && left.hasAlpha == right.hasAlpha && left.format == right.format
            && left.bytes == right.bytes && left.gainMap == right.gainMap
    }

    /// Returns a copy of the picture, without its gain map, whose pixels `change` has edited.
    func changed(by change: (Plane) -> Void) throws(ImagingError) -> PixelBuffer {
        let copy = try Plane(size, channels: Self.channelCount, depth: format.depth)
        bytes.copyBytes(to: copy.raw.data, count: bytes.count)
        change(copy)
        return PixelBuffer(copy, hasAlpha: hasAlpha, isWide: format.isWide)
    }

    /// Returns the part of a rectangle that lies inside the picture, or throws if there is none.
    private func clip(_ rect: PixelRect) throws(ImagingError) -> PixelRect {
        guard let inside = rect.clipped(to: size) else {
            throw ImagingError(.invalidRequest, "the crop \(rect) lies outside the picture of \(size)")
        }
        return inside
    }

    /// Returns the levels of a gain map that lie under a rectangle of its picture.
    private func part(under rect: PixelRect, of picture: PixelSize, atMost limit: PixelSize) throws(ImagingError)
        -> PixelBuffer
    {
        let scale = SIMD2(size) / SIMD2(picture)
        let corner = SIMD2(rect.x, rect.y) * scale
        let span = SIMD2(rect.size) * scale
        let window = photos_window(x: corner.x, y: corner.y, width: span.x, height: span.y)
        let target = PixelSize(nearest: pointwiseMin(span, SIMD2(limit)))
        return PixelBuffer(try plane.resampled(window, to: target), hasAlpha: false)
    }
}
