internal import CPhotosPixels
import Foundation
import PhotosCore

extension PixelBuffer {
    /// The picture with its gain map applied: rows of red, green, blue and alpha as 16-bit floats. The light is linear,
    /// with the picture's own primaries, and white is 1.
    package func hdrSamples() throws(ImagingError) -> Data {
        let curve = gainMap?.curve ?? GainCurve(stops: 0)
        let gains = try (gainMap?.levels ?? self).resized(to: size).gains(by: curve)
        let baseOffset = SIMD4(curve.baseOffset, 0)
        let fullOffset = SIMD4(curve.fullOffset, 0)
        // With the table of sRGB the light keeps the primaries that it has, which are those in which gains apply.
        let base = PlaneLight(interleaved: plane, hasAlpha: hasAlpha, table: .sRGB)
        let output = try Plane(size, channels: Self.channelCount, depth: .sixteen)
        base.forEachRun { row, column, pixels in
            let line = UnsafeMutableRawPointer(output.raw.data + row * output.raw.stride)
            let results = line.assumingMemoryBound(to: SIMD4<Float16>.self) + column
            withUnsafeTemporaryAllocation(of: SIMD4<Float>.self, capacity: pixels.count) { factors in
                gains.read(row: row, from: column, into: factors)
                for index in pixels.indices {
                    results[index] = SIMD4<Float16>((pixels[index] + baseOffset) * factors[index] - fullOffset)
                }
            }
        }
        return PixelBuffer(output, hasAlpha: hasAlpha).bytes
    }

    /// Reads the levels of a gain map as the factors that they stand for.
    private func gains(by curve: GainCurve) -> PlaneLight {
        var factors = [Float](repeating: 0, count: 3 * LightTable.levelCount * 3)
        for channel in 0..<3 {
            for level in 0..<LightTable.levelCount {
                let entry = channel * LightTable.levelCount + level
                factors[3 * entry + channel] = curve.gain(of: Float(level) / 255, channel: channel)
            }
        }
        return PlaneLight(interleaved: plane, hasAlpha: false, table: LightTable(values: factors))
    }
}
