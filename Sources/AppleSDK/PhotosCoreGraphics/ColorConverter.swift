import PhotosImaging

/// Converts colours from one space to another. Those that the second lacks are clipped.
struct ColorConverter {
    /// The light of each of the source's 256 levels.
    private let lights: [Double]
    /// The rows of the matrix from the source's linear components to the target's.
    private let rows: [SIMD3<Double>]
    /// The target's level by the square root of the light, which gives the dark levels the room that they need.
    private let levels: [UInt8]

    private static let steps = 8191

    /// Nil when equal levels mean equal colours in both spaces.
    init?(from source: CGColorSpace, to target: CGColorSpace) {
        guard source.gamut != target.gamut || source.curve != target.curve else { return nil }
        lights = (0...255).map { source.curve.light(Double($0) / 255) }
        let primaries = source.gamut.primaries
        rows = Self.inverseRows(ofColumns: target.gamut.primaries).map { row in
            SIMD3(primaries.map { (row * $0).sum() })
        }
        let boundaries = (0..<255).map { target.curve.light((Double($0) + 0.5) / 255).squareRoot() }
        var level = 0
        levels = (0...Self.steps).map { step in
            while level < 255, Double(step) / Double(Self.steps) > boundaries[level] { level += 1 }
            return UInt8(level)
        }
    }

    /// Converts RGBA pixels whose alpha is not premultiplied.
    func convert(_ pixels: UnsafeMutableRawBufferPointer) {
        for start in stride(from: 0, to: pixels.count, by: 4) {
            let light = SIMD3(
                lights[Int(pixels[start])], lights[Int(pixels[start + 1])], lights[Int(pixels[start + 2])])
            for channel in 0..<3 {
                let clipped = min(max((rows[channel] * light).sum(), 0), 1)
                pixels[start + channel] = levels[Int(clipped.squareRoot() * Double(Self.steps) + 0.5)]
            }
        }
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
