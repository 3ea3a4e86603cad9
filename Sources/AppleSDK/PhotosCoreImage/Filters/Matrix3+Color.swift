import Foundation
import PhotosImaging

// Changes of colour in linear sRGB.
extension Matrix3 {
    /// From linear sRGB to CIE XYZ (IEC 61966-2-1).
    private static let toXYZ = Matrix3(rows: [[0.4124, 0.3576, 0.1805], luminanceWeights, [0.0193, 0.1192, 0.9505]])
    /// From CIE XYZ to the cone responses of the Bradford transform.
    private static let bradford = Matrix3(rows: [
        [0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296],
    ])

    static func gain(_ factor: Double) -> Matrix3 { Matrix3(diagonal: SIMD3(repeating: factor)) }

    /// Moves a colour away from the grey of the same luminance. 0 gives that grey, and 1 changes nothing.
    static func saturation(_ amount: Double) -> Matrix3 {
        Matrix3(rows: identity.columns.map { $0 * amount + luminanceWeights * (1 - amount) })
    }

    /// Turns the colour cube around its grey diagonal. A third of a turn takes red to green.
    static func hueRotation(_ angle: Double) -> Matrix3 {
        let shared = (1 - cos(angle)) / 3
        let skew = sin(angle) / 3.0.squareRoot()
        let same = cos(angle) + shared
        let next = shared + skew
        let previous = shared - skew
        return Matrix3(columns: [[same, next, previous], [previous, same, next], [next, previous, same]])
    }

    /// Makes one white into another. Each is a temperature in kelvins and a tint.
    static func adaptation(from source: SIMD2<Double>, to target: SIMD2<Double>) -> Matrix3 {
        let toCones = bradford * toXYZ
        let gains = (bradford * white(target)) / (bradford * white(source))
        return toCones.inverse * Matrix3(diagonal: gains) * toCones
    }

    /// The CIE XYZ of a white. As in raw converters, a tint of 30 is 0.01 to the green side of the black body's colour.
    private static func white(_ setting: SIMD2<Double>) -> SIMD3<Double> {
        let kelvins = min(max(setting.x, 2000), 25000)
        let along = blackBody(kelvins + 1) - blackBody(kelvins)
        let greenwards = SIMD2(along.y, -along.x) / hypot(along.x, along.y)
        let uv = blackBody(kelvins) + greenwards * min(max(setting.y, -150), 150) / 3000
        return SIMD3(1.5 * uv.x / uv.y, 1, (2 - 0.5 * uv.x - 5 * uv.y) / uv.y)
    }

    /// The colour of a black body in CIE 1960 (u, v), by Krystek's approximation.
    private static func blackBody(_ kelvins: Double) -> SIMD2<Double> {
        func polynomial(_ coefficients: SIMD3<Double>) -> Double {
            (coefficients * SIMD3(1, kelvins, kelvins * kelvins)).sum()
        }
        let u =
            polynomial([0.860_117_757, 1.541_182_54e-4, 1.286_412_12e-7])
            / polynomial([1, 8.424_202_35e-4, 7.081_451_63e-7])
        let v =
            polynomial([0.317_398_726, 4.228_062_45e-5, 4.204_816_91e-8])
            / polynomial([1, -2.897_418_16e-5, 1.614_560_53e-7])
        return SIMD2(u, v)
    }
}
