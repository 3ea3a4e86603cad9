import PhotosFormats
import PhotosPixels

/// What a picture's red, green and blue mean.
enum ColorSpace: Equatable {
    case icc([UInt8])
    case standard(Gamut, Curve)
    /// Linear light from a camera's sensor, whose highest level is this many times as bright as white.
    case sensor(Gamut, brightness: Double)

    static let sRGB = standard(.sRGB, .sRGB)
    static let adobeRGB = standard(.adobeRGB, .adobeRGB)

    init(_ codes: ColorCodes) { self = .standard(Gamut(code: codes.primaries), Curve(code: codes.transfer)) }
    init(_ codes: RGBColorCodes) { self = .standard(Gamut(code: codes.primaries), Curve(code: codes.transfer)) }

    /// A profile's curves cannot describe light brighter than white, so that of an HDR picture has codes as well.
    init(profile: [UInt8]) {
        let coded = RGBColorCodes(profile: profile).map(ColorSpace.init)
        self = coded.flatMap { $0.hdrCurve == nil ? nil : $0 } ?? .icc(profile)
    }

    /// Nil unless the picture is PQ or HLG.
    var hdrCurve: Curve? {
        guard case .standard(_, let curve) = self, curve.isHDR else { return nil }
        return curve
    }
}
