import Foundation
import PhotosCore
import PhotosImaging

extension PixelBuffer {
    /// A little-endian header, one directory, then the pixels as one strip. Nil beyond TIFF's limit of 4 GB.
    func tiffData() -> Data? {
        guard let length = UInt32(exactly: bytes.count) else { return nil }
        let fields: [(tag: UInt16, value: UInt32?)] = [
            (256, UInt32(size.width)), (257, UInt32(size.height)),
            (258, 8),  // bits a sample
            (259, 1),  // no compression
            (262, 2),  // RGB
            (273, nil),  // where the strip starts
            (277, 4),  // samples a pixel
            (278, UInt32(size.height)), (279, length),
            (338, 2),  // the extra sample is alpha, not premultiplied
        ]
        let stripStart = UInt32(8 + 2 + 12 * fields.count + 4)
        var file = Data("II*\0".utf8)
        func put(_ number: some FixedWidthInteger) { withUnsafeBytes(of: number.littleEndian) { file += $0 } }
        put(UInt32(8))
        put(UInt16(fields.count))
        for (tag, value) in fields {
            let value = value ?? stripStart
            put(tag)
            put(UInt16(value > UInt16.max ? 4 : 3))  // long or short
            put(UInt32(1))
            put(value)
        }
        put(UInt32(0))
        return file + bytes
    }
}
