import PhotosImaging

extension CGColorSpace {
    /// The space in the terms of a filter graph. A grey space counts as sRGB.
    package var encoding: ColorEncoding {
        switch curve {
        case .bt709: ColorEncoding(gamut, .bt709)
        case .power(let gamma): ColorEncoding(gamut, .power(Float(gamma)))
        default: ColorEncoding(gamut, .sRGB)
        }
    }

    package static var standard: CGColorSpace { .rgb }
    package static let wide = CGColorSpace(name: displayP3) ?? .rgb
}
