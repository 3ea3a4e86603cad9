import PhotosCore

/// The segments of a JPEG file that come before its pixels.
package struct JPEGFile: Sendable {
    /// As stored, before the orientation is applied.
    package private(set) var size = PixelSize.zero
    /// The bits in a sample, and the number of colour components.
    private(set) var samples = (depth: 8, components: 3)
    private(set) var isProgressive = false
    /// From Adobe's marker: 0 is RGB or CMYK, 1 YCbCr and 2 YCCK. With the marker, CMYK values are inverted.
    package private(set) var adobeTransform: Int?
    package private(set) var exif: Exif?
    package private(set) var xmp: ByteSource?
    /// Where the compressed pixels start. Nil when the file ends before them.
    package private(set) var scanOffset: Int?

    private let source: ByteSource
    private(set) var photoshopResources: [ByteSource] = []
    /// The metadata of ISO 21496-1. In the JPEG of a gain map it describes the map.
    private(set) var isoGainMetadata: ByteSource?
    /// The text that cameras wrote before there was EXIF.
    private var pictureInfo: ByteSource?
    private var profileParts: [Int: ByteSource] = [:]
    private var pictureIndex: TIFFFile?

    private static let mostSegments = 4096

    /// Throws only if this is no JPEG. Damage further on leaves ``size`` empty or ``scanOffset`` nil.
    package init(_ source: ByteSource) throws {
        guard source.has("\u{FF}\u{D8}") else { throw FormatError("the JPEG header is missing") }
        self.source = source
        var offset = 2
        for _ in 0..<Self.mostSegments {
            guard let (marker, range) = try? segment(from: offset), let payload = try? source.slice(range) else {
                break
            }
            offset = range.upperBound
            if marker == Marker.startOfScan {
                scanOffset = offset
                break
            }
            try? read(marker, payload)
        }
    }

    package var isGrey: Bool { samples.components == 1 }
    package var orientation: Orientation { exif?.orientation ?? .up }

    /// The ICC profile, joined from its segments.
    package var iccProfile: [UInt8]? {
        let parts = try? profileParts.sorted { $0.key < $1.key }.flatMap { try $0.value.bytes(upTo: $0.value.count) }
        return parts?.isEmpty == false ? parts : nil
    }

    /// Whether EXIF says Adobe RGB. An ICC profile, if there is one, counts for more.
    package var isAdobeRGB: Bool { exif?.isAdobeRGB ?? false }

    /// The ranges in the file of the large previews that cameras append. Gain maps and depth maps are left out.
    package var previewRanges: [Range<Int>] {
        let largeThumbnails = 0x01_0001...0x01_0005
        return furtherPictures.filter { largeThumbnails.contains($0.kind) }.map(\.picture.rangeInFile)
    }

    /// The JPEGs that follow this one in a multi-picture file, each with the number for its kind.
    var furtherPictures: [(kind: Int, picture: ByteSource)] {
        guard let index = pictureIndex, let table = try? index.firstDirectory()[.pictureEntries] else { return [] }
        var reader = ByteReader(table.bytes, order: index.order)
        var pictures = [(kind: Int, picture: ByteSource)]()
        while let kind = try? reader.u32(), let length = try? reader.u32(), let offset = try? reader.u32(),
            (try? reader.skip(4)) != nil
        {
            let start = index.source.origin - source.origin + offset
            guard offset > 0, source.has("\u{FF}\u{D8}", at: start),
                let picture = try? source.slice(at: start, count: length)
            else { continue }
            pictures.append((kind & 0xFF_FFFF, picture))
        }
        return pictures
    }

    /// Whether the end marker is missing. Motion photos and gain maps put more data after it.
    package var isTruncated: Bool {
        guard let scanOffset else { return true }
        if source.has("\u{FF}\u{D9}", at: source.count - 2) { return false }
        let step = 1 << 18
        return !stride(from: scanOffset, to: source.count, by: step).contains {
            (try? source.bytes(at: $0, upTo: step + 1))?.offset(of: [0xFF, 0xD9]) != nil
        }
    }

    /// The `TimeDate` line counts seconds since 1970 on the camera's own clock.
    var pictureInfoDate: StatedDate? {
        let label = Array("TimeDate=".utf8)
        guard let text = pictureInfo?.contents, let start = text.offset(of: label) else { return nil }
        let digits = String(metadata: text[(start + label.count)...].prefix(12)).prefix(while: \.isNumber)
        var date = Double(digits).flatMap { StatedDate(unixTime: $0) }
        date?.zone = .unknown
        return date
    }

    private enum Marker {
        static let startOfScan: UInt8 = 0xDA
        static let app1: UInt8 = 0xE1
        static let app2: UInt8 = 0xE2
        static let app12: UInt8 = 0xEC
        static let app13: UInt8 = 0xED
        static let app14: UInt8 = 0xEE

        static func startsFrame(_ marker: UInt8) -> Bool {
            marker & 0xF0 == 0xC0 && ![0xC4, 0xC8, 0xCC].contains(marker)
        }
        static func hasPayload(_ marker: UInt8) -> Bool {
            (0xC0...0xFE).contains(marker) && !(0xD0...0xD9).contains(marker)
        }
    }

    /// Returns the next segment's marker and range. Like libjpeg, this passes over padding and stray bytes.
    private func segment(from offset: Int) throws -> (UInt8, Range<Int>) {
        for window in [4, 1 << 16] {
            let bytes = try source.bytes(at: offset, upTo: window)
            guard
                let at = bytes.indices.dropLast(3).first(where: {
                    bytes[$0] == 0xFF && Marker.hasPayload(bytes[$0 + 1])
                })
            else { continue }
            let length = max(2, Int(bytes[at + 2]) << 8 | Int(bytes[at + 3]))
            return (bytes[at + 1], offset + at + 4..<offset + at + 2 + length)
        }
        throw FormatError.truncated
    }

    /// Keeps the size or the metadata that one segment holds, according to its marker.
    private mutating func read(_ marker: UInt8, _ payload: ByteSource) throws {
        var head = try payload.reader(upTo: 32)
        let xmpLabel = "http://ns.adobe.com/xap/1.0/\0"
        let gainLabel = "urn:iso:std:iso:ts:21496:-1\0"
        switch marker {
        case _ where Marker.startsFrame(marker) && size.isEmpty:
            let depth = try head.u8()
            let height = try head.u16()
            size = PixelSize(width: try head.u16(), height: height)
            samples = (depth, try head.u8())
            isProgressive = marker & 3 == 2
        case Marker.app1 where head.bytes.has("Exif\0") && exif == nil: exif = try Exif(payload)
        case Marker.app1 where head.bytes.has(xmpLabel) && xmp == nil:
            xmp = try payload.slice(from: xmpLabel.utf8.count)
        case Marker.app2 where head.bytes.has("ICC_PROFILE\0"):
            try head.skip(12)
            let number = try head.u8()
            if profileParts[number] == nil { profileParts[number] = try payload.slice(from: 14) }
        case Marker.app2 where head.bytes.has("MPF\0"): pictureIndex = try TIFFFile(payload.slice(from: 4))
        case Marker.app2 where head.bytes.has(gainLabel):
            isoGainMetadata = try payload.slice(from: gainLabel.utf8.count)
        case Marker.app12: pictureInfo = payload
        case Marker.app13 where head.bytes.has("Photoshop 3.0\0"):
            photoshopResources.append(try payload.slice(from: 14))
        case Marker.app14 where head.bytes.has("Adobe"):
            try head.skip(11)
            adobeTransform = try head.u8()
        default: break
        }
    }
}
