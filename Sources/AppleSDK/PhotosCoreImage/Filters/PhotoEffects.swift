import PhotosImaging

extension FilterDefinition {
    /// Apple publishes no formulas for these, so they are looks of our own in the spirit of each name.
    static let photoEffects: [FilterDefinition] = [
        look("Mono", saturation: 0, curve: [0, 0.22, 0.48, 0.76, 1]),
        look("Tonal", saturation: 0, curve: [0.02, 0.27, 0.52, 0.76, 0.97]),
        look("Noir", saturation: 0, curve: [0, 0.12, 0.45, 0.83, 1]),
        look("Chrome", saturation: 1.35, curve: [0, 0.22, 0.52, 0.8, 1]),
        look("Fade", saturation: 0.6, curve: [0.1, 0.32, 0.56, 0.78, 0.94], highlights: [0.01, 0, -0.01]),
        look(
            "Instant", saturation: 0.75, curve: [0.1, 0.31, 0.56, 0.77, 0.9], shadows: [0, 0, 0.03],
            highlights: [0.05, 0.01, -0.07]),
        look(
            "Process", saturation: 0.9, curve: [0.03, 0.23, 0.52, 0.79, 0.95], shadows: [-0.03, 0.02, 0.09],
            highlights: [-0.05, 0.01, 0]),
        look(
            "Transfer", saturation: 1.15, curve: [0.05, 0.24, 0.53, 0.8, 0.95], shadows: [0.03, 0, -0.01],
            highlights: [0.05, 0.01, -0.08]),
    ]

    /// A change of saturation, and then a curve on sRGB levels.
    ///
    /// - Parameters:
    ///   - curve: The results for five evenly spaced levels.
    ///   - shadows: What is added to red, green and blue at black.
    ///   - highlights: The same at white.
    private static func look(
        _ name: String, saturation: Double, curve: [Double], shadows: SIMD3<Double> = .zero,
        highlights: SIMD3<Double> = .zero
    ) -> FilterDefinition {
        let curves = (0..<3).map { channel in
            ToneCurve(
                levels: curve.indices.map { index in
                    let share = Double(index) / Double(curve.count - 1)
                    return curve[index] + shadows[channel] * (1 - share) + highlights[channel] * share
                })
        }
        return FilterDefinition("CIPhotoEffect\(name)", kCICategoryColorEffect, [.image]) { arguments in
            arguments.image.inSpace(.sRGB) {
                $0.applying(.saturation(saturation)).applying(.curves(curves.map(\.table)))
            }
        }
    }
}
