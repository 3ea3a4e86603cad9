import Foundation
import PhotosCore

/// A second picture that says how much brighter each part of a standard picture is on an HDR screen.
package final class GainMap: Sendable, Equatable {
    /// They cover the whole picture, and may have any size.
    package let levels: PixelBuffer
    package let curve: GainCurve
    /// Whether the three channels of the levels are the same.
    package let isGrey: Bool

    package init(levels: PixelBuffer, curve: GainCurve, isGrey: Bool) {
        self.levels = levels
        self.curve = curve
        self.isGrey = isGrey
    }

    /// Takes 8-bit levels in Apple's form, where light is multiplied by 1 + (headroom - 1) × the level's own light.
    package convenience init(appleLevels: PixelBuffer, headroom: Float) throws(ImagingError) {
        let stops = log2(headroom)
        let standardLevels = (0...255).map { level in
            let gain = 1 + (headroom - 1) * Float(Curve.bt709.light(Double(level) / 255))
            return UInt8((255 * log2(gain) / stops).rounded())
        }
        let levels = try appleLevels.changed { plane in
            plane.changePixels(UInt8.self) { pixel in
                let level = standardLevels[Int(pixel.x)]
                pixel = SIMD4(level, level, level, .max)
            }
        }
        self.init(levels: levels, curve: GainCurve(stops: stops), isGrey: true)
    }

    /// How many times brighter than white a screen must be able to go, to show the whole effect.
    package var headroom: Float { exp2(curve.fullHeadroom) }

    /// The map for a screen of this headroom. Nil when such a screen shows the standard picture.
    package func limited(toHeadroom headroom: Float) -> GainMap? {
        curve.limited(toStops: log2(headroom)).map { GainMap(levels: levels, curve: $0, isGrey: isGrey) }
    }

    /// The map with the gain of green for all channels, so that it puts no colour into a picture that has lost its own.
    package func withoutColor() throws(ImagingError) -> GainMap {
        var grey = curve
        for field in [\GainCurve.minimum, \.maximum, \.gamma, \.baseOffset, \.fullOffset] {
            grey[keyPath: field] = SIMD3(repeating: curve[keyPath: field].y)
        }
        guard !isGrey else { return GainMap(levels: levels, curve: grey, isGrey: true) }
        let greens = try levels.converted(to: .standard).changed { plane in
            plane.changePixels(UInt8.self) { $0 = SIMD4($0.y, $0.y, $0.y, .max) }
        }
        return GainMap(levels: greens, curve: grey, isGrey: true)
    }

    func changingLevels(_ change: (PixelBuffer) throws(ImagingError) -> PixelBuffer) throws(ImagingError) -> GainMap {
        GainMap(levels: try change(levels), curve: curve, isGrey: isGrey)
    }

    package static func == (left: GainMap, right: GainMap) -> Bool {
        left.curve == right.curve && left.levels == right.levels
    }
}
