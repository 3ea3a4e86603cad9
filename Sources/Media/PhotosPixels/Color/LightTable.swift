/// A colour space that is three curves and a matrix: the light that each of 256 levels of each channel adds.
package struct LightTable: Sendable {
    package static let levelCount = 256
    package static let sRGB = LightTable(.sRGB, .sRGB)
    package static let displayP3 = LightTable(.displayP3, .sRGB)

    /// The levels of red, then of green and of blue. Light is linear, with the primaries of sRGB.
    private(set) var lights: [SIMD4<Float>]

    /// `values` has three numbers for each level of each channel.
    package init(values: [Float]) {
        // A damaged profile may ask for any number.
        let brightest: Float = 1000
        let bounded = values.map { $0.isNaN ? 0 : min(max($0, -brightest), brightest) }
        lights = (0..<3 * Self.levelCount).map { SIMD4(bounded[3 * $0], bounded[3 * $0 + 1], bounded[3 * $0 + 2], 0) }
    }

    /// - Parameter brightness: A factor for all light.
    package init(_ gamut: Gamut, _ curve: Curve, brightness: Double = 1) {
        let levels = (0..<Self.levelCount).map { brightness * curve.light(Double($0) / 255) }
        lights = gamut.primaries.flatMap { primary in levels.map { SIMD4(SIMD3<Float>(primary * $0), 0) } }
    }

    /// Whether it has colours that sRGB lacks.
    package var isWide: Bool {
        let rounding: Float = 0.01
        return (1...3).contains { channel in
            let primary = lights[channel * Self.levelCount - 1]
            return primary.min() < -rounding * primary.max()
        }
    }

    /// The same table with its light in the primaries of another gamut.
    func converted(to gamut: Gamut) -> LightTable {
        let matrix = ColorMatrix(from: .sRGB, to: gamut)
        var table = self
        table.lights = lights.map(matrix.applied)
        return table
    }

    /// Whether the two are the same, but for rounding. The many profiles of one colour space differ by that.
    func resembles(_ other: LightTable) -> Bool {
        let rounding: Float = 0.001
        return zip(lights, other.lights).allSatisfy { max(($0 - $1).max(), ($1 - $0).max()) <= rounding }
    }
}
