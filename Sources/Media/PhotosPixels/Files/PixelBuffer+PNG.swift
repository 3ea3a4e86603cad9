internal import CPhotosZlib
import Foundation
import PhotosCore

extension PixelBuffer {
    /// Encodes the picture as a PNG of its own gamut and depth, with an alpha channel only if the picture has one.
    package func pngData() throws(ImagingError) -> Data {
        let truecolor: UInt8 = 2
        let truecolorWithAlpha: UInt8 = 6
        let layout = [UInt8(format.depth.rawValue), hasAlpha ? truecolorWithAlpha : truecolor, 0, 0, 0]
        var png = Data([0x89] + "PNG\r\n\u{1A}\n".utf8)
        png.appendChunk("IHDR", bigEndian(size.width) + bigEndian(size.height) + layout)
        if format.isWide {
            png.appendChunk("iCCP", try "Display P3\0\0".utf8 + deflated(DisplayP3Profile.bytes))
        } else {
            png.appendChunk("sRGB", [0])
        }
        png.appendChunk("IDAT", try deflatedRows())
        png.appendChunk("IEND", [])
        return png
    }

    /// Compresses the rows under PNG's Up filter, which subtracts the row above. It costs almost nothing, and suits
    /// both photos and screenshots.
    private func deflatedRows() throws(ImagingError) -> [UInt8] {
        let sampleLength = format.depth.byteCount
        let storedLength = (hasAlpha ? 4 : 3) * sampleLength
        let pixelLength = Self.channelCount * sampleLength
        // PNG has the high byte of a sample first, and the processor has it last.
        let byteSwap = sampleLength - 1
        let upFilter = UInt8(2)
        let width = size.width
        let stride = bytesPerRow
        let rowLength = 1 + width * storedLength
        let rows = bytes.withUnsafeBytes { (source: UnsafeRawBufferPointer) in
            [UInt8](unsafeUninitializedCapacity: rowLength * size.height) { rows, count in
                for y in 0..<size.height {
                    rows[y * rowLength] = upFilter
                    for x in 0..<width {
                        let to = y * rowLength + 1 + x * storedLength
                        for byte in 0..<storedLength {
                            let from = y * stride + x * pixelLength + (byte ^ byteSwap)
                            rows[to + byte] = source[from] &- (y > 0 ? source[from - stride] : 0)
                        }
                    }
                }
                count = rowLength * size.height
            }
        }
        return try deflated(rows)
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
