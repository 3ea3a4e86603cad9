import Foundation
import PhotosCore
import PhotosImaging

extension CGImage {
    /// Shares the buffer's memory. With a gain map, the image is HDR.
    package convenience init(_ pixels: PixelBuffer) {
        self.init(pixels, space: CGColorSpace(pixels.format, isHDR: pixels.gainMap != nil), isOrigin: true)
    }

    private convenience init(_ pixels: PixelBuffer, space: CGColorSpace, isOrigin: Bool) {
        var info = CGBitmapInfo(rawValue: (pixels.hasAlpha ? CGImageAlphaInfo.last : .noneSkipLast).rawValue)
        if pixels.isDeep { info.insert(.byteOrder16Little) }
        if pixels.gainMap != nil { info.insert(.floatComponents) }
        self.init(
            width: pixels.size.width, height: pixels.size.height,
            bytesPerRow: pixels.size.width * PixelBuffer.channelCount * (pixels.isDeep ? 2 : 1), bitmapInfo: info,
            space: space, layout: pixels.hasAlpha ? .rgba : .rgbx, bytes: pixels.bytes, origin: isOrigin ? pixels : nil)
    }

    package var size: PixelSize { PixelSize(width: width, height: height) }
    package var hasAlpha: Bool { layout.hasAlpha }

    /// The pixels as RGBA, with as much of their colour as the range admits. It costs nothing for a decoded picture
    /// that is within the range, while one that a client made is converted.
    package func pixelBuffer(_ range: ColorRange = .standard) throws(ImagingError) -> PixelBuffer {
        if let origin { return try origin.limited(to: range) }
        let format = range.format(for: PixelFormat(isWide: rgbSpace.isWideGamutRGB, depth: .eight))
        return try rgbaPixels(convertedBy: converter(to: CGColorSpace(format, isHDR: false)), format: format)
    }

    /// The same picture in 8 bits, with the levels that its colours have in another space.
    func converted(to space: CGColorSpace) -> CGImage? {
        if let origin, origin.isDeep { return (try? origin.limited(to: .wide)).map(CGImage.init)?.converted(to: space) }
        guard let converter = converter(to: space) else { return self }
        return (try? rgbaPixels(convertedBy: converter)).map {
            CGImage($0, space: space.model == .rgb ? space : .rgb, isOrigin: false)
        }
    }

    /// Filtered down on each side that is longer than `target`'s, so that drawing it does not alias.
    func reduced(toward target: PixelSize) -> CGImage {
        let smaller = PixelSize(width: min(width, target.width), height: min(height, target.height))
        guard smaller != size else { return self }
        if let origin { return (try? origin.resized(to: smaller)).map(CGImage.init) ?? self }
        guard let pixels = try? rgbaPixels(convertedBy: nil).resized(to: smaller) else { return self }
        return CGImage(pixels, space: rgbSpace, isOrigin: false)
    }

    private var rgbSpace: CGColorSpace { colorSpace.flatMap { $0.model == .rgb ? $0 : nil } ?? .rgb }

    private func converter(to space: CGColorSpace) -> ColorConverter? { ColorConverter(from: rgbSpace, to: space) }

    /// Copies the 8-bit pixels into the order red, green, blue and alpha.
    private func rgbaPixels(convertedBy converter: ColorConverter?, format: PixelFormat = .standard)
        throws(ImagingError) -> PixelBuffer
    {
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
        return try PixelBuffer(size: size, hasAlpha: layout.hasAlpha, format: format, bytes: bytes)
    }
}

extension PixelBuffer {
    /// Whether a `CGImage` of it has 16 bits for each component, as whole numbers or as floats.
    var isDeep: Bool { format.depth == .sixteen || gainMap != nil }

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
