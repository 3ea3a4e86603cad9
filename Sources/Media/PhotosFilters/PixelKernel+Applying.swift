import Foundation

extension PixelKernel {
    /// Computes a run of pixels. The run must have as many inputs as the kernel takes.
    package func apply(to run: PixelRun) {
        switch self {
        case .constant(let color):
            run.output.update(repeating: color.premultiplied)
        case .linearGradient(let start, let end, let first, let last, let isSmooth):
            let direction = end - start
            run.fill { index in
                let along = ((run.position(at: index) - start) * direction).sum()
                let share = along.progress(from: 0, to: (direction * direction).sum())
                return first.premultiplied.mixed(with: last.premultiplied, isSmooth ? share.smoothed : share)
            }
        case .radialGradient(let ring, let first, let last):
            run.fill { first.premultiplied.mixed(with: last.premultiplied, ring.progress(at: run.position(at: $0))) }
        case .matrix(let matrix):
            run.mapStraight { color in
                let result = matrix(color)
                return result.withAlpha(result.w.saturated)
            }
        case .power(let power):
            run.mapStraight { $0.mapColors { Float(signOf: $0, magnitudeOf: pow(abs($0), power)) } }
        case .clamp(let low, let high):
            run.mapStraight { pointwiseMin(pointwiseMax($0, low), high) }
        case .vibrance(let amount):
            run.map { Self.vibrant($0, amount: amount) }
        case .sepia(let intensity):
            run.mapStraight { $0.mixed(with: Self.sepia(of: $0), intensity) }
        case .monochrome(let tint, let intensity):
            let hue = (tint / max(tint.x, tint.y, tint.z)).saturated
            run.mapStraight { color in
                let grey = color.luminance
                // The tint fades towards white, so that highlights stay bright.
                let tinted = hue.mixed(with: .one, (grey * grey).saturated) * grey
                return color.mixed(with: tinted.withAlpha(color.w), intensity)
            }
        case .posterize(let levels):
            run.mapStraight { $0.mapColors { ($0 * (levels - 1)).rounded() / (levels - 1) } }
        case .curves(let tables):
            let red = tables[0]
            let green = tables[1]
            let blue = tables[2]
            run.mapStraight { Pixel(red.curve(at: $0.x), green.curve(at: $0.y), blue.curve(at: $0.z), $0.w) }
        case .cube(let cube):
            cube.apply(to: run)
        case .encode(let encoding):
            let matrix = encoding.fromLinearSRGB
            run.mapStraight { matrix($0).mapColors(encoding.transfer.level) }
        case .decode(let encoding):
            let matrix = encoding.toLinearSRGB
            run.mapStraight { matrix($0.mapColors(encoding.transfer.light)) }
        case .vignette(let ring, let intensity):
            run.fill { index in
                let pixel = run.input(0, at: index)
                let gain = max(0, 1 - intensity * ring.progress(at: run.position(at: index)).smoothed)
                return (pixel * gain).withAlpha(pixel.w)
            }
        case .cover(let start, let end):
            let rowShare = Self.share(ofPixel: run.y, from: start.y, to: end.y)
            run.fill { run.input(0, at: $0) * (rowShare * Self.share(ofPixel: run.x + $0, from: start.x, to: end.x)) }
        case .sharpen(let amount, let luminanceOnly):
            run.combine { pixel, blurred in
                let detail = pixel.unpremultiplied - blurred.unpremultiplied
                let added = luminanceOnly ? Pixel(repeating: detail.luminance) : detail
                return (pixel + added * (amount * pixel.w)).withAlpha(pixel.w)
            }
        case .bloom(let intensity):
            run.combine { pixel, blurred in
                let glowing = pixel.mixed(with: pointwiseMax(pixel, blurred), intensity)
                return glowing.withAlpha(glowing.w.saturated)
            }
        case .relight(let highlights, let shadows):
            run.combine { pixel, blurred in
                let tone = blurred.unpremultiplied.luminance.saturated.squareRoot()
                let lift: Float = 2.5 * shadows * (1 - tone) * (1 - tone)
                let damping: Float = 0.8 * (1 - highlights) * tone * tone
                return (pixel * exp2(lift - damping)).withAlpha(pixel.w)
            }
        case .blend(let mode):
            run.combine(mode.composite)
        case .mix(let amount):
            run.combine { $1.mixed(with: $0, amount) }
        case .mask(let usesAlpha):
            run.fill { index in
                let mask = run.input(2, at: index)
                let share = usesAlpha ? mask.w : mask.y
                return run.input(1, at: index).mixed(with: run.input(0, at: index), share.saturated)
            }
        }
    }

    /// Changes the saturation of dull colours most, and leaves pure ones alone.
    @inline(__always)
    private static func vibrant(_ pixel: Pixel, amount: Float) -> Pixel {
        let dullness = (min(pixel.x, pixel.y, pixel.z) / max(pixel.x, pixel.y, pixel.z)).saturated
        return Pixel(repeating: pixel.luminance).mixed(with: pixel, 1 + amount * dullness).withAlpha(pixel.w)
    }

    /// Brown in the shadows, and nearly white in the highlights, like a toned print.
    @inline(__always)
    private static func sepia(of color: Pixel) -> Pixel {
        let grey = color.luminance
        let tint = Pixel(1.4, 0.93, 0.45, 0).mixed(with: Pixel(1, 0.98, 0.88, 0), grey.saturated)
        return (tint * grey).withAlpha(color.w)
    }

    /// How much of one row or column lies between two coordinates.
    @inline(__always)
    private static func share(ofPixel place: Int, from start: Double, to end: Double) -> Float {
        Float(min(Double(place + 1), end) - max(Double(place), start)).saturated
    }
}

extension [Float] {
    /// Reads a table of evenly spaced samples at a place from 0 to 1. Beyond its ends, the line goes on straight.
    @inline(__always)
    fileprivate func curve(at value: Float) -> Float {
        let steps = Float(count - 1)
        let index = Swift.min(Int(value.saturated * steps), count - 2)
        return self[index] + (self[index + 1] - self[index]) * (value * steps - Float(index))
    }
}
