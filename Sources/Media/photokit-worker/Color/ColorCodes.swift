import PhotosPixels

/// How video and HEIF files describe colour, in the numbers of ITU-T H.273.
struct ColorCodes: Equatable {
    var primaries: Int
    var transfer: Int
    var matrix: Int
    var isFullRange: Bool

    static let identity = 0
    static let bt709 = 1
    static let unspecified = 2

    var isHDR: Bool { Curve(code: transfer).isHDR }

    /// The codes with an identity matrix changed to unspecified. Decoded planes show by their layout whether they are
    /// RGB, and on any others the identity is a code that was never set.
    var ignoringIdentity: ColorCodes {
        var codes = self
        if matrix == Self.identity { codes.matrix = Self.unspecified }
        return codes
    }
}

/// How three stored samples make red, green and blue: for each, three weights and a constant.
struct Mix: Equatable {
    let weights: [Float]

    static let rgb = Mix(weights: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0])
    static let negative = Mix(weights: [-1, 0, 0, 255, 0, -1, 0, 255, 0, 0, -1, 255])
    static let jpeg = Mix(chroma: lumaShares(red: 0.299, blue: 0.114), isFullRange: true)

    /// Whether the first sample is luma, which counts for every colour, and the others are chroma.
    var hasChroma: Bool { weights[0] > 0 && weights[4] > 0 }

    /// Returns the mix for a picture that has no chroma.
    static func grey(isFullRange: Bool) -> Mix { Mix(chroma: [.zero, .zero, .zero], isFullRange: isFullRange) }

    /// Returns what Cb and Cr add to each of red, green and blue, given the shares of red and blue in luma.
    private static func lumaShares(red: Float, blue: Float) -> [SIMD2<Float>] {
        let toRed = 2 * (1 - red)
        let toBlue = 2 * (1 - blue)
        let green = 1 - red - blue
        return [[0, toRed], [-toBlue * blue / green, -toRed * red / green], [toBlue, 0]]
    }
}

extension Mix {
    init(_ codes: ColorCodes) {
        let smpte240 = 7
        let yCgCo = 8
        let bt2020 = 9...10
        let chroma: [SIMD2<Float>] =
            switch codes.matrix {
            case ColorCodes.bt709: Self.lumaShares(red: 0.2126, blue: 0.0722)
            case smpte240: Self.lumaShares(red: 0.212, blue: 0.087)
            case yCgCo: [[-1, 1], [1, 0], [-1, -1]]
            case bt2020: Self.lumaShares(red: 0.2627, blue: 0.0593)
            default: Self.lumaShares(red: 0.299, blue: 0.114)
            }
        // With no matrix the planes are green, blue and red.
        self =
            codes.matrix == ColorCodes.identity
            ? Mix(weights: [0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0]) : Mix(chroma: chroma, isFullRange: codes.isFullRange)
    }

    /// Video range puts luma between 16 and 235, and chroma between 16 and 240.
    private init(chroma: [SIMD2<Float>], isFullRange: Bool) {
        let (black, lumaGain, chromaGain): (Float, Float, Float) = isFullRange ? (0, 1, 1) : (16, 255 / 219, 255 / 224)
        weights = chroma.flatMap { share -> [Float] in
            let gain = share * chromaGain
            return [lumaGain, gain.x, gain.y, -black * lumaGain - 128 * gain.sum()]
        }
    }
}
