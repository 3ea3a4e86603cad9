package import CPhotosPixels
import Foundation
import PhotosCore

/// Rows of samples that are being worked on, with one to four interleaved channels.
///
/// Threads may fill separate parts of one plane. Keep it alive for as long as ``raw`` is in use.
package final class Plane: @unchecked Sendable {
    package let raw: photos_plane
    package let depth: SampleDepth
    /// What keeps borrowed samples alive. Nil when the plane owns them.
    private let owner: Data?

    /// The samples start out undefined. `room` is the size to allocate, for decoders that write whole blocks.
    package init(_ size: PixelSize, channels: Int = 1, depth: SampleDepth = .eight, room: PixelSize? = nil)
        throws(ImagingError)
    {
        guard size.isRenderable else { throw ImagingError(.invalidRequest, "a picture cannot be \(size) pixels") }
        let room = room ?? size
        let stride = room.width * channels * depth.byteCount
        guard let memory = malloc(stride * room.height) else { throw .outOfMemory }
        raw = photos_plane(
            data: memory.assumingMemoryBound(to: UInt8.self), width: Int32(size.width), height: Int32(size.height),
            channels: Int32(channels), stride: stride)
        self.depth = depth
        owner = nil
    }

    /// Uses the memory of unpadded samples, which nothing may then write to.
    init(sharing bytes: Data, size: PixelSize, channels: Int, depth: SampleDepth) {
        // A few bytes lie inside the value itself, and move with it. Padding puts them on the heap, where they stay.
        let smallestOnHeap = 64
        let lasting = bytes.count < smallestOnHeap ? bytes + Data(count: smallestOnHeap) : bytes
        let start = lasting.withUnsafeBytes { UnsafeMutableRawPointer(mutating: $0.baseAddress!) }
        raw = photos_plane(
            data: start.assumingMemoryBound(to: UInt8.self), width: Int32(size.width), height: Int32(size.height),
            channels: Int32(channels), stride: size.width * channels * depth.byteCount)
        self.depth = depth
        owner = lasting
    }

    deinit { if owner == nil { free(raw.data) } }

    package var size: PixelSize { PixelSize(width: Int(raw.width), height: Int(raw.height)) }
    package var channels: Int { Int(raw.channels) }

    package func fill(with value: UInt8) { memset(raw.data, Int32(value), raw.stride * size.height) }

    /// Returns a new plane with the window's samples scaled to `size`.
    package func resampled(_ window: photos_window, to size: PixelSize) throws(ImagingError) -> Plane {
        let output = try Plane(size, channels: channels, depth: depth)
        let isDone = withExtendedLifetime(self) { photos_resample(raw, Int32(depth.byteCount), window, output.raw) }
        guard isDone else { throw .outOfMemory }
        return output
    }

    package func resampled(to size: PixelSize) throws(ImagingError) -> Plane {
        try resampled(photos_window(PixelRect(self.size)), to: size)
    }

    /// Returns the same samples in another depth.
    package func converted(to target: SampleDepth) throws(ImagingError) -> Plane {
        guard target != depth else { return self }
        let output = try Plane(size, channels: channels, depth: target)
        for row in 0..<size.height {
            let source = raw.data + row * raw.stride
            let result = output.raw.data + row * output.raw.stride
            // A level of 8 bits is the same as 257 times that level in 16.
            for index in 0..<size.width * channels {
                if target == .eight {
                    let sample = UnsafeRawPointer(source).load(fromByteOffset: 2 * index, as: UInt16.self)
                    result[index] = UInt8((Int(sample) + 128) / 257)
                } else {
                    (result + 2 * index).update(repeating: source[index], count: 2)
                }
            }
        }
        return output
    }

    /// Returns the plane turned upright from this orientation.
    package func upright(from orientation: Orientation) throws(ImagingError) -> Plane {
        if orientation == .up { return self }
        let output = try Plane(orientation.upright(size), channels: channels, depth: depth)
        withExtendedLifetime(self) {
            photos_orient(raw, Int32(channels * depth.byteCount), Int32(orientation.rawValue), output.raw)
        }
        return output
    }
}

extension photos_window {
    package init(_ rect: PixelRect) {
        self.init(x: Double(rect.x), y: Double(rect.y), width: Double(rect.width), height: Double(rect.height))
    }
}
