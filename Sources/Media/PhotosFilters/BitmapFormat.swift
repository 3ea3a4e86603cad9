import PhotosPixels

/// How one pixel is stored.
package struct BitmapFormat: Sendable, Codable, Equatable {
    package enum Order: Sendable, Codable {
        case rgba, bgra, argb, abgr
    }

    /// Values of several bytes are in the machine's own byte order.
    package enum Depth: Sendable, Codable {
        case uint8, uint16, float16, float32
    }

    package enum Alpha: Sendable, Codable {
        /// The stored levels, and not the light that they stand for, are multiplied by alpha.
        case premultiplied
        case straight
        /// Alpha is ignored when it is read. A picture that is written goes on black.
        case opaque
    }

    package var order: Order
    package var depth: Depth
    package var alpha: Alpha
    package var encoding: ColorEncoding

    package init(order: Order = .rgba, depth: Depth = .uint8, alpha: Alpha, encoding: ColorEncoding) {
        self.order = order
        self.depth = depth
        self.alpha = alpha
        self.encoding = encoding
    }

    /// That of a `PixelBuffer`.
    package init(_ format: PixelFormat) {
        self.init(
            depth: format.depth == .eight ? .uint8 : .uint16, alpha: .straight,
            encoding: ColorEncoding(format.gamut, .sRGB))
    }

    package var bytesPerPixel: Int {
        switch depth {
        case .uint8: 4
        case .uint16, .float16: 8
        case .float32: 16
        }
    }
}

extension BitmapFormat.Order {
    @inline(__always)
    func stored(fromRGBA pixel: Pixel) -> Pixel {
        switch self {
        case .rgba: pixel
        case .bgra: Pixel(pixel.z, pixel.y, pixel.x, pixel.w)
        case .argb: Pixel(pixel.w, pixel.x, pixel.y, pixel.z)
        case .abgr: Pixel(pixel.w, pixel.z, pixel.y, pixel.x)
        }
    }

    /// Every order but ARGB is its own inverse.
    @inline(__always)
    func rgba(fromStored pixel: Pixel) -> Pixel {
        self == .argb ? Pixel(pixel.y, pixel.z, pixel.w, pixel.x) : stored(fromRGBA: pixel)
    }
}
