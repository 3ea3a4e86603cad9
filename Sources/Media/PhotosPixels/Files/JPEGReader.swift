package import CPhotosPixels
import PhotosCore

/// One pass of libjpeg over bytes that must outlive it.
package final class JPEGReader {
    package let header: photos_jpeg_header
    private let reader: OpaquePointer
    private let message: UnsafeMutablePointer<photos_message>

    package init(_ bytes: UnsafeRawBufferPointer) throws(ImagingError) {
        var header = photos_jpeg_header()
        let message = UnsafeMutablePointer<photos_message>.allocate(capacity: 1)
        message.initialize(to: photos_message())
        guard let reader = photos_jpeg_open(bytes.baseAddress, bytes.count, &header, message) else {
            defer { message.deallocate() }
            throw ImagingError(.undecodable, message.pointee.string)
        }
        self.header = header
        self.reader = reader
        self.message = message
        try size.checkLimit()
    }

    deinit {
        photos_jpeg_close(reader)
        message.deallocate()
    }

    package var size: PixelSize { PixelSize(width: Int(header.width), height: Int(header.height)) }

    /// The first sign of damage that decoding went past.
    package var warning: String? { message.pointee.text.0 == 0 ? nil : message.pointee.string }

    private var failure: ImagingError { ImagingError(.undecodable, message.pointee.string) }

    func readRGBA() throws(ImagingError) -> Plane {
        let plane = try Plane(size, channels: PixelBuffer.channelCount)
        guard photos_jpeg_read_rgba(reader, plane.raw), warning == nil else { throw failure }
        return plane
    }

    /// A component as it is stored, and the pixels of the picture that each of its samples stands for.
    package typealias Part = (plane: Plane, step: SIMD2<Double>)

    /// Decodes at `eighths`/8 of the size. Rows from `bottom` on stay undefined.
    package func readPlanes(eighths: Int, bottom: Int, stop: @convention(c) () -> Bool) throws(ImagingError) -> [Part] {
        var components = blankComponents
        guard photos_jpeg_scale(reader, Int32(eighths), &components) else { throw failure }
        let parts = try allocate(components)
        guard photos_jpeg_read_planes(reader, parts.map(\.plane.raw), Int32(clamping: bottom), stop) else {
            throw stop() ? .cancelled : failure
        }
        return parts
    }

    /// Decodes reduced planes like `readPlanes`, but faster, from just the low frequencies. Nil unless the file is a
    /// sound baseline JPEG.
    package func shrinkPlanes(
        eighths: Int, chromaEighths: Int, bottom: Int, threads: Int, stop: @convention(c) () -> Bool
    )
        throws(ImagingError) -> [Part]?
    {
        var components = blankComponents
        guard photos_jpeg_plan_shrink(reader, Int32(eighths), Int32(chromaEighths), &components) else { return nil }
        let parts = try allocate(components)
        return photos_jpeg_shrink(
            reader, components, parts.map(\.plane.raw), Int32(clamping: bottom), Int32(clamping: threads), stop)
            ? parts : nil
    }

    private var blankComponents: [photos_jpeg_component] {
        Array(repeating: photos_jpeg_component(), count: Int(header.components))
    }

    /// Makes a plane for each component, with room for its padding.
    private func allocate(_ components: [photos_jpeg_component]) throws(ImagingError) -> [Part] {
        try components.map { component throws(ImagingError) in
            let size = PixelSize(width: Int(component.width), height: Int(component.height))
            let room = PixelSize(width: Int(component.padded_width), height: Int(component.padded_height))
            return (try Plane(size, room: room), SIMD2(component.step_x, component.step_y))
        }
    }
}
