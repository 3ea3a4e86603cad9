package import CPhotosPixels
import Foundation
import PhotosCore

extension PixelBuffer {
    /// Decodes, in this process, a JPEG that we wrote ourselves: any profile or orientation is ignored, and damage
    /// is an error. Other people's files go to the worker.
    package init(jpeg: Data) throws(ImagingError) {
        let plane = try jpeg.withUnsafeBytes { bytes in
            Result { () throws(ImagingError) in try JPEGReader(bytes).readRGBA() }
        }.get()
        self.init(plane, hasAlpha: false)
    }

    /// Encodes the picture as a JPEG. `quality` runs from 1 to 100. A transparent picture goes on white.
    package func jpegData(quality: Int) throws(ImagingError) -> Data {
        try flattenedOnWhite().withPlane { plane throws(ImagingError) in try encodeJPEG([plane], quality: quality) }
    }
}

/// Encodes one RGBA plane, or three planes of 4:2:0 YCbCr.
package func encodeJPEG(_ planes: [Plane], quality: Int) throws(ImagingError) -> Data {
    var count = 0
    var message = photos_message()
    let bytes = withExtendedLifetime(planes) {
        photos_jpeg_encode(planes.map(\.raw), Int32(planes.count), Int32(min(max(quality, 1), 100)), &count, &message)
    }
    guard let bytes else { throw ImagingError(.invalidRequest, "cannot write a JPEG: \(message.string)") }
    defer { free(bytes) }
    return Data(bytes: bytes, count: count)
}

extension photos_message {
    package var string: String { withUnsafeBytes(of: text) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) } }
}
