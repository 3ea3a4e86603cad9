internal import CPhotosZlib
import Foundation
import PhotosCore

extension PixelBuffer {
    /// Encodes the picture as a PNG marked as sRGB, with an alpha channel only if the picture has one.
    package func pngData() throws(ImagingError) -> Data {
        let bitDepth: UInt8 = 8
        let truecolor: UInt8 = 2
        let truecolorWithAlpha: UInt8 = 6
        let format = [bitDepth, hasAlpha ? truecolorWithAlpha : truecolor, 0, 0, 0]
        var png = Data([0x89] + "PNG\r\n\u{1A}\n".utf8)
        png.appendChunk("IHDR", bigEndian(size.width) + bigEndian(size.height) + format)
        png.appendChunk("sRGB", [0])
        png.appendChunk("IDAT", try deflated(filteredRows()))
        png.appendChunk("IEND", [])
        return png
    }

    /// The rows under PNG's Up filter, which subtracts the row above. It costs almost nothing, and suits both photos
    /// and screenshots.
    private func filteredRows() -> [UInt8] {
        let channels = hasAlpha ? 4 : 3
        let upFilter = UInt8(2)
        let width = size.width
        let stride = bytesPerRow
        let rowLength = 1 + size.width * channels
        return bytes.withUnsafeBytes { (source: UnsafeRawBufferPointer) in
            [UInt8](unsafeUninitializedCapacity: rowLength * size.height) { rows, count in
                for y in 0..<size.height {
                    rows[y * rowLength] = upFilter
                    for x in 0..<width {
                        let from = y * stride + x * Self.bytesPerPixel
                        let to = y * rowLength + 1 + x * channels
                        for channel in 0..<channels {
                            rows[to + channel] = source[from + channel] &- (y > 0 ? source[from + channel - stride] : 0)
                        }
                    }
                }
                count = rowLength * size.height
            }
        }
    }
}

/// Compresses bytes with zlib.
private func deflated(_ bytes: [UInt8]) throws(ImagingError) -> [UInt8] {
    // Higher levels take several times as long to save a few percent.
    let level: Int32 = 3
    var count = compressBound(uLong(bytes.count))
    var output = [UInt8](repeating: 0, count: Int(count))
    guard compress2(&output, &count, bytes, uLong(bytes.count), level) == Z_OK else { throw .outOfMemory }
    output.removeLast(output.count - Int(count))
    return output
}

/// Returns a value as four bytes, the highest first.
private func bigEndian(_ value: some BinaryInteger) -> [UInt8] {
    withUnsafeBytes(of: UInt32(value).bigEndian, Array.init)
}

extension Data {
    fileprivate mutating func appendChunk(_ type: String, _ body: [UInt8]) {
        let checked = Array(type.utf8) + body
        append(contentsOf: bigEndian(body.count))
        append(contentsOf: checked)
        append(contentsOf: bigEndian(crc32(0, checked, uInt(checked.count))))
    }
}
