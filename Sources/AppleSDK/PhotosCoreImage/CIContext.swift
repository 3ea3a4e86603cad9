import Foundation
import PhotosCore
import PhotosImaging

/// Turns a `CIImage` into pixels or into a file. It costs nothing to make, and any thread may use it.
///
/// Each call blocks while a worker process computes the image. One that cannot throw says on standard error why it
/// failed.
open class CIContext: NSObject, @unchecked Sendable {
    private let renderer: ImageRenderer

    public override init() { renderer = ImageRenderer(options: [:]) }

    public init(options: [CIContextOption: Any]?) { renderer = ImageRenderer(options: options ?? [:]) }

    /// The space that filters work in.
    open var workingColorSpace: CGColorSpace? { renderer.workingSpace }

    /// The part of an image inside `rect`, which counts from the bottom left.
    open func createCGImage(_ image: CIImage, from rect: CGRect) -> CGImage? {
        createCGImage(image, from: rect, format: .RGBA8, colorSpace: nil)
    }

    /// The same in a colour space. The pixels are RGBA and not premultiplied. A deep format gives 16-bit integers.
    open func createCGImage(_ image: CIImage, from rect: CGRect, format: CIFormat, colorSpace: CGColorSpace?)
        -> CGImage?
    {
        let space = colorSpace ?? renderer.outputSpace
        if let original = image.cgImage, rect == image.extent, original.colorSpace == space, !format.isDeep {
            return original
        }
        return reportingFailure { try renderer.cgImage(of: image, in: rect, space: space, isDeep: format.isDeep) }
            ?? nil
    }

    /// The same, computed at once whatever `deferred` says.
    open func createCGImage(
        _ image: CIImage, from rect: CGRect, format: CIFormat, colorSpace: CGColorSpace?, deferred: Bool
    ) -> CGImage? {
        createCGImage(image, from: rect, format: format, colorSpace: colorSpace)
    }

    /// Writes the pixels inside `bounds` to memory, in rows from the top. Without a colour space they are the values
    /// that the filters work on. The memory is left alone after a failure.
    open func render(
        _ image: CIImage, toBitmap data: UnsafeMutableRawPointer, rowBytes: Int, bounds: CGRect, format: CIFormat,
        colorSpace: CGColorSpace?
    ) {
        reportingFailure {
            try renderer.draw(image, in: bounds, format: format, space: colorSpace, to: data, bytesPerRow: rowBytes)
        }
    }

    /// Fills a pixel buffer with the part of the image that starts at the origin.
    open func render(_ image: CIImage, to buffer: CVPixelBuffer) {
        render(image, to: buffer, bounds: CGRect(buffer.size), colorSpace: renderer.outputSpace)
    }

    /// Writes the pixels inside `bounds` to the same place of a pixel buffer, counted from its bottom left.
    open func render(_ image: CIImage, to buffer: CVPixelBuffer, bounds: CGRect, colorSpace: CGColorSpace?) {
        reportingFailure { try renderer.draw(image, in: bounds, space: colorSpace, to: buffer) }
    }

    /// The image as a JPEG, with its properties. It is on white where it is transparent.
    open func jpegRepresentation(
        of image: CIImage, colorSpace: CGColorSpace, options: [CIImageRepresentationOption: Any] = [:]
    ) -> Data? {
        reportingFailure { try renderer.file(of: image, as: .jpeg, space: colorSpace, options: options) }
    }

    /// The image as a PNG, with its properties.
    open func pngRepresentation(
        of image: CIImage, format: CIFormat, colorSpace: CGColorSpace, options: [CIImageRepresentationOption: Any] = [:]
    ) -> Data? {
        reportingFailure {
            try renderer.file(of: image, as: .png, space: colorSpace, isDeep: format.isDeep, options: options)
        }
    }

    /// Writes the image as a JPEG, with its properties. The file appears only when it is whole.
    open func writeJPEGRepresentation(
        of image: CIImage, to url: URL, colorSpace: CGColorSpace, options: [CIImageRepresentationOption: Any] = [:]
    ) throws {
        try write(to: url) { try renderer.file(of: image, as: .jpeg, space: colorSpace, options: options) }
    }

    /// Writes the image as a PNG, with its properties. The file appears only when it is whole.
    open func writePNGRepresentation(
        of image: CIImage, to url: URL, format: CIFormat, colorSpace: CGColorSpace,
        options: [CIImageRepresentationOption: Any] = [:]
    ) throws {
        try write(to: url) {
            try renderer.file(of: image, as: .png, space: colorSpace, isDeep: format.isDeep, options: options)
        }
    }

    private func write(to url: URL, _ encode: () throws -> Data) throws {
        let data: Data
        do { data = try encode() } catch {
            let reason = "cannot write \(url.path): \(error)"
            throw CocoaError(
                .fileWriteUnknown, userInfo: [NSFilePathErrorKey: url.path, NSLocalizedDescriptionKey: reason])
        }
        try data.write(to: url, options: .atomic)
    }

    /// Core Image logs the failures that its calls cannot return, and so do we.
    private func reportingFailure<Value>(_ body: () throws -> Value) -> Value? {
        do { return try body() } catch {
            try? FileHandle.standardError.write(contentsOf: Data("CIContext: \(error)\n".utf8))
            return nil
        }
    }
}
