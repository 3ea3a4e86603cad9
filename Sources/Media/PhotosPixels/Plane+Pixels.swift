internal import CPhotosPixels

// Changes to a plane of red, green, blue and alpha.
extension Plane {
    func premultiply() {
        guard depth == .sixteen else { return photos_premultiply(raw) }
        changePixels(UInt16.self) { pixel in
            let alpha = pixel.w
            pixel = SIMD4(truncatingIfNeeded: (SIMD4<UInt32>(truncatingIfNeeded: pixel) &* UInt32(alpha)) / 65535)
            pixel.w = alpha
        }
    }

    func unpremultiply() {
        guard depth == .sixteen else { return photos_unpremultiply(raw) }
        changePixels(UInt16.self) { pixel in
            let alpha = pixel.w
            guard alpha > 0 else { return }
            let bounded = SIMD4<UInt32>(truncatingIfNeeded: pointwiseMin(pixel, SIMD4(repeating: alpha)))
            pixel = SIMD4(truncatingIfNeeded: bounded &* 65535 / UInt32(alpha))
            pixel.w = alpha
        }
    }

    /// Copies a plane of one channel, and of the same size and depth, into the alpha channel.
    func setAlpha(from mask: Plane) {
        let width = depth.byteCount
        for row in 0..<size.height {
            let alphas = raw.data + row * raw.stride + 3 * width
            let samples = mask.raw.data + row * mask.raw.stride
            for column in 0..<size.width {
                for byte in 0..<width { alphas[4 * width * column + byte] = samples[width * column + byte] }
            }
        }
    }

    /// Sets a pixel from levels between 0 and 1.
    func setPixel(column: Int, row: Int, to levels: SIMD4<Float>) {
        let line = UnsafeMutableRawPointer(raw.data + row * raw.stride)
        let bounded = levels.bounded(by: 1)
        switch depth {
        case .eight:
            line.assumingMemoryBound(to: SIMD4<UInt8>.self)[column] = SIMD4(
                truncatingIfNeeded: (bounded * 255).nearestIntegers)
        case .sixteen:
            line.assumingMemoryBound(to: SIMD4<UInt16>.self)[column] = SIMD4(
                truncatingIfNeeded: (bounded * 65535).nearestIntegers)
        }
    }

    @inline(__always)
    func changePixels<Sample: SIMDScalar>(_: Sample.Type, by change: (inout SIMD4<Sample>) -> Void) {
        for row in 0..<size.height {
            let line = UnsafeMutableRawPointer(raw.data + row * raw.stride).assumingMemoryBound(to: SIMD4<Sample>.self)
            for column in 0..<size.width { change(&line[column]) }
        }
    }
}
