import Foundation
import PhotosCatalog
import PhotosImaging

// A transparent thumbnail is a JPEG of its colours beside its alpha channel, written as pairs of a count and a
// value. Unlike a PNG, that needs no worker to read.
extension ThumbnailRecord {
    private static let quality = 85
    private static let alphaOffset = 3

    init(_ pixels: PixelBuffer, isDraft: Bool) throws(ImagingError) {
        let colours = try PixelBuffer(size: pixels.size, hasAlpha: false, format: pixels.format, bytes: pixels.bytes)
        self.init(
            jpeg: try colours.jpegData(quality: Self.quality),
            alphaRuns: pixels.hasAlpha ? Self.alphaRuns(in: pixels.bytes) : nil, isDraft: isDraft)
    }

    /// Decodes the JPEG, and restores its transparency from the alpha runs.
    func pixels() throws(ImagingError) -> PixelBuffer {
        let colours = try PixelBuffer(jpeg: jpeg)
        guard let alphaRuns else { return colours }
        var bytes = colours.bytes
        bytes.withUnsafeMutableBytes { bytes in
            var place = Self.alphaOffset
            for run in stride(from: 0, to: alphaRuns.count - 1, by: 2) {
                let end = min(bytes.count, place + Int(alphaRuns[run]) * PixelBuffer.channelCount)
                let alpha = alphaRuns[run + 1]
                while place < end {
                    bytes[place] = alpha
                    place += PixelBuffer.channelCount
                }
            }
        }
        return try PixelBuffer(size: colours.size, hasAlpha: true, format: colours.format, bytes: bytes)
    }

    /// Encodes the pixels' alpha values as pairs of a count and a value. Nil when every pixel is opaque, as in most
    /// screenshots.
    private static func alphaRuns(in bytes: Data) -> [UInt8]? {
        bytes.withUnsafeBytes { bytes in
            var runs = [UInt8]()
            var place = alphaOffset
            var isOpaque = true
            while place < bytes.count {
                let alpha = bytes[place]
                var count: UInt8 = 0
                while place < bytes.count, bytes[place] == alpha, count < .max {
                    count += 1
                    place += PixelBuffer.channelCount
                }
                runs += [count, alpha]
                isOpaque = isOpaque && alpha == .max
            }
            return isOpaque ? nil : runs
        }
    }
}
