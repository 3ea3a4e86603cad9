import Foundation
import PhotosCore

/// A picture as linear light, which is worked out only for the pixels that are read. Any thread may read it.
///
/// A pixel is red, green, blue and alpha, not premultiplied. The primaries are those of sRGB, so wider colours have
/// negative values. White is 1, and light may be brighter.
package protocol LightSource: Sendable {
    var size: PixelSize { get }
    var hasAlpha: Bool { get }

    /// Fills `pixels` with a part of one row, which must lie inside the picture.
    func read(row: Int, from column: Int, into pixels: UnsafeMutableBufferPointer<SIMD4<Float>>)
}

extension LightSource {
    /// Passes every pixel to `body`, in runs that are short enough to stay in the processor's cache.
    ///
    /// - Parameter threads: With more than one, `body` is called for different rows at once.
    package func forEachRun(
        threads: Int = 1,
        _ body: @Sendable (_ row: Int, _ column: Int, UnsafeMutableBufferPointer<SIMD4<Float>>) -> Void
    ) {
        let runLength = 512
        let size = size
        let bands = max(1, min(threads, size.height))
        DispatchQueue.concurrentPerform(iterations: bands) { band in
            let buffer = UnsafeMutableBufferPointer<SIMD4<Float>>.allocate(capacity: runLength)
            defer { buffer.deallocate() }
            for row in size.height * band / bands..<size.height * (band + 1) / bands {
                for column in stride(from: 0, to: size.width, by: runLength) {
                    let run = UnsafeMutableBufferPointer(rebasing: buffer.prefix(size.width - column))
                    read(row: row, from: column, into: run)
                    body(row, column, run)
                }
            }
        }
    }
}

// The standard library's forms of these check every lane for special values, which costs more than the arithmetic.
extension SIMD4<Float> {
    /// Each lane brought between zero and `limit`. What is not a number becomes zero.
    @inline(__always)
    func bounded(by limit: Float) -> Self {
        let positive = Self.zero.replacing(with: self, where: self .> 0)
        return positive.replacing(with: limit, where: positive .> limit)
    }

    /// The nearest whole number to each lane, which must be between zero and a few million.
    @inline(__always)
    var nearestIntegers: SIMD4<Int32> {
        // From this number on a float has no fraction, so the low bits of the sum are the whole number.
        let shift: Float = 12_582_912
        return unsafeBitCast(self + shift, to: SIMD4<Int32>.self) &- Int32(bitPattern: shift.bitPattern)
    }

    /// The brightest of red, green and blue.
    @inline(__always)
    var brightest: Float {
        let redOrGreen = x > y ? x : y
        return redOrGreen > z ? redOrGreen : z
    }

    /// The luminance of light with the primaries of sRGB.
    @inline(__always)
    package var luminance: Float { 0.2126 * x + 0.7152 * y + 0.0722 * z }

    /// The colour times a factor, with the same alpha.
    @inline(__always)
    func brightened(by factor: Float) -> Self { self * Self(factor, factor, factor, 1) }
}
