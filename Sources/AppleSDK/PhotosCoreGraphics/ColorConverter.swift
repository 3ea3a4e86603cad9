import PhotosImaging

/// Converts colours from one space to another. Those that the second lacks are clipped.
struct ColorConverter {
    /// The light of each of the source's 256 levels.
    private let lights: [Float]
    private let matrix: ColorMatrix
    /// The target's level by the square root of the light, which gives the dark levels the room that they need.
    private let levels: [UInt8]

    private static let steps = 8191

    /// Nil when equal levels mean equal colours in both spaces.
    init?(from source: CGColorSpace, to target: CGColorSpace) {
        guard source.gamut != target.gamut || source.curve != target.curve else { return nil }
        lights = (0...255).map { Float(source.curve.light(Double($0) / 255)) }
        matrix = ColorMatrix(from: source.gamut, to: target.gamut)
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
            let light = matrix.applied(
                to: SIMD4(lights[Int(pixels[start])], lights[Int(pixels[start + 1])], lights[Int(pixels[start + 2])], 1)
            )
            for channel in 0..<3 {
                let clipped = min(max(light[channel], 0), 1)
                pixels[start + channel] = levels[Int(clipped.squareRoot() * Float(Self.steps) + 0.5)]
            }
        }
    }
}
