internal import CPhotosPixels
import Foundation
import PhotosCore

extension PixelBuffer {
    /// Stores light as levels. What is too bright, or outside the format's gamut, is clipped.
    package init(_ light: some LightSource, format: PixelFormat, threads: Int = 1) throws(ImagingError) {
        let plane = try Plane(light.size, channels: Self.channelCount, depth: format.depth)
        let matrix = ColorMatrix(from: .sRGB, to: format.gamut)
        light.forEachRun(threads: threads) { row, column, pixels in
            let line = UnsafeMutableRawPointer(plane.raw.data + row * plane.raw.stride)
            switch format.depth {
            case .eight:
                Levels.store(pixels, through: matrix, at: line.assumingMemoryBound(to: SIMD4<UInt8>.self) + column)
            case .sixteen:
                Levels.store(pixels, through: matrix, at: line.assumingMemoryBound(to: SIMD4<UInt16>.self) + column)
            }
        }
        self.init(plane, hasAlpha: light.hasAlpha, isWide: format.isWide)
    }

    /// The light of the picture without its gain map.
    package var light: PlaneLight { light(by: format.isWide ? .displayP3 : .sRGB) }

    /// The light that the samples stand for in another colour space.
    package func light(by table: LightTable) -> PlaneLight {
        PlaneLight(interleaved: plane, hasAlpha: hasAlpha, table: table)
    }
}

/// Turns light into levels on the curve of sRGB.
private enum Levels {
    private static let steps = 8192

    /// The level from 0 to 1 by the square root of the light, which gives the dark levels the room that they need.
    private static let exact = (0...steps).map { step in
        Float(Curve.sRGBLevel(of: pow(Double(step) / Double(steps), 2)))
    }
    private static let eightBit = exact.map { UInt8(($0 * 255).rounded()) }

    static func store(
        _ pixels: UnsafeMutableBufferPointer<SIMD4<Float>>, through matrix: ColorMatrix,
        at output: UnsafeMutablePointer<SIMD4<UInt8>>
    ) {
        eightBit.withUnsafeBufferPointer { table in
            let levels = table.baseAddress!
            let input = pixels.baseAddress!
            for index in 0..<pixels.count {
                let pixel = matrix.applied(to: input[index]).bounded(by: 1)
                var scaled = pixel.squareRoot() * Float(steps)
                scaled.w = pixel.w * 255
                let places = scaled.nearestIntegers
                output[index] = SIMD4(
                    levels[Int(places.x)], levels[Int(places.y)], levels[Int(places.z)],
                    UInt8(truncatingIfNeeded: places.w))
            }
        }
    }

    static func store(
        _ pixels: UnsafeMutableBufferPointer<SIMD4<Float>>, through matrix: ColorMatrix,
        at output: UnsafeMutablePointer<SIMD4<UInt16>>
    ) {
        exact.withUnsafeBufferPointer { table in
            let levels = table.baseAddress!
            let input = pixels.baseAddress!
            for index in 0..<pixels.count {
                let pixel = matrix.applied(to: input[index]).bounded(by: 1)
                let scaled = pixel.squareRoot() * Float(steps)
                let below = (scaled - 0.5).bounded(by: Float(steps - 1)).nearestIntegers
                let red = levels + Int(below.x)
                let green = levels + Int(below.y)
                let blue = levels + Int(below.z)
                let lower = SIMD4(red[0], green[0], blue[0], pixel.w)
                let upper = SIMD4(red[1], green[1], blue[1], pixel.w)
                let result = lower + (upper - lower) * (scaled - SIMD4<Float>(below))
                output[index] = SIMD4(truncatingIfNeeded: (result * 65535).nearestIntegers)
            }
        }
    }
}
