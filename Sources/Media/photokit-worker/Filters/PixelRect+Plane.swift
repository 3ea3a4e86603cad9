import PhotosFilters
import PhotosPixels

// Arithmetic for rectangles on a filter's endless plane.
extension PixelRect {
    init(origin: SIMD2<Int>, sides: SIMD2<Int>) { self.init(x: origin.x, y: origin.y, width: sides.x, height: sides.y) }

    init(from start: SIMD2<Int>, to end: SIMD2<Int>) { self.init(origin: start, sides: end &- start) }

    /// The whole pixels that hold some points. Nil when they lie absurdly far out.
    init?(enclosing points: [SIMD2<Double>]) {
        let farthest = 100 * FilterLimits.magnitude
        guard points.allSatisfy({ abs($0.x) < farthest && abs($0.y) < farthest }) else { return nil }
        self.init(
            from: SIMD2<Int>(points.reduce(points[0], pointwiseMin), rounding: .down),
            to: SIMD2<Int>(points.reduce(points[0], pointwiseMax), rounding: .up))
    }

    var origin: SIMD2<Int> { SIMD2(x, y) }
    var sides: SIMD2<Int> { SIMD2(width, height) }
    var end: SIMD2<Int> { origin &+ sides }
    var pixelCount: Double { Double(width) * Double(height) }
    var corners: [SIMD2<Double>] { [origin, SIMD2(end.x, y), SIMD2(x, end.y), end].map { SIMD2<Double>($0) } }

    /// Nil when the two have no pixel in common.
    func intersection(_ other: PixelRect) -> PixelRect? {
        let shared = PixelRect(from: pointwiseMax(origin, other.origin), to: pointwiseMin(end, other.end))
        return shared.width > 0 && shared.height > 0 ? shared : nil
    }

    func union(_ other: PixelRect) -> PixelRect {
        PixelRect(from: pointwiseMin(origin, other.origin), to: pointwiseMax(end, other.end))
    }

    func grown(by margin: Int) -> PixelRect { PixelRect(from: origin &- margin, to: end &+ margin) }

    /// The pixels of `other` that are nearest to those of this rectangle.
    func nearestPart(of other: PixelRect) -> PixelRect {
        PixelRect(
            from: origin.clamped(lowerBound: other.origin, upperBound: other.end &- 1),
            to: end.clamped(lowerBound: other.origin &+ 1, upperBound: other.end))
    }

    /// The columns and rows of the cells that this rectangle touches, in the grid that has `cell` as its cell (0, 0).
    func cells(like cell: PixelRect) -> PixelRect {
        let size = SIMD2<Double>(cell.sides)
        return PixelRect(
            from: SIMD2<Int>(SIMD2<Double>(origin &- cell.origin) / size, rounding: .down),
            to: SIMD2<Int>(SIMD2<Double>(end &- cell.origin) / size, rounding: .up))
    }

    /// The inverse of ``cells(like:)``: the pixels that these columns and rows of cells cover.
    func pixels(ofCellsLike cell: PixelRect) -> PixelRect {
        PixelRect(origin: cell.origin &+ origin &* cell.sides, sides: sides &* cell.sides)
    }
}
