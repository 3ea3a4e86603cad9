internal import CPhotosZlib

extension LocationEraser {
    /// The letters' case marks it as a private chunk that readers pass over.
    private static let emptyChunkType: FourCC = "voId"
    private static let largestMetadataChunk = 32 << 20

    /// Erases the positions in a PNG's chunks. Each chunk has a checksum, so one that changes is written whole.
    mutating func eraseInPNG() throws {
        var offset = 8
        while var header = try? source.reader(at: offset, upTo: 8), let length = try? header.u32(),
            let type = try? header.code(), length + 12 <= source.count - offset
        {
            if type != "IDAT", type != "fdAT" { try eraseInChunk(type, source.slice(at: offset + 8, count: length)) }
            offset += length + 12
            if type == "IEND" { break }
        }
        // What follows the end, or a chunk that is cut short.
        try eraseInBlocks(of: source.slice(from: min(offset, source.count)), format: nil)
    }

    private mutating func eraseInChunk(_ type: FourCC, _ payload: ByteSource) throws {
        guard payload.count <= Self.largestMetadataChunk else {
            throw FormatError("a chunk is too long to be searched")
        }
        let bytes = try payload.bytes(upTo: payload.count)
        guard !Self.hidesPlace(type, payload), let eraser = try? LocationEraser(block: bytes) else {
            return replaceChunk(payload, with: [UInt8](repeating: 0, count: bytes.count), type: Self.emptyChunkType)
        }
        if !eraser.isEmpty { replaceChunk(payload, with: eraser.erasedBlock(), type: type) }
    }

    /// Whether a text chunk has a place that cannot be overwritten alone, as it is compressed or is all of the chunk.
    private static func hidesPlace(_ type: FourCC, _ payload: ByteSource) -> Bool {
        guard PNGText.chunkTypes.contains(type) else { return false }
        guard let chunk = try? PNGText(type, payload) else { return true }
        if XMPPlaceFinder.isPlace(chunk.keyword) { return true }
        guard chunk.isCompressed || chunk.isRawProfile else { return false }
        guard let bytes = try? chunk.bytes(), var eraser = try? LocationEraser(block: bytes) else { return true }
        eraser.eraseInIPTC(eraser.source)
        return !eraser.isEmpty
    }

    /// Adds a patch that overwrites a chunk's type, payload and checksum.
    private mutating func replaceChunk(_ payload: ByteSource, with bytes: [UInt8], type: FourCC) {
        let body = type.rawValue.bigEndianBytes + bytes
        let checksum = UInt32(crc32(0, body, uInt(body.count)))
        patches.append(.write(body + checksum.bigEndianBytes, at: payload.origin - 4))
    }
}
