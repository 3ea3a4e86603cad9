import Foundation
import PhotosPixels

/// An RGB colour space: how stored levels stand for light in linear sRGB.
package struct ColorEncoding: Sendable, Codable, Equatable {
    /// The curve between a level and its light. Negative values mirror positive ones.
    package enum Transfer: Sendable, Codable, Equatable {
        case sRGB, bt709
        case power(Float)

        @inline(__always)
        func light(of level: Float) -> Float {
            let size = abs(level)
            let light: Float =
                switch self {
                case .sRGB: size <= 0.04045 ? size / 12.92 : pow((size + 0.055) / 1.055, 2.4)
                case .bt709: size < 0.081 ? size / 4.5 : pow((size + 0.099) / 1.099, 1 / 0.45)
                case .power(let gamma): pow(size, gamma)
                }
            return level < 0 ? -light : light
        }

        @inline(__always)
        func level(of light: Float) -> Float {
            let size = abs(light)
            let level: Float =
                switch self {
                case .sRGB: size <= 0.003_130_8 ? size * 12.92 : 1.055 * pow(size, 1 / 2.4) - 0.055
                case .bt709: size < 0.018 ? size * 4.5 : 1.099 * pow(size, 0.45) - 0.099
                case .power(let gamma): pow(size, 1 / gamma)
                }
            return light < 0 ? -level : level
        }
    }

    package static let sRGB = ColorEncoding(.sRGB, .sRGB)
    package static let linear = ColorEncoding(.sRGB, .power(1))

    package var transfer: Transfer
    private var primaries: Matrix3

    package init(_ gamut: Gamut, _ transfer: Transfer) {
        primaries = Matrix3(columns: gamut.primaries)
        self.transfer = transfer
    }

    /// A colour of this space in linear sRGB, with its alpha within 0 and 1.
    package func light(of levels: Pixel) -> Pixel {
        toLinearSRGB(levels.mapColors(transfer.light)).withAlpha(levels.w.saturated)
    }

    var toLinearSRGB: RGBAMatrix { RGBAMatrix(primaries) }
    var fromLinearSRGB: RGBAMatrix { RGBAMatrix(primaries.inverse) }
}
