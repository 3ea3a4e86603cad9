/// Where a pixel keeps its alpha, and whether its colours are already multiplied by it.
public enum CGImageAlphaInfo: UInt32, Sendable {
    case none, premultipliedLast, premultipliedFirst, last, first, noneSkipLast, noneSkipFirst, alphaOnly
}

/// The order of the bytes within a pixel.
public enum CGImageByteOrderInfo: UInt32, Sendable {
    case orderDefault = 0
    case order16Little = 0x1000
    case order32Little = 0x2000
    case order16Big = 0x3000
    case order32Big = 0x4000
}

/// A `CGImageAlphaInfo` and a byte order in one value.
public struct CGBitmapInfo: OptionSet, Sendable {
    public let rawValue: UInt32

    public init(rawValue: UInt32) { self.rawValue = rawValue }

    public static let alphaInfoMask = Self(rawValue: 0x1F)
    public static let floatComponents = Self(rawValue: 0x100)
    public static let byteOrderMask = Self(rawValue: 0x7000)
    public static let byteOrderDefault: Self = []
    public static let byteOrder16Little = Self(rawValue: CGImageByteOrderInfo.order16Little.rawValue)
    public static let byteOrder32Little = Self(rawValue: CGImageByteOrderInfo.order32Little.rawValue)
    public static let byteOrder32Big = Self(rawValue: CGImageByteOrderInfo.order32Big.rawValue)

    var alphaInfo: CGImageAlphaInfo? { CGImageAlphaInfo(rawValue: intersection(.alphaInfoMask).rawValue) }
}
