internal import CPhotosPixels
import Foundation
import PhotosCore

/// An immutable sRGB picture: rows of 8-bit red, green, blue and alpha, from the top, with no padding.
///
/// Alpha is not premultiplied, and is 255 throughout unless ``hasAlpha``.
package struct PixelBuffer: Sendable, Equatable {
    package static let bytesPerPixel = 4

    package let size: PixelSize
    package let hasAlpha: Bool
    package let bytes: Data

    package init(size: PixelSize, hasAlpha: Bool, bytes: Data) throws(ImagingError) {
        guard size.isRenderable, bytes.count == size.width * size.height * Self.bytesPerPixel else {
            throw ImagingError(.invalidRequest, "\(bytes.count) bytes are not a picture of \(size) pixels")
        }
        self.size = size
        self.hasAlpha = hasAlpha
        self.bytes = bytes.startIndex == 0 ? bytes : Data(bytes)
    }

    /// Takes over an unpadded RGBA plane, which must not change afterwards.
    package init(_ plane: Plane, hasAlpha: Bool) {
        size = plane.size
        self.hasAlpha = hasAlpha
        bytes = Data(
            bytesNoCopy: plane.raw.data, count: plane.raw.stride * size.height,
            deallocator: .custom { _, _ in withExtendedLifetime(plane) {} })
    }

    package var bytesPerRow: Int { size.width * Self.bytesPerPixel }

    /// Red, green, blue and alpha. The point must lie inside the picture.
    package subscript(x: Int, y: Int) -> SIMD4<UInt8> {
        precondition((0..<size.width).contains(x) && (0..<size.height).contains(y))
        let start = y * bytesPerRow + x * Self.bytesPerPixel
        return SIMD4(bytes[start], bytes[start + 1], bytes[start + 2], bytes[start + 3])
    }

    /// The picture, or the part of it inside `crop`, at exactly `target`, through a Lanczos filter.
    package func resized(to target: PixelSize, crop: PixelRect? = nil) throws(ImagingError) -> PixelBuffer {
        let rect = try clip(crop ?? PixelRect(size))
        if target == size, rect.size == size { return self }
        let blends = hasAlpha && target != rect.size
        // Without premultiplying, the colour of transparent pixels would bleed into their neighbours.
        let source = blends ? try changed(hasAlpha: true, by: photos_premultiply) : self
        let plane = try source.withPlane { plane throws(ImagingError) in
            try plane.resampled(photos_window(rect), to: target)
        }
        if blends { photos_unpremultiply(plane.raw) }
        return PixelBuffer(plane, hasAlpha: hasAlpha)
    }

    /// The part inside `rect`. Throws when there is none.
    package func cropped(to rect: PixelRect) throws(ImagingError) -> PixelBuffer {
        try resized(to: clip(rect).size, crop: rect)
    }

    /// Turns pixels that are stored with `orientation` upright.
    package func upright(from orientation: Orientation) throws(ImagingError) -> PixelBuffer {
        if orientation == .up { return self }
        let plane = try withPlane { plane throws(ImagingError) in try plane.upright(from: orientation) }
        return PixelBuffer(plane, hasAlpha: hasAlpha)
    }

    package func flattenedOnWhite() throws(ImagingError) -> PixelBuffer {
        hasAlpha ? try changed(hasAlpha: false, by: photos_flatten_on_white) : self
    }

    /// Passes the pixels to `body` as a plane, without a copy. The plane is valid only inside `body`, which must not
    /// write to it.
    func withPlane<Value>(_ body: (Plane) throws(ImagingError) -> Value) throws(ImagingError) -> Value {
        try bytes.withUnsafeBytes { samples in
            let plane = Plane(
                borrowing: samples.baseAddress!, size: size, channels: Self.bytesPerPixel, stride: bytesPerRow, from: ()
            )
            return Result { () throws(ImagingError) in try body(plane) }
        }.get()
    }

    /// Returns the part of a rectangle that lies inside the picture, or throws if there is none.
    private func clip(_ rect: PixelRect) throws(ImagingError) -> PixelRect {
        guard let inside = rect.clipped(to: size) else {
            throw ImagingError(.invalidRequest, "the crop \(rect) lies outside the picture of \(size)")
        }
        return inside
    }

    /// Returns a copy of the picture whose pixels `change` has edited.
    private func changed(hasAlpha: Bool, by change: (photos_plane) -> Void) throws(ImagingError) -> PixelBuffer {
        let copy = try Plane(size, channels: Self.bytesPerPixel)
        bytes.copyBytes(to: copy.raw.data, count: bytes.count)
        change(copy.raw)
        return PixelBuffer(copy, hasAlpha: hasAlpha)
    }
}
