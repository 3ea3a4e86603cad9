import PhotosCore

extension StillMetadata {
    private static let mostChunks = 1 << 20
    /// Each may inflate to megabytes.
    private static let mostTextChunks = 64

    mutating func readPNG(_ source: ByteSource) throws {
        var offset = 8
        var texts = 0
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
            if PNGText.chunkTypes.contains(type) {
                texts += 1
                if texts <= Self.mostTextChunks { try? read(PNGText(type, payload)) }
            } else {
                try? readChunk(type, payload)
            }
            offset += length + 12
        }
        guard !size.isEmpty else { throw FormatError("the PNG is cut short or damaged before its picture starts") }
    }

    /// Takes the size, the animation flag, the colour codes or the EXIF from a chunk, and ignores other chunks.
    private mutating func readChunk(_ type: FourCC, _ payload: ByteSource) throws {
        switch type {
        case "IHDR":
            var header = try payload.reader(upTo: 8)
            size = PixelSize(try header.u32(), try header.u32()) ?? .zero
        case "acTL":
            var header = try payload.reader(upTo: 4)
            isAnimated = try header.u32() > 1
        case "cICP": colorCodes = try RGBColorCodes(payload)
        case "eXIf", "exIf": exif = try Exif(payload)
        default: break
        }
    }

    /// Takes the XMP, EXIF, IPTC or creation time from a text chunk, according to its keyword.
    private mutating func read(_ text: PNGText) throws {
        switch text.keyword {
        case "xml:com.adobe.xmp": xmp = XMP(try text.bytes())
        case "creation time":
            containerDate = StatedDate(String(metadata: try text.bytes()), source: .container)?.asFileCreation
        case "raw profile type exif", "raw profile type app1":
            if exif == nil { exif = try Exif(ByteSource(text.bytes())) }
        case "raw profile type xmp": if xmp == nil { xmp = XMP(try text.bytes()) }
        case "raw profile type iptc", "raw profile type 8bim":
            let bytes = try text.bytes()
            iptc = IPTC(photoshopResources: bytes) ?? IPTC(bytes)
        default: break
        }
    }
}
