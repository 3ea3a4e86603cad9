import Foundation
import PhotosCore

/// Changes to the light and colour of a picture. Zero changes nothing. Exposure is in stops, and the others run from
/// -1 to 1.
package struct Adjustments: Hashable, Sendable, Codable {
    package var exposure: Float = 0
    package var contrast: Float = 0
    package var highlights: Float = 0
    package var shadows: Float = 0
    package var saturation: Float = 0
    package var warmth: Float = 0
    package var tint: Float = 0
    /// Lifts black towards grey. It is never negative.
    package var fade: Float = 0

    package init() {}

    package var isNeutral: Bool { self == Adjustments() }
}

/// The arithmetic of ``Adjustments`` for one pixel. The gallery's preview has the same steps in `editor/shader.js`.
///
/// It works in the primaries of Display P3, so that an edit looks the same whatever the gamut of its picture.
package struct PixelAdjuster: Sendable {
    /// The share of each primary of Display P3 in luminance.
    private static var luminanceShares: SIMD4<Float> { SIMD4(0.22897, 0.69174, 0.07929, 0) }

    private let toWide = ColorMatrix(from: .sRGB, to: .displayP3)
    private let fromWide = ColorMatrix(from: .displayP3, to: .sRGB)
    private let adjustments: Adjustments
    /// Exposure and white balance, as a factor for each channel.
    private let gains: SIMD4<Float>

    package init(_ adjustments: Adjustments) {
        self.adjustments = adjustments
        let balance = SIMD4(
            exp2(0.35 * adjustments.warmth), exp2(-0.25 * adjustments.tint), exp2(-0.5 * adjustments.warmth), 0)
        gains = balance * exp2(adjustments.exposure) / (balance * Self.luminanceShares).sum()
    }

    /// Adjusts the linear light of a pixel. The result is no brighter than white.
    @inline(__always)
    package func adjusted(_ pixel: SIMD4<Float>) -> SIMD4<Float> {
        var color = toWide.applied(to: pixel) * gains
        let shares = color * Self.luminanceShares
        let luminance = shares.x + shares.y + shares.z
        color = luminance + (color - luminance) * (1 + adjustments.saturation)
        color *= toneFactor(luminance: luminance)

        // The square root of light is close to how bright it looks.
        var levels = color.bounded(by: 1).squareRoot()
        levels += 0.9 * adjustments.contrast * levels * (1 - levels) * (2 * levels - 1)
        levels += 0.2 * adjustments.fade * (1 - levels)
        var result = fromWide.applied(to: levels * levels)
        result.w = pixel.w
        return result
    }

    /// How much shadows and highlights brighten a pixel. Neither is strong enough to make a lighter tone the darker.
    @inline(__always)
    private func toneFactor(luminance: Float) -> Float {
        let brightness = luminance > 0 ? luminance.squareRoot() : 0
        let weights = SIMD4(1 - brightness, (brightness - 0.45) / 0.85, 0, 0).bounded(by: 1)
        let shadow = weights.x * weights.x * weights.x
        let highlight = weights.y * weights.y * (3 - 2 * weights.y)
        let change = 2.5 * adjustments.shadows * shadow + 0.8 * adjustments.highlights * highlight
        return change >= 0 ? 1 + change : 1 / (1 - change)
    }
}

/// A picture with adjustments.
package struct AdjustedLight: LightSource {
    private let source: any LightSource
    private let adjuster: PixelAdjuster

    package init(_ source: any LightSource, _ adjustments: Adjustments) {
        self.source = source
        adjuster = PixelAdjuster(adjustments)
    }

    package var size: PixelSize { source.size }
    package var hasAlpha: Bool { source.hasAlpha }

    package func read(row: Int, from column: Int, into pixels: UnsafeMutableBufferPointer<SIMD4<Float>>) {
        source.read(row: row, from: column, into: pixels)
        let adjuster = adjuster
        for index in pixels.indices { pixels[index] = adjuster.adjusted(pixels[index]) }
    }
}
