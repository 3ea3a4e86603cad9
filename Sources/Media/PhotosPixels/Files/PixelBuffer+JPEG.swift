package import CPhotosPixels
import Foundation
import PhotosCore

extension PixelBuffer {
    /// A profile may take several segments, so each says which of how many it is.
    private static let profileLabel = "ICC_PROFILE\0\u{1}\u{1}"

    /// Decodes, in this process, the main picture of a JPEG that we wrote ourselves. Any orientation is ignored, and
    /// damage is an error. Other people's files go to the worker.
    package init(jpeg: Data) throws(ImagingError) {
        let plane = try jpeg.withUnsafeBytes { bytes in
            Result { () throws(ImagingError) in try JPEGReader(bytes).readRGBA() }
        }.get()
        self.init(plane, hasAlpha: false, isWide: Self.isWide(jpeg: jpeg))
    }

    /// Whether a JPEG that we wrote is in Display P3, which is the only profile that we embed.
    package static func isWide(jpeg: Data) -> Bool { JPEGSegments(jpeg).has(profileLabel) }

    /// Encodes the picture as a JPEG, with its profile and its gain map. `quality` runs from 1 to 100. A transparent
    /// picture goes on white.
    package func jpegData(quality: Int) throws(ImagingError) -> Data {
        var file = try converted(to: format.eightBit).flattenedOnWhite().plainJPEG(quality: quality)
        if format.isWide {
            var segments = JPEGSegments(file)
            try segments.add(.app2, label: Self.profileLabel, DisplayP3Profile.bytes)
            file = segments.file
        }
        return try gainMap?.attached(toJPEG: file) ?? file
    }

    /// Encodes 8-bit levels as they are, with no metadata.
    func plainJPEG(quality: Int, isGrey: Bool = false) throws(ImagingError) -> Data {
        try encodeJPEG([plane], quality: quality, isGrey: isGrey)
    }
}

/// Encodes one RGBA plane, or three planes of 4:2:0 YCbCr.
package func encodeJPEG(_ planes: [Plane], quality: Int, isGrey: Bool = false) throws(ImagingError) -> Data {
    var count = 0
    var message = photos_message()
    let bytes = withExtendedLifetime(planes) {
        photos_jpeg_encode(
            planes.map(\.raw), Int32(planes.count), Int32(min(max(quality, 1), 100)), isGrey, &count, &message)
    }
    guard let bytes else { throw ImagingError(.invalidRequest, "cannot write a JPEG: \(message.string)") }
    defer { free(bytes) }
    return Data(bytes: bytes, count: count)
}

extension photos_message {
    package var string: String { withUnsafeBytes(of: text) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) } }
}
