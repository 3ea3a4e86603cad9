/// One pixel from 0 to 1, with its colours multiplied by its alpha.
struct Sample {
    var red: Float
    var green: Float
    var blue: Float
    var alpha: Float

    static let clear = Sample(red: 0, green: 0, blue: 0, alpha: 0)

    /// This sample times `weight`, plus `other` times `otherWeight`.
    func mixed(_ weight: Float, with other: Sample, _ otherWeight: Float) -> Sample {
        Sample(
            red: red * weight + other.red * otherWeight, green: green * weight + other.green * otherWeight,
            blue: blue * weight + other.blue * otherWeight, alpha: alpha * weight + other.alpha * otherWeight)
    }
}

/// Where the 8-bit components of a pixel lie in memory.
struct PixelLayout: Equatable {
    let bytes: Int
    private let red: Int
    private let green: Int
    private let blue: Int
    private let alpha: Int?
    private let isPremultiplied: Bool

    static let rgba = PixelLayout(straightAlpha: 3)
    static let rgbx = PixelLayout(straightAlpha: nil)

    var hasAlpha: Bool { alpha != nil }

    private init(straightAlpha: Int?) {
        bytes = 4
        red = 0
        green = 1
        blue = 2
        alpha = straightAlpha
        isPremultiplied = false
    }

    /// Nil for anything but 8-bit grey, 24-bit RGB and the orders of 32-bit RGB.
    init?(bitsPerPixel: Int, space: CGColorSpace, info: CGBitmapInfo) {
        guard let alphaInfo = info.alphaInfo, !info.contains(.floatComponents) else { return nil }
        bytes = bitsPerPixel / 8
        isPremultiplied = alphaInfo == .premultipliedFirst || alphaInfo == .premultipliedLast
        switch (space.model, bitsPerPixel, alphaInfo) {
        case (.monochrome, 8, .none):
            red = 0
            green = 0
            blue = 0
            alpha = nil
        case (.rgb, 24, .none):
            red = 0
            green = 1
            blue = 2
            alpha = nil
        case (.rgb, 32, _) where alphaInfo != .alphaOnly:
            let isFirst = [.premultipliedFirst, .first, .noneSkipFirst].contains(alphaInfo)
            let isReversed = info.intersection(.byteOrderMask) == .byteOrder32Little
            let places = (isFirst ? [1, 2, 3, 0] : [0, 1, 2, 3]).map { isReversed ? 3 - $0 : $0 }
            let isOpaque = [.none, .noneSkipFirst, .noneSkipLast].contains(alphaInfo)
            red = places[0]
            green = places[1]
            blue = places[2]
            alpha = isOpaque ? nil : places[3]
        default: return nil
        }
    }

    func read(_ pixel: UnsafePointer<UInt8>) -> Sample {
        var opacity: Float = 1
        if let alpha { opacity = Float(pixel[alpha]) / 255 }
        let scale = (isPremultiplied ? 1 : opacity) / 255
        return Sample(
            red: Float(pixel[red]) * scale, green: Float(pixel[green]) * scale, blue: Float(pixel[blue]) * scale,
            alpha: opacity)
    }

    func convert(_ source: UnsafePointer<UInt8>, count: Int, to target: Self, at output: UnsafeMutablePointer<UInt8>) {
        for index in 0..<count { target.write(read(source + index * bytes), to: output + index * target.bytes) }
    }

    func write(_ sample: Sample, to pixel: UnsafeMutablePointer<UInt8>) {
        func byte(_ value: Float) -> UInt8 { value >= 1 ? 255 : UInt8(value * 255 + 0.5) }
        guard bytes > 1 else {
            // The weights of Rec. 709, whose primaries sRGB shares.
            pixel[0] = byte(0.2126 * sample.red + 0.7152 * sample.green + 0.0722 * sample.blue)
            return
        }
        let scale = alpha != nil && !isPremultiplied && sample.alpha > 0 ? 1 / sample.alpha : 1
        // The offsets 0 to 3 add up to 6, so this is the one byte that holds no colour.
        if bytes == 4 { pixel[6 - red - green - blue] = alpha == nil ? 255 : byte(sample.alpha) }
        pixel[red] = byte(sample.red * scale)
        pixel[green] = byte(sample.green * scale)
        pixel[blue] = byte(sample.blue * scale)
    }
}
