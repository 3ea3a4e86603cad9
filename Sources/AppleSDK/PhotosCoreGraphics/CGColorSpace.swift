import PhotosImaging

/// The family of a color space, such as RGB or monochrome.
public enum CGColorSpaceModel: Int32, Sendable {
    case unknown = -1
    case monochrome, rgb, cmyk, lab, deviceN, indexed, pattern, XYZ
}

/// How colors outside the gamut of a destination color space are to be mapped into it.
public enum CGColorRenderingIntent: Int32, Sendable {
    case defaultIntent, absoluteColorimetric, relativeColorimetric, perceptual, saturation
}

/// What the components of a bitmap mean: grey, or one of the usual RGB spaces.
///
/// Drawing converts to the space of the context. A picture in a wide space is written as Display P3, and any other as
/// sRGB.
public final class CGColorSpace: Equatable, Sendable {
    public static let sRGB: CFString = "kCGColorSpaceSRGB"
    public static let linearSRGB: CFString = "kCGColorSpaceLinearSRGB"
    public static let displayP3: CFString = "kCGColorSpaceDisplayP3"
    public static let extendedLinearSRGB: CFString = "kCGColorSpaceExtendedLinearSRGB"
    public static let extendedLinearDisplayP3: CFString = "kCGColorSpaceExtendedLinearDisplayP3"
    public static let adobeRGB1998: CFString = "kCGColorSpaceAdobeRGB1998"
    public static let itur_709: CFString = "kCGColorSpaceITUR_709"
    public static let itur_2020: CFString = "kCGColorSpaceITUR_2020"
    public static let genericRGBLinear: CFString = "kCGColorSpaceGenericRGBLinear"
    public static let genericGrayGamma2_2: CFString = "kCGColorSpaceGenericGrayGamma2_2"

    static let rgb = CGColorSpace(sRGB, .sRGB, .sRGB)
    static let gray = CGColorSpace(genericGrayGamma2_2, .sRGB, .sRGB)

    private static let definitions: [CFString: (gamut: Gamut, curve: Curve)] = [
        sRGB: (.sRGB, .sRGB), linearSRGB: (.sRGB, .power(1)), displayP3: (.displayP3, .sRGB),
        extendedLinearSRGB: (.sRGB, .power(1)), extendedLinearDisplayP3: (.displayP3, .power(1)),
        adobeRGB1998: (.adobeRGB, .adobeRGB), itur_709: (.sRGB, .bt709), itur_2020: (.bt2020, .bt709),
        genericRGBLinear: (.generic, .power(1)), genericGrayGamma2_2: (.sRGB, .sRGB),
    ]

    public var name: CFString? { givenName }
    public let model: CGColorSpaceModel
    private let givenName: CFString
    let gamut: Gamut
    let curve: Curve

    private init(_ name: CFString, _ gamut: Gamut, _ curve: Curve) {
        givenName = name
        model = name == Self.genericGrayGamma2_2 ? .monochrome : .rgb
        self.gamut = gamut
        self.curve = curve
    }

    /// Nil for any name but those above.
    public convenience init?(name: CFString) {
        guard let definition = Self.definitions[name] else { return nil }
        self.init(name, definition.gamut, definition.curve)
    }

    /// The space of decoded pixels.
    convenience init(_ format: PixelFormat, isHDR: Bool) {
        if isHDR {
            self.init(format.isWide ? Self.extendedLinearDisplayP3 : Self.extendedLinearSRGB, format.gamut, .power(1))
        } else {
            self.init(format.isWide ? Self.displayP3 : Self.sRGB, format.gamut, .sRGB)
        }
    }

    public var numberOfComponents: Int { model == .rgb ? 3 : 1 }

    /// Whether it has colours far beyond those of sRGB.
    public var isWideGamutRGB: Bool { gamut != .sRGB && gamut != .generic }

    public static func == (left: CGColorSpace, right: CGColorSpace) -> Bool { left.name == right.name }
}

public func CGColorSpaceCreateDeviceRGB() -> CGColorSpace { .rgb }

public func CGColorSpaceCreateDeviceGray() -> CGColorSpace { .gray }
