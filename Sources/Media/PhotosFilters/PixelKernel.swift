import Foundation

/// A rule that makes a pixel from its position, and from the same pixel of up to three inputs.
package enum PixelKernel: Sendable, Codable {
    // These have no input. Their colours are not premultiplied.
    case constant(Pixel)
    case linearGradient(from: SIMD2<Float>, to: SIMD2<Float>, Pixel, Pixel, isSmooth: Bool)
    case radialGradient(Ring, Pixel, Pixel)

    // These have one input.
    case matrix(RGBAMatrix)
    case power(Float)
    case clamp(Pixel, Pixel)
    case vibrance(Float)
    case sepia(intensity: Float)
    case monochrome(Pixel, intensity: Float)
    case posterize(levels: Float)
    /// For red, green and blue, the results for evenly spaced values from 0 to 1.
    case curves([[Float]])
    case cube(ColorCube)
    /// From linear sRGB to the levels of a colour space.
    case encode(ColorEncoding)
    case decode(ColorEncoding)
    case vignette(Ring, intensity: Float)
    /// Fades the pixels that the edges of a rectangle cut through.
    case cover(from: SIMD2<Double>, to: SIMD2<Double>)

    // The second input of these is a blurred copy of the first.
    case sharpen(amount: Float, luminanceOnly: Bool)
    case bloom(intensity: Float)
    case relight(highlights: Float, shadows: Float)

    // The second input of these is the background.
    case blend(BlendMode)
    case mix(amount: Float)
    /// The third input is the mask, of which the green or the alpha counts.
    case mask(usesAlpha: Bool)

    /// The area between two circles.
    package struct Ring: Sendable, Codable {
        let center: SIMD2<Float>
        let inner: Float
        let outer: Float

        package init(center: SIMD2<Double>, inner: Double, outer: Double) {
            self.center = SIMD2<Float>(center)
            self.inner = Float(inner)
            self.outer = Float(outer)
        }

        /// 0 within the inner circle, and 1 beyond the outer one.
        @inline(__always)
        func progress(at point: SIMD2<Float>) -> Float {
            let offset = point - center
            return (offset * offset).sum().squareRoot().progress(from: inner, to: outer)
        }
    }

    /// Roughly how many times slower it is than a matrix.
    package var cost: Double {
        switch self {
        case .power, .encode, .decode, .cube, .relight, .blend: 4
        default: 1
        }
    }
}

/// A table of colours with a side for each of red, green and blue. Red changes fastest.
package struct ColorCube: Sendable, Codable {
    private let side: Int
    /// Four floats for each entry, premultiplied.
    private let entries: Data

    /// Nil unless the side is from 2 to 64, and the data has all its entries.
    package init?(side: Int, entries: Data) {
        guard (2...64).contains(side), entries.count == side * side * side * MemoryLayout<Pixel>.size else {
            return nil
        }
        self.side = side
        self.entries = entries
    }

    /// Looks each pixel up, between the eight nearest entries.
    func apply(to run: PixelRun) {
        entries.withUnsafeBytes { table in
            run.map { pixel in
                let place = pixel.unpremultiplied.saturated * Float(side - 1)
                let low = place.mapColors { min($0.rounded(.down), Float(side - 2)) }
                let share = place - low
                let corner = Int(low.x) + side * (Int(low.y) + side * Int(low.z))
                func alongRed(_ index: Int) -> Pixel {
                    let offset = index * MemoryLayout<Pixel>.size
                    return table.loadUnaligned(fromByteOffset: offset, as: Pixel.self).mixed(
                        with: table.loadUnaligned(fromByteOffset: offset + MemoryLayout<Pixel>.size, as: Pixel.self),
                        share.x)
                }
                func alongGreen(_ index: Int) -> Pixel { alongRed(index).mixed(with: alongRed(index + side), share.y) }
                return alongGreen(corner).mixed(with: alongGreen(corner + side * side), share.z) * pixel.w
            }
        }
    }
}
