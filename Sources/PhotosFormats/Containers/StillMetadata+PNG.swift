import PhotosCore

extension StillMetadata {
    private static let mostChunks = 1 << 20
    /// Each may inflate to megabytes.
    private static let mostTextChunks = 64

    mutating func readPNG(_ source: ByteSource) throws {
        var (offset, texts) = (8, 0)
        isTruncated = true
        for _ in 0..<Self.mostChunks {
            guard var header = try? source.reader(at: offset, upTo: 8), let length = try? header.u32(),
                let type = try? header.code(),
                let payload = try? source.slice(at: offset + 8, count: length)
            else { break }
            if type == "IEND" {
                isTruncated = false
                break
            }
            if ["tEXt", "zTXt", "iTXt"].contains(type) {
                texts += 1
                if texts <= Self.mostTextChunks { try? readText(type, payload) }
            } else {
                try? readChunk(type, payload)
            }
            offset += length + 12
        }
        guard !size.isEmpty else { throw FormatError("the PNG is cut short or damaged before its picture starts") }
    }

    private mutating func readChunk(_ type: FourCC, _ payload: ByteSource) throws {
        switch type {
        case "IHDR":
            var header = try payload.reader(upTo: 8)
            size = PixelSize(try header.u32(), try header.u32()) ?? .zero
        case "acTL":
            var header = try payload.reader(upTo: 4)
            isAnimated = try header.u32() > 1
        case "eXIf", "exIf": exif = try Exif(payload)
        default: break
        }
    }

    private mutating func readText(_ type: FourCC, _ payload: ByteSource) throws {
        var reader = ByteReader(payload.contents)
        let keyword = reader.terminatedText().lowercased()
        let isCompressed = type == "iTXt" ? try reader.u8() == 1 : type == "zTXt"
        if type != "tEXt" { try reader.skip(1) }
        if type == "iTXt" { _ = (language: reader.terminatedText(), translation: reader.terminatedText()) }
        let stored = reader.rest()
        func text() throws -> [UInt8] { isCompressed ? try stored.inflated() : stored }
        switch keyword {
        case "xml:com.adobe.xmp": xmp = XMP(try text())
        case "creation time": containerDate = StatedDate(String(metadata: try text()), source: .container)
        case "raw profile type exif", "raw profile type app1":
            if exif == nil { exif = try Exif(ByteSource(Self.rawProfile(text()))) }
        case "raw profile type xmp": if xmp == nil { xmp = XMP(Self.rawProfile(try text())) }
        case "raw profile type iptc", "raw profile type 8bim":
            let bytes = Self.rawProfile(try text())
            iptc = IPTC(photoshopResources: bytes) ?? IPTC(bytes)
        default: break
        }
    }

    /// ImageMagick's form: a line with a name, a line with a length, then hexadecimal digits.
    private static func rawProfile(_ text: [UInt8]) -> [UInt8] {
        let lines = text.split(separator: UInt8(ascii: "\n")).dropFirst(2)
        let digits = lines.joined().compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
        return stride(from: 0, to: digits.count - 1, by: 2).map { UInt8(digits[$0] << 4 | digits[$0 + 1]) }
    }
}
