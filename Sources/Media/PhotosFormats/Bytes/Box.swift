/// A box of an ISO base media file: HEIF, QuickTime, MP4 or CR3.
struct Box {
    let type: FourCC
    let payload: ByteSource
    /// The box claims more bytes than there are. The payload holds those that exist.
    let isTruncated: Bool

    /// Enough for hours of a fragmented movie.
    private static let mostBoxes = 100_000

    /// Returns the boxes that follow each other in `source`, up to the first that makes no sense.
    static func list(in source: ByteSource, from start: Int = 0) -> [Box] {
        var boxes = [Box]()
        var offset = start
        while boxes.count < mostBoxes, let (box, end) = try? read(source, at: offset) {
            boxes.append(box)
            offset = end
        }
        return boxes
    }

    /// Parses the box at an offset, and returns it with the offset at which it ends.
    private static func read(_ source: ByteSource, at offset: Int) throws -> (Box, end: Int) {
        var header = try source.reader(at: offset, upTo: 16)
        var size = try header.u32()
        let type = try header.code()
        if size == 1 { size = try header.unsigned(8) } else if size == 0 { size = source.count - offset }
        guard size >= header.position else { throw FormatError("a box is smaller than its header") }
        let end = min(offset + size, source.count)
        let payload = try source.slice(offset + header.position..<end)
        return (Box(type: type, payload: payload, isTruncated: end < offset + size), end)
    }

    /// Parses the boxes in the payload, from an offset on.
    func children(from offset: Int = 0) -> [Box] { Box.list(in: payload, from: offset) }

    /// Returns a reader of the payload's first bytes. The default is more than any table that we read needs.
    func reader(upTo length: Int = 16 << 20) throws -> ByteReader { try payload.reader(upTo: length) }
}

extension [Box] {
    subscript(type: FourCC) -> Box? { first { $0.type == type } }

    /// Returns the boxes of this type.
    func all(_ type: FourCC) -> [Box] { filter { $0.type == type } }
}
