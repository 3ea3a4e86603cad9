package enum ByteOrder: Sendable {
    case big, little
}

/// A cursor over bytes whose reads throw at the end. Numbers come as `Int`, wide enough to add without overflow.
struct ByteReader {
    let bytes: [UInt8]
    var order: ByteOrder
    private(set) var position = 0

    init(_ bytes: [UInt8], order: ByteOrder = .big) {
        self.bytes = bytes
        self.order = order
    }

    var remaining: Int { bytes.count - position }

    mutating func skip(_ count: Int) throws {
        guard count >= 0, count <= remaining else { throw FormatError.truncated }
        position += count
    }

    /// Consumes `count` bytes and returns them.
    mutating func take(_ count: Int) throws -> [UInt8] {
        try skip(count)
        return Array(bytes[position - count..<position])
    }

    /// Consumes the remaining bytes and returns them.
    mutating func rest() -> [UInt8] {
        defer { position = bytes.count }
        return Array(bytes[position...])
    }

    /// Reads an unsigned integer of `width` bytes, up to eight, in the reader's byte order.
    mutating func bits(_ width: Int) throws -> UInt64 {
        try skip(width)
        var value: UInt64 = 0
        for index in 0..<width {
            value = value << 8 | UInt64(bytes[order == .big ? position - width + index : position - 1 - index])
        }
        return value
    }

    /// Reads a size or offset of `width` bytes. One beyond any real file is refused, so that sums of a few cannot
    /// overflow.
    mutating func unsigned(_ width: Int) throws -> Int {
        let value = try bits(width)
        guard value < 1 << 56 else { throw FormatError("a size or offset is out of range") }
        return Int(value)
    }

    mutating func u8() throws -> Int { Int(try bits(1)) }
    mutating func u16() throws -> Int { Int(try bits(2)) }
    mutating func u32() throws -> Int { Int(try bits(4)) }
    mutating func i16() throws -> Int { Int(Int16(truncatingIfNeeded: try bits(2))) }
    mutating func i32() throws -> Int { Int(Int32(truncatingIfNeeded: try bits(4))) }

    /// Reads a four-character code.
    mutating func code() throws -> FourCC {
        try skip(4)
        return FourCC(rawValue: bytes[position - 4..<position].reduce(0) { $0 << 8 | UInt32($1) })
    }

    /// Reads text that ends at a NUL, or at the end of the bytes.
    mutating func terminatedText() -> String {
        let text = bytes[position...].prefix { $0 != 0 }
        position = min(bytes.count, position + text.count + 1)
        return String(metadata: text)
    }

    /// Reads the version and the flags with which a full box of the ISO base media format begins.
    mutating func versionAndFlags() throws -> (version: Int, flags: Int) { (try u8(), try unsigned(3)) }
}
