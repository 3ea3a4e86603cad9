package import CPhotosPixels
import Foundation
import PhotosCore

/// Rows of 8-bit samples that are being worked on, with one to four interleaved channels.
///
/// Threads may fill separate parts of one plane. Keep it alive for as long as ``raw`` is in use.
package final class Plane: @unchecked Sendable {
    package let raw: photos_plane
    /// What keeps borrowed samples alive. Nil when the plane owns them.
    private let owner: Any?

    /// The samples start out undefined. `room` is the size to allocate, for decoders that write whole blocks.
    package init(_ size: PixelSize, channels: Int = 1, room: PixelSize? = nil) throws(ImagingError) {
        guard size.isRenderable else { throw ImagingError(.invalidRequest, "a picture cannot be \(size) pixels") }
        let room = room ?? size
        guard let memory = malloc(room.width * room.height * channels) else { throw .outOfMemory }
        raw = photos_plane(
            data: memory.assumingMemoryBound(to: UInt8.self), width: Int32(size.width), height: Int32(size.height),
            channels: Int32(channels), stride: room.width * channels)
        owner = nil
    }

    package init(borrowing samples: UnsafeRawPointer, size: PixelSize, channels: Int, stride: Int, from owner: Any) {
        raw = photos_plane(
            data: UnsafeMutableRawPointer(mutating: samples).assumingMemoryBound(to: UInt8.self),
            width: Int32(size.width), height: Int32(size.height), channels: Int32(channels), stride: stride)
        self.owner = owner
    }

    deinit { if owner == nil { free(raw.data) } }

    package var size: PixelSize { PixelSize(width: Int(raw.width), height: Int(raw.height)) }
    package var channels: Int { Int(raw.channels) }

    package func fill(with value: UInt8) { memset(raw.data, Int32(value), raw.stride * size.height) }

    /// Returns a new plane with the window's samples scaled to `size`.
    package func resampled(_ window: photos_window, to size: PixelSize) throws(ImagingError) -> Plane {
        let output = try Plane(size, channels: channels)
        guard withExtendedLifetime(self, { photos_resample(raw, window, output.raw) }) else { throw .outOfMemory }
        return output
    }

    package func resampled(to size: PixelSize) throws(ImagingError) -> Plane {
        try resampled(photos_window(PixelRect(self.size)), to: size)
    }

    /// Returns the plane turned upright from this orientation.
    package func upright(from orientation: Orientation) throws(ImagingError) -> Plane {
        if orientation == .up { return self }
        let output = try Plane(orientation.upright(size), channels: channels)
        withExtendedLifetime(self) { photos_orient(raw, Int32(orientation.rawValue), output.raw) }
        return output
    }
}

extension photos_window {
    package init(_ rect: PixelRect) {
        self.init(x: Double(rect.x), y: Double(rect.y), width: Double(rect.width), height: Double(rect.height))
    }
}
