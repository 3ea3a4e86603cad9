/// Takes the coded frames and blocks of sound out of FLV, as its bytes arrive. It passes over all else.
struct FLVReader {
    enum Packet {
        /// H.264's parameter sets, as the payload of an `avcC` box.
        case videoConfiguration([UInt8])
        case frame([UInt8], isKey: Bool)
        case soundBlock([UInt8])
    }

    private static let tagHeaderSize = 11
    /// Each tag is followed by its own size.
    private static let tagTrailerSize = 4
    private static let soundTag: UInt8 = 8
    private static let videoTag: UInt8 = 9

    private var pending: [UInt8] = []
    /// Where the next tag starts in `pending`. The first comes after the file's header.
    private var offset = 13

    /// Returns the packets that these bytes complete.
    mutating func read(_ bytes: [UInt8]) -> [Packet] {
        pending += bytes
        var packets: [Packet] = []
        while offset + Self.tagHeaderSize <= pending.count {
            let size = pending[offset + 1...offset + 3].reduce(0) { $0 << 8 | Int($1) }
            let start = offset + Self.tagHeaderSize
            guard start + size <= pending.count else { break }
            if let packet = Self.packet(inTag: pending[offset], pending[start..<start + size]) { packets.append(packet) }
            offset = start + size + Self.tagTrailerSize
        }
        let consumed = min(offset, pending.count)
        pending.removeFirst(consumed)
        offset -= consumed
        return packets
    }

    /// A tag's first byte names the codec and the kind of frame. Its second is 0 for a configuration and 1 for media.
    /// A video tag then has three bytes of time.
    private static func packet(inTag type: UInt8, _ body: ArraySlice<UInt8>) -> Packet? {
        guard body.count > 2 else { return nil }
        switch (type, body[body.startIndex + 1]) {
        case (videoTag, 0): return .videoConfiguration(Array(body.dropFirst(5)))
        case (videoTag, 1): return .frame(Array(body.dropFirst(5)), isKey: body[body.startIndex] >> 4 == 1)
        case (soundTag, 1): return .soundBlock(Array(body.dropFirst(2)))
        default: return nil
        }
    }
}
