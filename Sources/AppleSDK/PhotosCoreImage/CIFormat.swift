import PhotosImaging

/// How the pixels of a bitmap are stored. The raw values are our own.
public struct CIFormat: RawRepresentable, Hashable, Sendable {
    public let rawValue: Int32

    public init(rawValue: Int32) { self.rawValue = rawValue }

    public static let RGBA8 = Self(rawValue: 1)
    public static let BGRA8 = Self(rawValue: 2)
    public static let ARGB8 = Self(rawValue: 3)
    public static let ABGR8 = Self(rawValue: 4)
    /// Integers of 16 bits.
    public static let RGBA16 = Self(rawValue: 5)
    /// Floats of 16 bits, which are not clipped.
    public static let RGBAh = Self(rawValue: 6)
    /// Floats of 32 bits, which are not clipped.
    public static let RGBAf = Self(rawValue: 7)

    private static let layouts: [CIFormat: (order: BitmapFormat.Order, depth: BitmapFormat.Depth)] = [
        .RGBA8: (.rgba, .uint8), .BGRA8: (.bgra, .uint8), .ARGB8: (.argb, .uint8), .ABGR8: (.abgr, .uint8),
        .RGBA16: (.rgba, .uint16), .RGBAh: (.rgba, .float16), .RGBAf: (.rgba, .float32),
    ]

    /// Whether it has more than 8 bits a channel.
    var isDeep: Bool { Self.layouts[self].map { $0.depth != .uint8 } ?? false }

    /// Nil for a raw value that is none of the above.
    func bitmap(alpha: BitmapFormat.Alpha, encoding: ColorEncoding) -> BitmapFormat? {
        Self.layouts[self].map { BitmapFormat(order: $0.order, depth: $0.depth, alpha: alpha, encoding: encoding) }
    }
}
