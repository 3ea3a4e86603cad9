import Foundation
import PhotosCore
import PhotosImaging

/// A point or a step in a picture, across and down.
package typealias Point = SIMD2<Float>

extension Point {
    var length: Float { (self * self).sum().squareRoot() }
    /// Turned a quarter clockwise, as the picture is seen.
    var turned: Point { Point(-y, x) }

    init(_ size: PixelSize) { self.init(Float(size.width), Float(size.height)) }
}

extension PixelBuffer {
    /// Cuts out a rectangle that may be turned and scaled. Beyond the picture, its edge goes on.
    ///
    /// - Parameters:
    ///   - corner: Where the result's top left corner lies in this picture.
    ///   - step: The way in this picture from one pixel of the result to its right neighbour.
    func cutout(_ target: PixelSize, corner: Point, step: Point) throws -> PixelBuffer {
        // Where it shrinks, a pixel is the mean of several samples, since one would be jagged.
        let samplesPerSide = Int(min(max(step.length.rounded(), 1), 4))
        let offsets = (0..<samplesPerSide).map { (Float($0) + 0.5) / Float(samplesPerSide) }
        var result = [SIMD4<UInt8>]()
        result.reserveCapacity(target.width * target.height)
        bytes.withUnsafeBytes { samples in
            for y in 0..<target.height {
                for x in 0..<target.width {
                    var sum = SIMD4<Float>.zero
                    for down in offsets {
                        for across in offsets {
                            let place = corner + step * (Float(x) + across) + step.turned * (Float(y) + down)
                            sum += color(at: place, in: samples)
                        }
                    }
                    let mean = sum / Float(offsets.count * offsets.count) + 0.5
                    result.append(SIMD4(UInt8(mean.x), UInt8(mean.y), UInt8(mean.z), 255))
                }
            }
        }
        return try PixelBuffer(size: target, hasAlpha: false, bytes: result.withUnsafeBytes { Data($0) })
    }

    /// The colour between the four pixels whose centres are nearest.
    private func color(at place: Point, in samples: UnsafeRawBufferPointer) -> SIMD4<Float> {
        func pixel(_ x: Int, _ y: Int) -> SIMD4<Float> {
            let start = (min(y, size.height - 1) * size.width + min(x, size.width - 1)) * Self.channelCount
            return SIMD4(Float(samples[start]), Float(samples[start + 1]), Float(samples[start + 2]), 0)
        }
        let across = min(max(place.x - 0.5, 0), Float(size.width - 1))
        let down = min(max(place.y - 0.5, 0), Float(size.height - 1))
        let x = Int(across)
        let y = Int(down)
        let upper = pixel(x, y) + (pixel(x + 1, y) - pixel(x, y)) * (across - Float(x))
        let lower = pixel(x, y + 1) + (pixel(x + 1, y + 1) - pixel(x, y + 1)) * (across - Float(x))
        return upper + (lower - upper) * (down - Float(y))
    }
}
