import Foundation
import PhotosCore

/// How a file says that the levels of its gain map are to be read.
package enum GainMapEncoding: Sendable, Equatable {
    /// ISO 21496-1, and the XMP that Google and Adobe wrote before it, which has the same formula.
    case standard(GainCurve)
    /// Apple's own form, in which a level is a share of the headroom. That is a ratio to white.
    case apple(headroom: Float)
}

extension GainMapEncoding {
    /// Reads the binary metadata of ISO 21496-1. Nil when it is damaged, of a later version, or for a picture that is
    /// HDR already.
    package init?(iso bytes: [UInt8]) {
        guard let curve = try? Self.isoCurve(bytes), curve.isSound else { return nil }
        self = .standard(curve)
    }

    /// Reads the XMP of a gain map. `exif` is the main picture's, where older iPhones state the headroom.
    package init?(xmp: XMP?, exif: Exif?) {
        if let xmp, xmp.text(.gainMap, "Version") != nil {
            guard let curve = Self.googleCurve(xmp), curve.isSound else { return nil }
            self = .standard(curve)
            return
        }
        guard xmp?.text(.appleGainMap, "HDRGainMapVersion") != nil else { return nil }
        let stated = xmp?.text(.appleGainMap, "HDRGainMapHeadroom").flatMap { Float($0) }
        guard let headroom = stated ?? exif.flatMap(Self.appleHeadroom), GainCurve(stops: log2(headroom)).isSound
        else { return nil }
        self = .apple(headroom: headroom)
    }

    private static func isoCurve(_ bytes: [UInt8]) throws -> GainCurve? {
        var reader = ByteReader(bytes)
        let oldestReader = try reader.u16()
        guard oldestReader == 0 else { return nil }
        // The writer's version does not matter to a reader.
        try reader.skip(2)
        let hasThreeChannels = try reader.u8() & 0x80 != 0
        /// Reads a fraction. One over zero is not finite, and so makes the curve unsound.
        func fraction(isSigned: Bool) throws -> Float {
            let numerator = try isSigned ? reader.i32() : reader.u32()
            return Float(Double(numerator) / Double(try reader.u32()))
        }
        let baseHeadroom = try fraction(isSigned: false)
        var curve = GainCurve(stops: try fraction(isSigned: false))
        curve.baseHeadroom = baseHeadroom
        for channels in hasThreeChannels ? [[0], [1], [2]] : [[0, 1, 2]] {
            for field in [\GainCurve.minimum, \.maximum, \.gamma, \.baseOffset, \.fullOffset] {
                let value = try fraction(isSigned: field != \.gamma)
                for channel in channels { curve[keyPath: field][channel] = value }
            }
        }
        return curve
    }

    private static func googleCurve(_ xmp: XMP) -> GainCurve? {
        /// Reads one number for all channels, or one for each. What is absent has its default, if there is one.
        func values(_ name: String, default standard: Float = .nan) -> SIMD3<Float> {
            let numbers = xmp.list(.gainMap, name).map { Float($0) ?? .nan }
            return numbers.count == 3 ? SIMD3(numbers) : SIMD3(repeating: numbers.first ?? standard)
        }
        guard xmp.text(.gainMap, "BaseRenditionIsHDR")?.lowercased() != "true" else { return nil }
        var curve = GainCurve(stops: values("HDRCapacityMax").x)
        curve.baseHeadroom = values("HDRCapacityMin", default: 0).x
        curve.minimum = values("GainMapMin", default: 0)
        curve.maximum = values("GainMapMax")
        curve.gamma = values("Gamma", default: 1)
        curve.baseOffset = values("OffsetSDR", default: 1 / 64)
        curve.fullOffset = values("OffsetHDR", default: 1 / 64)
        return curve
    }

    /// Works the headroom out from two tags of the maker's note, by the formula that Apple documents.
    private static func appleHeadroom(_ exif: Exif) -> Float? {
        guard let note = exif.appleNote, let kind = note[.appleHDRHeadroom]?.number else { return nil }
        // Some iPhones leave the second tag out when it is zero.
        let gain = note[.appleHDRGain]?.number ?? 0
        let stops =
            if kind < 1 {
                gain <= 0.01 ? 1.8 - 20 * gain : 1.601 - 0.101 * gain
            } else {
                gain <= 0.01 ? 3 - 70 * gain : 2.303 - 0.303 * gain
            }
        return Float(exp2(max(stops, 0)))
    }
}
