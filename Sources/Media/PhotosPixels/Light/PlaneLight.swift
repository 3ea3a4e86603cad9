internal import CPhotosPixels
import Foundation
import PhotosCore

/// The light that stored samples stand for.
package struct PlaneLight: LightSource {
    /// One channel of a plane.
    private struct Channel {
        let plane: Plane
        var offset = 0

        /// Returns where the sample of a pixel lies.
        func start(row: Int, column: Int) -> UnsafeRawPointer {
            let place = (column * plane.channels + offset) * plane.depth.byteCount
            return UnsafeRawPointer(plane.raw.data + row * plane.raw.stride + place)
        }
    }

    package let size: PixelSize
    package let hasAlpha: Bool
    /// Three channels of colour, and then one of alpha if there is any.
    private let channels: [Channel]
    private let mix: [Float]
    private let table: LightTable

    /// Reads three planes of one size and depth.
    ///
    /// - Parameter mix: For each of red, green and blue, the weights of the three planes and a constant. They make
    ///   levels from 0 to 255 out of samples of that range.
    package init(planes: [Plane], mix: [Float], table: LightTable) {
        size = planes[0].size
        hasAlpha = false
        channels = planes.map { Channel(plane: $0) }
        self.mix = mix
        self.table = table
    }

    /// Reads a plane of red, green, blue and alpha.
    init(interleaved plane: Plane, hasAlpha: Bool, table: LightTable) {
        size = plane.size
        self.hasAlpha = hasAlpha
        channels = (0..<4).map { Channel(plane: plane, offset: $0) }
        mix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]
        self.table = table
    }

    package func read(row: Int, from column: Int, into pixels: UnsafeMutableBufferPointer<SIMD4<Float>>) {
        func start(_ channel: Int) -> UnsafeRawPointer { channels[channel].start(row: row, column: column) }
        let depth = channels[0].plane.depth
        let step = channels[0].plane.channels
        let samples = photos_samples(
            channels: (start(0), start(1), start(2)), step: Int32(step), sample_size: Int32(depth.byteCount))
        photos_read_light(samples, mix, table.lights, pixels.baseAddress, Int32(pixels.count))
        guard hasAlpha else { return }
        let alphas = start(3)
        for index in pixels.indices {
            pixels[index].w =
                switch depth {
                case .eight: Float(alphas.load(fromByteOffset: index * step, as: UInt8.self)) / 255
                case .sixteen: Float(alphas.load(fromByteOffset: 2 * index * step, as: UInt16.self)) / 65535
                }
        }
    }
}
