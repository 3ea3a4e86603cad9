/// Red, green, blue and alpha. White is 1, and colours outside sRGB have values below 0 or above 1.
package typealias Pixel = SIMD4<Float>

/// The share of red, green and blue in the luminance of linear sRGB (ITU-R BT.709).
package let luminanceWeights = SIMD3<Double>(0.2126, 0.7152, 0.0722)

extension Pixel {
    @inline(__always) var luminance: Float { 0.2126 * x + 0.7152 * y + 0.0722 * z }
    @inline(__always) var premultiplied: Pixel { (self * w).withAlpha(w) }
    @inline(__always) var unpremultiplied: Pixel { w > 0 ? (self / w).withAlpha(w) : .zero }

    /// Each channel within 0 and 1. What is not a number becomes 0.
    @inline(__always) var saturated: Pixel { Pixel(x.saturated, y.saturated, z.saturated, w.saturated) }

    @inline(__always)
    func withAlpha(_ alpha: Float) -> Pixel { Pixel(x, y, z, alpha) }

    @inline(__always)
    func mixed(with other: Pixel, _ share: Float) -> Pixel { self + (other - self) * share }

    /// Changes red, green and blue, each by itself.
    @inline(__always)
    func mapColors(_ change: (Float) -> Float) -> Pixel { Pixel(change(x), change(y), change(z), w) }
}

extension Float {
    /// Within 0 and 1. What is not a number becomes 0.
    @inline(__always) var saturated: Float { self > 0 ? (self < 1 ? self : 1) : 0 }

    /// How far the value lies from `start` to `end`, within 0 and 1.
    @inline(__always)
    func progress(from start: Float, to end: Float) -> Float { ((self - start) / (end - start)).saturated }

    /// Eases a value from 0 to 1 in and out.
    @inline(__always) var smoothed: Float { self * self * (3 - 2 * self) }
}
