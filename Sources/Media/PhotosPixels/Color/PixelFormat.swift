/// How many bits a sample has.
package enum SampleDepth: Int, Sendable, Codable {
    case eight = 8
    case sixteen = 16

    package var byteCount: Int { rawValue / 8 }
}

/// What the samples of a ``PixelBuffer`` mean. Their curve is always that of sRGB, which Display P3 shares.
package struct PixelFormat: Hashable, Sendable, Codable {
    /// Whether the primaries are those of Display P3, and not of sRGB.
    package var isWide: Bool
    package var depth: SampleDepth

    /// 8-bit sRGB.
    package static let standard = PixelFormat(isWide: false, depth: .eight)

    package init(isWide: Bool, depth: SampleDepth) {
        self.isWide = isWide
        self.depth = depth
    }

    package var gamut: Gamut { isWide ? .displayP3 : .sRGB }

    /// The same gamut in 8 bits.
    package var eightBit: PixelFormat { PixelFormat(isWide: isWide, depth: .eight) }
}

/// How much of a picture's colour is wanted. No picture is given more than its source has.
package enum ColorRange: Int, CaseIterable, Sendable, Codable {
    /// 8-bit sRGB.
    case standard
    /// Display P3, in 8 bits.
    case wide
    /// Display P3, in 16 bits.
    case deep
    /// The same, with a gain map.
    case hdr

    /// Returns as much of a source's format as this range admits.
    package func format(for source: PixelFormat) -> PixelFormat {
        switch self {
        case .standard: .standard
        case .wide: source.eightBit
        case .deep, .hdr: source
        }
    }
}
