import Foundation

/// What a picture's red, green and blue mean.
enum ColorSpace: Equatable {
    case icc([UInt8])
    case standard(Gamut, Curve)

    static let sRGB = standard(.sRGB, .sRGB)
    static let adobeRGB = standard(.adobeRGB, .power(563.0 / 256))

    init(_ codes: ColorCodes) { self = .standard(Gamut(code: codes.primaries), Curve(code: codes.transfer)) }
}

enum Gamut {
    case sRGB, displayP3, adobeRGB, bt2020

    /// The primaries of standard-definition video are close enough to sRGB's.
    init(code: Int) {
        let bt2020 = 9
        let p3 = 11...12
        self = code == bt2020 ? .bt2020 : p3.contains(code) ? .displayP3 : .sRGB
    }

    /// Its red, green and blue in linear sRGB.
    var primaries: [SIMD3<Double>] {
        switch self {
        case .sRGB: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
        case .displayP3: [[1.22494, -0.04206, -0.01964], [-0.22494, 1.04206, -0.07864], [0, 0, 1.09828]]
        case .adobeRGB: [[1.39836, 0, 0], [-0.39836, 1, -0.04293], [0, 0, 1.04293]]
        case .bt2020: [[1.66049, -0.12455, -0.01815], [-0.58764, 1.1329, -0.10058], [-0.07285, -0.00835, 1.11873]]
        }
    }
}

/// How a stored level stands for light.
enum Curve: Equatable {
    case sRGB, pq, hlg
    case power(Double)

    /// ITU-R BT.2408 puts the white of paper at 203 nits, on a display whose brightest is 1000.
    private static let whiteNits = 203.0
    private static let peakNits = 1000.0

    /// Screens show ordinary video with the curve of sRGB, whatever its camera used.
    init(code: Int) { self = [4: .power(2.2), 5: .power(2.8), 8: .power(1), 16: .pq, 18: .hlg][code] ?? .sRGB }

    var isHDR: Bool { self == .pq || self == .hlg }

    /// The light that tone mapping brings down to white.
    var peak: Double { isHDR ? Self.peakNits / Self.whiteNits : 1 }

    /// HLG stores the light of the scene, and leaves it to the display to raise its luminance to this power.
    var displayGamma: Double { self == .hlg ? 1.2 : 1 }

    /// Returns the light for a level from 0 to 1, where white is 1. The constants are those of IEC 61966 and BT.2100.
    func light(_ level: Double) -> Double {
        switch self {
        case .sRGB: return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4)
        case .power(let gamma): return pow(level, gamma)
        case .pq:
            let root = pow(level, 1 / 78.84375)
            let share = pow(max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125)
            return share * 10_000 / Self.whiteNits
        case .hlg:
            let scene = level <= 0.5 ? level * level / 3 : (exp((level - 0.55991073) / 0.17883277) + 0.28466892) / 12
            return scene * peak
        }
    }
}
