internal import CPhotosPixels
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

/// A picture with adjustments. The gallery's preview has the same steps in `editor/adjusting.js`.
///
/// They work in the primaries of Display P3, so that an edit looks the same whatever the gamut of its picture.
package struct AdjustedLight: LightSource {
    /// The share of each primary of Display P3 in luminance.
    private static let luminanceShares = SIMD3<Float>(0.22897, 0.69174, 0.07929)

    private let source: any LightSource
    private let adjustments: Adjustments
    /// A matrix that also applies exposure and white balance, row by row.
    private let toWide: [Float]
    private let fromWide = ColorMatrix(from: .displayP3, to: .sRGB).rows(scaledBy: .one)

    package init(_ source: any LightSource, _ adjustments: Adjustments) {
        self.source = source
        self.adjustments = adjustments
        let balance = SIMD3(
            exp2(0.35 * adjustments.warmth), exp2(-0.25 * adjustments.tint), exp2(-0.5 * adjustments.warmth))
        let gains = balance * exp2(adjustments.exposure) / (balance * Self.luminanceShares).sum()
        toWide = ColorMatrix(from: .sRGB, to: .displayP3).rows(scaledBy: gains)
    }

    package var size: PixelSize { source.size }
    package var hasAlpha: Bool { source.hasAlpha }

    package func read(row: Int, from column: Int, into pixels: UnsafeMutableBufferPointer<SIMD4<Float>>) {
        source.read(row: row, from: column, into: pixels)
        let shares = Self.luminanceShares
        let settings = photos_adjustments(
            contrast: adjustments.contrast, highlights: adjustments.highlights, shadows: adjustments.shadows,
            saturation: adjustments.saturation, fade: adjustments.fade, luminance_shares: (shares.x, shares.y, shares.z)
        )
        photos_adjust(settings, toWide, fromWide, pixels.baseAddress, Int32(pixels.count))
    }
}
