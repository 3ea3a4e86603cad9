/// Turns premultiplied linear light into stored pixels. Integer formats clip what they cannot hold.
package struct BitmapWriter: Sendable {
    private static let tableSteps: Float = 4096

    private let format: BitmapFormat
    private let fromLinearSRGB: RGBAMatrix
    /// Levels by the square root of their light, which gives the dark ones the room that they need.
    private let levels: [Float]

    package init(_ format: BitmapFormat) {
        self.format = format
        fromLinearSRGB = format.encoding.fromLinearSRGB
        levels = (0...Int(Self.tableSteps)).map { step in
            let root = Float(step) / Self.tableSteps
            return format.encoding.transfer.level(of: root * root)
        }
    }

    /// Writes the pixels, and returns whether all of them are opaque.
    package func write(_ pixels: UnsafeBufferPointer<Pixel>, to bytes: UnsafeMutableRawPointer) -> Bool {
        let stride = format.bytesPerPixel
        var isOpaque = true
        for index in pixels.indices {
            let pixel = format.alpha == .opaque ? pixels[index].withAlpha(1) : pixels[index].unpremultiplied
            var stored = encode(fromLinearSRGB(pixel.withAlpha(pixel.w.saturated)))
            // Filters leave rounding errors in alpha, which no integer format could show.
            if stored.w > 0.99999 { stored.w = 1 } else { isOpaque = false }
            if format.alpha == .premultiplied { stored = stored.premultiplied }
            store(format.order.stored(fromRGBA: stored), at: bytes + index * stride)
        }
        return isOpaque
    }

    @inline(__always)
    private func encode(_ light: Pixel) -> Pixel {
        switch format.depth {
        case .uint8: light.mapColors { levels[Int($0.saturated.squareRoot() * Self.tableSteps + 0.5)] }
        case .uint16: light.saturated.mapColors(format.encoding.transfer.level)
        case .float16, .float32: light.mapColors { $0.isNaN ? 0 : format.encoding.transfer.level(of: $0) }
        }
    }

    @inline(__always)
    private func store(_ pixel: Pixel, at bytes: UnsafeMutableRawPointer) {
        switch format.depth {
        case .uint8:
            let scaled = pixel.saturated * 255 + 0.5
            let stored = SIMD4(UInt8(scaled.x), UInt8(scaled.y), UInt8(scaled.z), UInt8(scaled.w))
            bytes.storeBytes(of: stored, as: SIMD4<UInt8>.self)
        case .uint16:
            let scaled = pixel.saturated * 65535 + 0.5
            let stored = SIMD4(UInt16(scaled.x), UInt16(scaled.y), UInt16(scaled.z), UInt16(scaled.w))
            bytes.storeBytes(of: stored, as: SIMD4<UInt16>.self)
        case .float16:
            let stored = SIMD4(Float16(pixel.x), Float16(pixel.y), Float16(pixel.z), Float16(pixel.w))
            bytes.storeBytes(of: stored, as: SIMD4<Float16>.self)
        case .float32:
            bytes.storeBytes(of: pixel, as: Pixel.self)
        }
    }
}
