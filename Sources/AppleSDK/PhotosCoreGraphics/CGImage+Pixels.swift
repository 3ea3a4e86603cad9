import Foundation
import PhotosCore
import PhotosImaging

extension CGImage {
    private static func info(hasAlpha: Bool) -> CGBitmapInfo {
        CGBitmapInfo(rawValue: (hasAlpha ? CGImageAlphaInfo.last : .noneSkipLast).rawValue)
    }

    /// Shares the buffer's memory.
    package convenience init(_ pixels: PixelBuffer) { self.init(pixels, space: .rgb) }

    private convenience init(_ pixels: PixelBuffer, space: CGColorSpace) {
        self.init(
            width: pixels.size.width, height: pixels.size.height, bytesPerRow: pixels.bytesPerRow,
            bitmapInfo: Self.info(hasAlpha: pixels.hasAlpha), space: space, layout: pixels.hasAlpha ? .rgba : .rgbx,
            bytes: pixels.bytes, origin: space == .rgb ? pixels : nil)
    }

    package var size: PixelSize { PixelSize(width: width, height: height) }
    package var hasAlpha: Bool { layout.hasAlpha }

    /// The pixels as RGBA in sRGB. It costs nothing for a decoded picture, while one that a client made is converted.
    package func pixelBuffer() throws(ImagingError) -> PixelBuffer { try rgbaPixels(convertedBy: converter(to: .rgb)) }

    /// The same picture with the levels that its colours have in another space.
    func converted(to space: CGColorSpace) -> CGImage {
        guard let converter = converter(to: space), let pixels = try? rgbaPixels(convertedBy: converter) else {
            return self
        }
        return CGImage(pixels, space: space.model == .rgb ? space : .rgb)
    }

    private var rgbSpace: CGColorSpace { colorSpace.flatMap { $0.model == .rgb ? $0 : nil } ?? .rgb }

    private func converter(to space: CGColorSpace) -> ColorConverter? { ColorConverter(from: rgbSpace, to: space) }

    private func rgbaPixels(convertedBy converter: ColorConverter?) throws(ImagingError) -> PixelBuffer {
        if let origin, converter == nil { return origin }
        let target: PixelLayout = layout.hasAlpha ? .rgba : .rgbx
        var bytes = Data(count: width * height * target.bytes)
        bytes.withUnsafeMutableBytes { output in
            provider.bytes.withUnsafeBytes { input in
                guard let source = input.bindMemory(to: UInt8.self).baseAddress,
                    let destination = output.bindMemory(to: UInt8.self).baseAddress
                else { return }
                for row in 0..<height {
                    layout.convert(
                        source + row * bytesPerRow, count: width, to: target,
                        at: destination + row * width * target.bytes)
                }
            }
            converter?.convert(output)
        }
        return try PixelBuffer(size: size, hasAlpha: layout.hasAlpha, bytes: bytes)
    }

    /// Filtered down on each side that is longer than `target`'s, so that drawing it does not alias.
    func reduced(toward target: PixelSize) -> CGImage {
        let smaller = PixelSize(width: min(width, target.width), height: min(height, target.height))
        guard smaller != size, let pixels = try? rgbaPixels(convertedBy: nil).resized(to: smaller) else { return self }
        return CGImage(pixels, space: rgbSpace)
    }
}

extension PixelBuffer {
    /// Apple's quality of 0 to 1 on libjpeg's scale.
    package static func jpegQuality(fraction: Double) -> Int {
        fraction > 0 ? Int((min(fraction, 1) * 100).rounded()) : 1
    }
}

extension PixelSize {
    /// Nil unless a picture can have that size.
    package init?(rounding size: CGSize) {
        guard let width = Int(exactly: size.width.rounded()), let height = Int(exactly: size.height.rounded()) else {
            return nil
        }
        self.init(width: width, height: height)
        guard isRenderable else { return nil }
    }
}
