/// A linear change of red, green and blue, such as from one gamut to another.
package struct ColorMatrix: Sendable, Equatable {
    /// What each of the three channels adds to the result. The fourth lane is zero, and leaves room for alpha.
    private let red: SIMD4<Float>
    private let green: SIMD4<Float>
    private let blue: SIMD4<Float>

    package init(columns: [SIMD3<Double>]) {
        red = SIMD4(SIMD3<Float>(columns[0]), 0)
        green = SIMD4(SIMD3<Float>(columns[1]), 0)
        blue = SIMD4(SIMD3<Float>(columns[2]), 0)
    }

    package init(from source: Gamut, to target: Gamut) {
        guard source != target else {
            self.init(columns: Gamut.sRGB.primaries)
            return
        }
        let rows = Self.inverseRows(ofColumns: target.primaries)
        self.init(columns: source.primaries.map { primary in SIMD3(rows.map { ($0 * primary).sum() }) })
    }

    /// Changes the colour of a pixel, and keeps its alpha.
    @inline(__always)
    package func applied(to pixel: SIMD4<Float>) -> SIMD4<Float> {
        var result = red * pixel.x + green * pixel.y + blue * pixel.z
        result.w = pixel.w
        return result
    }

    /// Returns its nine numbers row by row, with each row multiplied by a gain.
    func rows(scaledBy gains: SIMD3<Float>) -> [Float] {
        (0..<3).flatMap { row in [red[row], green[row], blue[row]].map { $0 * gains[row] } }
    }

    /// The rows of a matrix's inverse. Each is the cross product of the two other columns, over the determinant.
    private static func inverseRows(ofColumns columns: [SIMD3<Double>]) -> [SIMD3<Double>] {
        let products = (0..<3).map { index -> SIMD3<Double> in
            let a = columns[(index + 1) % 3]
            let b = columns[(index + 2) % 3]
            return SIMD3(a.y, a.z, a.x) * SIMD3(b.z, b.x, b.y) - SIMD3(a.z, a.x, a.y) * SIMD3(b.y, b.z, b.x)
        }
        let determinant = (products[0] * columns[0]).sum()
        return products.map { $0 / determinant }
    }
}
