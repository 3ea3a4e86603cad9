import Foundation

/// An sRGB colour, with components from 0 to 1.
public final class CGColor: Equatable, Sendable {
    public static let white = CGColor(gray: 1, alpha: 1)
    public static let black = CGColor(gray: 0, alpha: 1)
    public static let clear = CGColor(gray: 0, alpha: 0)

    private let rgb: [CGFloat]
    public let alpha: CGFloat

    public init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
        func unit(_ value: CGFloat) -> CGFloat { value.isNaN ? 0 : min(max(value, 0), 1) }
        rgb = [red, green, blue].map(unit)
        self.alpha = unit(alpha)
    }

    public convenience init(srgbRed red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
        self.init(red: red, green: green, blue: blue, alpha: alpha)
    }

    public convenience init(gray: CGFloat, alpha: CGFloat) {
        self.init(red: gray, green: gray, blue: gray, alpha: alpha)
    }

    /// Red, green, blue and alpha.
    public var components: [CGFloat]? { rgb + [alpha] }

    /// The colour as a pixel of a bitmap in this space.
    func sample(in space: CGColorSpace) -> Sample {
        var levels = rgb.map(Float.init)
        if let converter = ColorConverter(from: .rgb, to: space) {
            var pixel = rgb.map { UInt8(($0 * 255).rounded()) } + [255]
            pixel.withUnsafeMutableBytes(converter.convert)
            levels = pixel.map { Float($0) / 255 }
        }
        let opacity = Float(alpha)
        return Sample(red: levels[0] * opacity, green: levels[1] * opacity, blue: levels[2] * opacity, alpha: opacity)
    }

    public static func == (left: CGColor, right: CGColor) -> Bool { left.components == right.components }
}
