import Foundation

/// The three primaries of an RGB colour space.
package enum Gamut: Sendable {
    case sRGB, displayP3, adobeRGB, bt2020
    /// Apple's Generic RGB, which has the phosphors of an old monitor.
    case generic
    /// It holds every colour that a camera's sensor can tell apart.
    case proPhoto

    /// The primaries of standard-definition video are close enough to sRGB's.
    package init(code: Int) {
        let bt2020 = 9
        let p3 = 11...12
        self = code == bt2020 ? .bt2020 : p3.contains(code) ? .displayP3 : .sRGB
    }

    /// Its red, green and blue in linear sRGB.
    package var primaries: [SIMD3<Double>] {
        switch self {
        case .sRGB: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
        case .displayP3: [[1.22494, -0.04206, -0.01964], [-0.22494, 1.04206, -0.07864], [0, 0, 1.09828]]
        case .adobeRGB: [[1.39836, 0, 0], [-0.39836, 1, -0.04293], [0, 0, 1.04293]]
        case .bt2020: [[1.66049, -0.12455, -0.01815], [-0.58764, 1.1329, -0.10058], [-0.07285, -0.00835, 1.11873]]
        case .generic: [[1.02526, 0.01939, -0.00177], [-0.02656, 0.94803, -0.00144], [0.0013, 0.03258, 1.00321]]
        case .proPhoto:
            [[2.03419, -0.22881, -0.00856], [-0.72742, 1.23173, -0.15327], [-0.30677, -0.00292, 1.16183]]
        }
    }
}

/// How a stored level stands for light.
package enum Curve: Hashable, Sendable {
    case sRGB, bt709, pq, hlg
    case power(Double)

    package static let adobeRGB = power(563.0 / 256)

    /// ITU-R BT.2408 puts the white of paper at 203 nits, on a display whose brightest is 1000.
    private static let whiteNits = 203.0
    private static let peakNits = 1000.0

    /// Screens show ordinary video with the curve of sRGB, whatever its camera used.
    package init(code: Int) { self = [4: .power(2.2), 5: .power(2.8), 8: .power(1), 16: .pq, 18: .hlg][code] ?? .sRGB }

    package var isHDR: Bool { self == .pq || self == .hlg }

    /// The light that tone mapping brings down to white.
    package var peak: Double { isHDR ? Self.peakNits / Self.whiteNits : 1 }

    /// HLG stores the light of the scene, and leaves it to the display to raise its luminance to this power.
    package var displayGamma: Double { self == .hlg ? 1.2 : 1 }

    /// Returns the level on the curve of sRGB for light from 0 to 1.
    package static func sRGBLevel(of light: Double) -> Double {
        light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055
    }

    /// Returns the light for a level from 0 to 1, where white is 1. The constants are those of IEC 61966, BT.709 and
    /// BT.2100.
    package func light(_ level: Double) -> Double {
        switch self {
        case .sRGB: return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4)
        case .bt709: return level < 0.081 ? level / 4.5 : pow((level + 0.099) / 1.099, 1 / 0.45)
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
