import PhotosPixels

/// What a picture's red, green and blue mean.
enum ColorSpace: Equatable {
    case icc([UInt8])
    case standard(Gamut, Curve)

    static let sRGB = standard(.sRGB, .sRGB)
    static let adobeRGB = standard(.adobeRGB, .adobeRGB)

    init(_ codes: ColorCodes) { self = .standard(Gamut(code: codes.primaries), Curve(code: codes.transfer)) }
}
