import Foundation

/// An affine transform, which takes (x, y) to `x * xAxis + y * yAxis + offset`.
package struct AffineMap: Sendable, Codable {
    package var xAxis: SIMD2<Double>
    package var yAxis: SIMD2<Double>
    package var offset: SIMD2<Double>

    package init(xAxis: SIMD2<Double>, yAxis: SIMD2<Double>, offset: SIMD2<Double>) {
        self.xAxis = xAxis
        self.yAxis = yAxis
        self.offset = offset
    }

    package init(scale: SIMD2<Double>) { self.init(xAxis: [scale.x, 0], yAxis: [0, scale.y], offset: .zero) }

    package func callAsFunction(_ point: SIMD2<Double>) -> SIMD2<Double> { point.x * xAxis + point.y * yAxis + offset }

    /// Its numbers are not finite if this map flattens the plane.
    package var inverse: AffineMap {
        let determinant = xAxis.x * yAxis.y - xAxis.y * yAxis.x
        var inverse = AffineMap(
            xAxis: SIMD2(yAxis.y, -xAxis.y) / determinant, yAxis: SIMD2(-yAxis.x, xAxis.x) / determinant, offset: .zero)
        inverse.offset = -inverse(offset)
        return inverse
    }

    /// How much longer each axis of the input becomes.
    package var scale: SIMD2<Double> { SIMD2(hypot(xAxis.x, xAxis.y), hypot(yAxis.x, yAxis.y)) }

    /// Whether rectangles stay upright, as with a scale, a flip or a quarter turn.
    package var keepsAxes: Bool { xAxis.y == 0 && yAxis.x == 0 || xAxis.x == 0 && yAxis.y == 0 }

    /// Whether every pixel lands exactly on another.
    package var keepsPixels: Bool { keepsAxes && scale == .one && offset == offset.rounded(.down) }

    package var isTranslation: Bool { xAxis == [1, 0] && yAxis == [0, 1] }

    /// This map for an input that has been shrunk by `factor`.
    package func afterShrinking(by factor: SIMD2<Double>) -> AffineMap {
        AffineMap(xAxis: xAxis * factor.x, yAxis: yAxis * factor.y, offset: offset)
    }
}
