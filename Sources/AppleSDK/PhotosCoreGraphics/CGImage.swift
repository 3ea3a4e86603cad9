import Foundation
import PhotosImaging

/// Pixels in memory, which never change.
///
/// A decoded picture has four components: red, green, blue, then alpha or one to skip. They are 8-bit sRGB unless the
/// request preferred HDR. It may then be Display P3, have 16 bits, or be linear light in 16-bit floats.
public final class CGImage: Hashable, Sendable, CustomStringConvertible {
    public let width: Int
    public let height: Int
    public let bytesPerRow: Int
    public let bitmapInfo: CGBitmapInfo
    public let colorSpace: CGColorSpace?
    let provider: CGDataProvider
    let layout: PixelLayout
    /// The same memory, when the image was decoded and not made by a client. For an HDR image it is the standard
    /// picture with its gain map, and the floats are made only when a client asks for them.
    let origin: PixelBuffer?

    init(
        width: Int, height: Int, bytesPerRow: Int, bitmapInfo: CGBitmapInfo, space: CGColorSpace?, layout: PixelLayout,
        bytes: Data, origin: PixelBuffer? = nil
    ) {
        self.origin = origin
        self.width = width
        self.height = height
        self.bytesPerRow = bytesPerRow
        self.bitmapInfo = bitmapInfo
        colorSpace = space
        self.layout = layout
        provider = CGDataProvider(bytes: bytes)
    }

    /// Nil unless the pixels are 8-bit grey or RGB, `decode` is nil and the provider holds them all.
    public convenience init?(
        width: Int, height: Int, bitsPerComponent: Int, bitsPerPixel: Int, bytesPerRow: Int, space: CGColorSpace,
        bitmapInfo: CGBitmapInfo, provider: CGDataProvider, decode: UnsafePointer<CGFloat>?, shouldInterpolate: Bool,
        intent: CGColorRenderingIntent
    ) {
        guard bitsPerComponent == 8, decode == nil, width > 0, height > 0,
            let layout = PixelLayout(bitsPerPixel: bitsPerPixel, space: space, info: bitmapInfo),
            bytesPerRow / layout.bytes >= width, provider.bytes.count / bytesPerRow >= height
        else { return nil }
        self.init(
            width: width, height: height, bytesPerRow: bytesPerRow, bitmapInfo: bitmapInfo, space: space,
            layout: layout, bytes: provider.bytes)
    }

    public var bitsPerComponent: Int { origin?.isDeep == true ? 16 : 8 }
    public var bitsPerPixel: Int { layout.bytes * bitsPerComponent }
    /// How many times brighter than white the picture may be. It is 1 unless the image is HDR.
    public var contentHeadroom: Float { origin?.gainMap?.headroom ?? 1 }
    public var alphaInfo: CGImageAlphaInfo { bitmapInfo.alphaInfo ?? .none }
    public var description: String { "<CGImage \(width)x\(height)>" }

    public var dataProvider: CGDataProvider? {
        guard let origin, origin.gainMap != nil else { return provider }
        return (try? origin.hdrSamples()).map(CGDataProvider.init(bytes:))
    }

    public var byteOrderInfo: CGImageByteOrderInfo {
        CGImageByteOrderInfo(rawValue: bitmapInfo.intersection(.byteOrderMask).rawValue) ?? .orderDefault
    }

    /// Returns this image, which never changes.
    public func copy() -> CGImage? { self }

    /// The whole pixels that `rect` touches, counted from the top left. Nil when it touches none.
    public func cropping(to rect: CGRect) -> CGImage? {
        guard let area = PixelArea(touchedBy: rect, width: width, height: height) else { return nil }
        let part = PixelRect(
            x: area.columns.lowerBound, y: area.rows.lowerBound, width: area.columns.count, height: area.rows.count)
        if let origin { return (try? origin.cropped(to: part)).map(CGImage.init) }
        let rowLength = area.columns.count * layout.bytes
        var bytes = Data(capacity: rowLength * area.rows.count)
        for row in area.rows {
            let start = provider.bytes.startIndex + row * bytesPerRow + area.columns.lowerBound * layout.bytes
            bytes.append(provider.bytes[start..<start + rowLength])
        }
        return CGImage(
            width: area.columns.count, height: area.rows.count, bytesPerRow: rowLength, bitmapInfo: bitmapInfo,
            space: colorSpace, layout: layout, bytes: bytes)
    }

    public static func == (left: CGImage, right: CGImage) -> Bool { left === right }
    public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
