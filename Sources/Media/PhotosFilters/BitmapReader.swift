/// Turns stored pixels into premultiplied linear light.
package struct BitmapReader: Sendable {
    private let format: BitmapFormat
    private let toLinearSRGB: RGBAMatrix
    /// The light of each 8-bit level.
    private let lights: [Float]

    package init(_ format: BitmapFormat) {
        self.format = format
        toLinearSRGB = format.encoding.toLinearSRGB
        lights = (0...255).map { format.encoding.transfer.light(of: Float($0) / 255) }
    }

    /// Reads as many pixels as `output` has room for.
    package func read(from bytes: UnsafeRawPointer, into output: UnsafeMutableBufferPointer<Pixel>) {
        let stride = format.bytesPerPixel
        for index in output.indices {
            var levels = format.order.rgba(fromStored: load(from: bytes + index * stride))
            if format.alpha == .opaque { levels.w = 1 }
            if format.alpha == .premultiplied, levels.w != 1 { levels = levels.unpremultiplied }
            let light =
                format.depth == .uint8
                ? levels.mapColors { lights[Int($0.saturated * 255 + 0.5)] }
                : levels.mapColors(format.encoding.transfer.light)
            output[index] = toLinearSRGB(light).premultiplied
        }
    }

    @inline(__always)
    private func load(from bytes: UnsafeRawPointer) -> Pixel {
        switch format.depth {
        case .uint8:
            let stored = bytes.loadUnaligned(as: SIMD4<UInt8>.self)
            return Pixel(Float(stored.x), Float(stored.y), Float(stored.z), Float(stored.w)) / 255
        case .uint16:
            let stored = bytes.loadUnaligned(as: SIMD4<UInt16>.self)
            return Pixel(Float(stored.x), Float(stored.y), Float(stored.z), Float(stored.w)) / 65535
        case .float16:
            let stored = bytes.loadUnaligned(as: SIMD4<Float16>.self)
            return Pixel(Float(stored.x), Float(stored.y), Float(stored.z), Float(stored.w))
        case .float32:
            return bytes.loadUnaligned(as: Pixel.self)
        }
    }
}

/// Multiplies the colour of each pixel by its alpha.
package func premultiply(_ pixels: UnsafeMutableBufferPointer<Pixel>) {
    for index in pixels.indices { pixels[index] = pixels[index].premultiplied }
}
