internal import CPhotosPixels
import Foundation

/// The quick way from 8-bit levels in one colour space to 8-bit levels in sRGB or Display P3. Colours that the second
/// lacks are clipped.
package final class Shaper: @unchecked Sendable {
    static let displayP3ToSRGB = Shaper(.displayP3, to: .sRGB)

    /// Nil when the levels need no change.
    package let raw: OpaquePointer?

    package init(_ table: LightTable, to gamut: Gamut) {
        let converted = table.converted(to: gamut)
        raw = converted.resembles(.sRGB) ? nil : converted.lights.withUnsafeBytes { photos_make_shaper($0.baseAddress) }
    }

    deinit { free(UnsafeMutableRawPointer(raw)) }
}
