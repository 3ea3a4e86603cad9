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
        (self.header, self.reader, self.message) = (header, reader, message)
        guard size.isRenderable else { throw ImagingError(.undecodable, "a picture of \(size) pixels is too large") }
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
        let plane = try Plane(size, channels: PixelBuffer.bytesPerPixel)
        guard photos_jpeg_read_rgba(reader, plane.raw), warning == nil else { throw failure }
        return plane
    }

    /// Decodes each component as it is stored, at `eighths`/8 of its size. Rows from `bottom` on stay undefined.
    package func readPlanes(eighths: Int, bottom: Int, stop: @convention(c) () -> Bool) throws(ImagingError)
        -> [(plane: Plane, step: SIMD2<Double>)]
    {
        var components = [photos_jpeg_component](repeating: photos_jpeg_component(), count: Int(header.components))
        guard photos_jpeg_scale(reader, Int32(eighths), &components) else { throw failure }
        let planes = try components.map { component throws(ImagingError) in
            try Plane(
                PixelSize(width: Int(component.width), height: Int(component.height)),
                room: PixelSize(width: Int(component.padded_width), height: Int(component.padded_height)))
        }
        guard photos_jpeg_read_planes(reader, planes.map(\.raw), Int32(clamping: bottom), stop) else {
            throw stop() ? .cancelled : failure
        }
        return zip(planes, components).map { ($0, SIMD2($1.step_x, $1.step_y)) }
    }
}
