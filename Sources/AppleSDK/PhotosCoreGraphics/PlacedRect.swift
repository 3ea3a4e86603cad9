import Foundation

/// A rectangle on a bitmap, where a transform may have tilted it.
struct PlacedRect {
    /// The upright rectangle around it. Empty if it has no area.
    let bounds: CGRect

    private let toUnit: CGAffineTransform
    /// How many pixels lie between its two pairs of opposite edges.
    private let breadth: Double
    private let height: Double
    private let isAntialiased: Bool

    init(_ rect: CGRect, transform: CGAffineTransform, isAntialiased: Bool) {
        let fromUnit = transform.translatedBy(x: rect.minX, y: rect.minY).scaledBy(x: rect.width, y: rect.height)
        let area = fromUnit.a * fromUnit.d - fromUnit.b * fromUnit.c
        bounds = area.isFinite && area != 0 ? rect.applying(transform) : .zero
        toUnit = fromUnit.inverted()
        breadth = 1 / hypot(toUnit.a, toUnit.c)
        height = 1 / hypot(toUnit.b, toUnit.d)
        self.isAntialiased = isAntialiased
    }

    /// Where the centre of a pixel lies, in unit coordinates of the rectangle.
    func unitPoint(column: Int, row: Int) -> SIMD2<Double> {
        let centre = CGPoint(x: CGFloat(column) + 0.5, y: CGFloat(row) + 0.5).applying(toUnit)
        return SIMD2(centre.x, centre.y)
    }

    /// How much of the pixel with this centre it covers, from 0 to 1.
    func coverage(at point: SIMD2<Double>) -> Float {
        guard isAntialiased else { return point.min() >= 0 && point.max() < 1 ? 1 : 0 }
        let share = Self.share(at: point.x, of: breadth) * Self.share(at: point.y, of: height)
        // Steps of 1/256 keep the rounding errors of a transform from making a whole pixel translucent.
        return Float((share * 256).rounded()) / 256
    }

    /// How much of a pixel lies between two parallel edges that are `length` pixels apart.
    private static func share(at unit: Double, of length: Double) -> Double {
        let centre = unit * length
        return max(0, min(centre + 0.5, length) - max(centre - 0.5, 0))
    }
}
