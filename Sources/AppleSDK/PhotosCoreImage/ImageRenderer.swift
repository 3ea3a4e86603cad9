import Foundation
import PhotosCore
import PhotosImaging

/// Does the work of a `CIContext`, with calls that throw and can be cancelled.
package struct ImageRenderer: Sendable {
    let workingSpace: CGColorSpace?
    let outputSpace: CGColorSpace
    private let alpha: BitmapFormat.Alpha
    private let ticket: WorkTicket

    package init(options: [CIContextOption: Any] = [:], ticket: WorkTicket? = nil) {
        let working = options[.workingColorSpace]
        workingSpace =
            working is NSNull ? .standard : working as? CGColorSpace ?? CGColorSpace(name: CGColorSpace.linearSRGB)
        outputSpace = options[.outputColorSpace] as? CGColorSpace ?? .standard
        alpha = Double(anyNumber: options[.outputPremultiplied]) == 0 ? .straight : .premultiplied
        let isUrgent = Double(anyNumber: options[.priorityRequestLow]) ?? 0 == 0
        self.ticket = ticket ?? WorkTicket(isUrgent ? .visible : .prefetch)
    }

    /// Only sRGB and Display P3 can have 16 bits.
    func cgImage(of image: CIImage, in rect: CGRect, space: CGColorSpace, isDeep: Bool) throws -> CGImage? {
        if space == .standard || space == .wide || space.model != .rgb {
            return CGImage(try pixelBuffer(of: image, in: rect, like: space, isDeep: isDeep))
        }
        let format = BitmapFormat(alpha: .straight, encoding: space.encoding)
        let result = try pixels(of: image, in: rect, space: space, format: format)
        let alpha: CGImageAlphaInfo = result.isOpaque ? .noneSkipLast : .last
        return CGDataProvider(data: result.bytes).flatMap { provider in
            CGImage(
                width: result.size.width, height: result.size.height, bitsPerComponent: 8, bitsPerPixel: 32,
                bytesPerRow: result.size.width * format.bytesPerPixel, space: space,
                bitmapInfo: CGBitmapInfo(rawValue: alpha.rawValue), provider: provider, decode: nil,
                shouldInterpolate: true, intent: .defaultIntent)
        }
    }

    /// The whole image as a file, with its properties.
    package func file(
        of image: CIImage, as type: UTType, space: CGColorSpace, isDeep: Bool = false,
        options: [CIImageRepresentationOption: Any]
    ) throws -> Data {
        var properties = image.properties
        for (option, value) in options { properties[option.rawValue] = value }
        let pixels = CGImage(try pixelBuffer(of: image, in: image.extent, like: space, isDeep: isDeep))
        guard let data = pixels.encoded(as: type, properties: properties) else {
            throw Self.refusal("\(pixels.size) pixels with its properties do not fit the format \(type.identifier)")
        }
        return data
    }

    func draw(
        _ image: CIImage, in rect: CGRect, format: CIFormat, space: CGColorSpace?, to memory: UnsafeMutableRawPointer,
        bytesPerRow: Int
    ) throws {
        guard let bitmap = format.bitmap(alpha: alpha, encoding: encoding(of: space)) else {
            throw Self.refusal("\(format.rawValue) is not a known format")
        }
        try draw(image, in: rect, space: space, as: BitmapLayout(format: bitmap, bytesPerRow: bytesPerRow), to: memory)
    }

    /// Draws the part of the image inside `rect` at the same place of a buffer.
    package func draw(_ image: CIImage, in rect: CGRect, space: CGColorSpace?, to buffer: CVPixelBuffer) throws {
        let inside = CGRect(buffer.size).overlap(with: rect)
        guard let area = inside.pixelRect, let start = buffer.bytes.baseAddress else { throw Self.emptyArea }
        let format = BitmapFormat(order: buffer.order, alpha: alpha, encoding: encoding(of: space))
        let corner = (buffer.size.height - area.y - area.height) * buffer.bytesPerRow + area.x * format.bytesPerPixel
        let layout = BitmapLayout(format: format, bytesPerRow: buffer.bytesPerRow)
        try draw(image, in: inside, space: space, as: layout, to: start + corner)
        buffer.colorSpace = space ?? workingSpace ?? .standard
    }

    private func draw(
        _ image: CIImage, in rect: CGRect, space: CGColorSpace?, as layout: BitmapLayout,
        to memory: UnsafeMutableRawPointer
    ) throws {
        let rowLength = try Self.area(of: rect).width * layout.format.bytesPerPixel
        guard rowLength <= layout.bytesPerRow else {
            throw Self.refusal("a row takes \(rowLength) bytes, and the bitmap's have \(layout.bytesPerRow)")
        }
        let result = try pixels(of: image, in: rect, space: space, format: layout.format)
        result.bytes.withUnsafeBytes { bytes in
            for row in 0..<result.size.height {
                (memory + row * layout.bytesPerRow).copyMemory(
                    from: bytes.baseAddress! + row * rowLength, byteCount: rowLength)
            }
        }
    }

    /// The pixels in Display P3 if the space is wide, and otherwise in sRGB.
    private func pixelBuffer(of image: CIImage, in rect: CGRect, like space: CGColorSpace, isDeep: Bool) throws
        -> PixelBuffer
    {
        let format = PixelFormat(isWide: space.isWideGamutRGB, depth: isDeep ? .sixteen : .eight)
        let result = try pixels(of: image, in: rect, space: space, format: BitmapFormat(format))
        return try PixelBuffer(size: result.size, hasAlpha: !result.isOpaque, format: format, bytes: result.bytes)
    }

    private func pixels(of image: CIImage, in rect: CGRect, space: CGColorSpace?, format: BitmapFormat) throws
        -> FilterResult
    {
        let node = image.contents.node
        let root = space?.model == .monochrome ? node.applying(.saturation(0)) : node
        let builder = try GraphBuilder(root, workingSpace: encoding(of: nil))
        let request = FilterRequest(graph: builder.graph, area: try Self.area(of: rect), format: format)
        return try WorkerPool.shared.filter(request, inputs: builder.inputs, ticket: ticket)
    }

    /// No space stands for the working space.
    private func encoding(of space: CGColorSpace?) -> ColorEncoding { (space ?? workingSpace)?.encoding ?? .linear }

    private static func area(of rect: CGRect) throws(ImagingError) -> PixelRect {
        guard !rect.isEndless else { throw refusal("its extent is infinite, so crop it first") }
        guard let area = rect.pixelRect else { throw refusal("the rectangle is not a number, or is too far out") }
        guard !area.size.isEmpty else { throw emptyArea }
        return area
    }

    private static let emptyArea = refusal("the area to render is empty")

    private static func refusal(_ reason: String) -> ImagingError {
        ImagingError(.invalidRequest, "cannot render the image: \(reason)")
    }
}
