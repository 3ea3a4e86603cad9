internal import CPhotosZlib
import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

/// A picture's properties in the three forms that files hold them in.
struct MetadataBlocks {
    private let exif: [UInt8]?
    private let iptc: [UInt8]?
    private let xmp: [UInt8]?

    init(of page: CGImageDestination.Page) {
        self.init(page.properties, size: page.pixels.size, format: page.pixels.format)
    }

    init(_ properties: ImageProperties, size: PixelSize, format: PixelFormat) {
        exif = properties.exifBlock(for: size, isWide: format.isWide)
        iptc = IPTCField.block(of: properties[kCGImagePropertyIPTCDictionary])
        xmp = IPTCField.packet(of: properties[kCGImagePropertyIPTCDictionary])
    }

    /// Nil when a block is too long for a segment.
    func added(toJPEG file: Data, gainMap: GainMap?) throws(ImagingError) -> Data? {
        let resource = iptc.map { block in
            let nameless: [UInt8] = Array("8BIM".utf8) + [0x04, 0x04, 0, 0]
            return nameless + UInt32(block.count).bigEndianBytes + block + [UInt8](repeating: 0, count: block.count % 2)
        }
        let segments: [(marker: UInt8, label: String, block: [UInt8]?)] = [
            (0xE1, "Exif\0\0", exif), (0xE1, "http://ns.adobe.com/xap/1.0/\0", xmp),
            (0xED, "Photoshop 3.0\0", resource),
        ]
        var inserted: [UInt8] = []
        for case (let marker, let label, let block?) in segments {
            guard let length = UInt16(exactly: 2 + label.utf8.count + block.count) else { return nil }
            inserted += [0xFF, marker] + length.bigEndianBytes + Array(label.utf8) + block
        }
        let startLength = 2
        let described = file.prefix(startLength) + inserted + file.dropFirst(startLength)
        return try gainMap?.attached(toJPEG: described) ?? described
    }

    /// A PNG has no standard place for the IPTC block, so it keeps those properties that XMP has too.
    func added(toPNG file: Data) -> Data {
        let bodies = [
            exif.map { Array("eXIf".utf8) + $0 }, xmp.map { Array("iTXtXML:com.adobe.xmp\0\0\0\0\0".utf8) + $0 },
        ]
        let chunks = bodies.compactMap(\.self).flatMap { body in
            let checksum = UInt32(crc32(0, body, uInt(body.count)))
            return UInt32(clamping: body.count - 4).bigEndianBytes + body + checksum.bigEndianBytes
        }
        // The signature and the header chunk.
        let startLength = 33
        return file.prefix(startLength) + chunks + file.dropFirst(startLength)
    }
}
