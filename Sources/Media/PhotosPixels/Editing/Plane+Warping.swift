internal import CPhotosPixels
import Foundation
import PhotosCore

extension Plane {
    /// Returns the samples that lie under a grid at any angle, through a bicubic filter. The plane must have one
    /// channel, and the grid must be no coarser than its samples, since the filter does not average.
    package func warped(_ placement: Placement, to size: PixelSize, threads: Int) throws(ImagingError) -> Plane {
        let output = try Plane(size, depth: depth)
        let bands = max(1, min(threads, size.height))
        DispatchQueue.concurrentPerform(iterations: bands) { band in
            let rows = size.height * band / bands..<size.height * (band + 1) / bands
            switch depth {
            case .eight: warp(UInt8.self, placement, rows: rows, into: output)
            case .sixteen: warp(UInt16.self, placement, rows: rows, into: output)
            }
        }
        return output
    }

    @inline(__always)
    private func warp<Sample: FixedWidthInteger & SIMDScalar>(
        _: Sample.Type, _ placement: Placement, rows: Range<Int>, into output: Plane
    ) {
        let source = raw
        let target = output.raw
        // Positions have 32 bits after the point, so that a long row gathers no error.
        let unit = Double(1 << 32)
        let step = SIMD2<Int>(placement.across * unit, rounding: .toNearestOrEven)
        Self.cubicWeights.withUnsafeBufferPointer { table in
            let weights = table.baseAddress!
            for row in rows {
                // A sample's value lies at its centre, half a step from its corner.
                let start = placement.origin + placement.across * 0.5 + placement.down * (Double(row) + 0.5) - 0.5
                var position = SIMD2<Int>(start * unit, rounding: .toNearestOrEven)
                let line = UnsafeMutableRawPointer(target.data + row * target.stride).assumingMemoryBound(
                    to: Sample.self)
                for column in 0..<Int(target.width) {
                    let across = weights[position.x &>> 24 & 255]
                    let down = weights[position.y &>> 24 & 255]
                    let left = position.x &>> 32 &- 1
                    let top = position.y &>> 32 &- 1
                    var sums = Self.four(Sample.self, of: source, left: left, row: top) * down.x
                    sums += Self.four(Sample.self, of: source, left: left, row: top &+ 1) * down.y
                    sums += Self.four(Sample.self, of: source, left: left, row: top &+ 2) * down.z
                    sums += Self.four(Sample.self, of: source, left: left, row: top &+ 3) * down.w
                    sums *= across
                    let level = SIMD4(repeating: (sums.x + sums.y) + (sums.z + sums.w)).bounded(by: Float(Sample.max))
                    line[column] = Sample(truncatingIfNeeded: level.nearestIntegers.x)
                    position &+= step
                }
            }
        }
    }

    /// Returns four neighbours of a row. Beyond an edge of the plane its outermost samples repeat.
    @inline(__always)
    private static func four<Sample: FixedWidthInteger & SIMDScalar>(
        _: Sample.Type, of plane: photos_plane, left: Int, row: Int
    ) -> SIMD4<Float> {
        let line = UnsafeRawPointer(plane.data + min(max(row, 0), Int(plane.height) &- 1) &* plane.stride)
        let last = Int(plane.width) &- 1
        var samples = SIMD4<Sample>.zero
        if left >= 0, left &+ 3 <= last {
            samples = line.loadUnaligned(fromByteOffset: left &* MemoryLayout<Sample>.size, as: SIMD4<Sample>.self)
        } else {
            for lane in 0..<4 {
                samples[lane] = line.assumingMemoryBound(to: Sample.self)[min(max(left + lane, 0), last)]
            }
        }
        return SIMD4<Float>(SIMD4<Int32>(truncatingIfNeeded: samples))
    }

    /// The weights of Catmull and Rom for four neighbours, at each of 256 places between the middle two.
    private static let cubicWeights = (0..<256).map { step -> SIMD4<Float> in
        let place = Float(step) / 256
        let cubic = SIMD4<Float>(-0.5, 1.5, -1.5, 0.5)
        let square = SIMD4<Float>(1, -2.5, 2, -0.5)
        let linear = SIMD4<Float>(-0.5, 0, 0.5, 0)
        return ((cubic * place + square) * place + linear) * place + SIMD4(0, 1, 0, 0)
    }
}
