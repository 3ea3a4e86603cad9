/// A 3 by 3 matrix, for mixing the channels of a colour.
package struct Matrix3: Sendable, Codable, Equatable {
    package static let identity = Matrix3(diagonal: .one)

    package var columns: [SIMD3<Double>]

    package init(columns: [SIMD3<Double>]) { self.columns = columns }

    package init(rows: [SIMD3<Double>]) { columns = (0..<3).map { SIMD3(rows[0][$0], rows[1][$0], rows[2][$0]) } }

    package init(diagonal: SIMD3<Double>) { columns = [[diagonal.x, 0, 0], [0, diagonal.y, 0], [0, 0, diagonal.z]] }

    /// Each row of the inverse is the cross product of the two other columns, over the determinant.
    package var inverse: Matrix3 {
        let products = (0..<3).map { index -> SIMD3<Double> in
            let a = columns[(index + 1) % 3]
            let b = columns[(index + 2) % 3]
            return SIMD3(a.y, a.z, a.x) * SIMD3(b.z, b.x, b.y) - SIMD3(a.z, a.x, a.y) * SIMD3(b.y, b.z, b.x)
        }
        let determinant = (products[0] * columns[0]).sum()
        return Matrix3(rows: products.map { $0 / determinant })
    }

    package static func * (matrix: Matrix3, vector: SIMD3<Double>) -> SIMD3<Double> {
        (0..<3).reduce(.zero) { $0 + matrix.columns[$1] * vector[$1] }
    }

    package static func * (left: Matrix3, right: Matrix3) -> Matrix3 {
        Matrix3(columns: right.columns.map { left * $0 })
    }
}
