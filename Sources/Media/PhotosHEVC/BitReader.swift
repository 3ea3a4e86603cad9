/// The stream is damaged, or uses something that is left to a full decoder.
struct Declined: Error {}

/// Throws `Declined` unless the condition holds.
func require(_ condition: Bool) throws(Declined) { if !condition { throw Declined() } }

/// Reads the fields of a header.
struct BitReader {
    private let bytes: [UInt8]
    private(set) var position = 0

    init(_ bytes: [UInt8]) { self.bytes = bytes }

    mutating func skip(_ count: Int) throws(Declined) {
        try require(count <= 8 * bytes.count - position)
        position += count
    }

    /// Reads `count` bits as an unsigned number, the highest first.
    mutating func bits(_ count: Int) throws(Declined) -> Int {
        try skip(count)
        return (position - count..<position).reduce(0) { $0 << 1 | Int(bytes[$1 / 8]) >> (7 - $1 % 8) & 1 }
    }

    /// Reads one bit, and returns whether it is set.
    mutating func flag() throws(Declined) -> Bool { try bits(1) == 1 }

    /// Passes over a flag, and over the bits that follow when it is set.
    mutating func skipOptional(_ count: Int) throws(Declined) { if try flag() { try skip(count) } }

    /// Reads an exponential Golomb code.
    mutating func unsigned(_ allowed: ClosedRange<Int> = 0...Int.max) throws(Declined) -> Int {
        var zeros = 0
        while try !flag() { zeros += 1 }
        try require(zeros < 32)
        let value = try 1 << zeros - 1 + bits(zeros)
        try require(allowed.contains(value))
        return value
    }

    /// Reads a signed exponential Golomb code, and throws unless it is in the allowed range.
    mutating func signed(_ allowed: ClosedRange<Int>) throws(Declined) -> Int {
        let code = try unsigned()
        let value = code.isMultiple(of: 2) ? -code / 2 : code / 2 + 1
        try require(allowed.contains(value))
        return value
    }

    /// Skips this many exponential Golomb codes.
    mutating func skipCodes(_ count: Int) throws(Declined) { for _ in 0..<count { _ = try unsigned() } }

    /// Reads a whole unit, after its length in `lengthBytes` bytes. The reader must be at the start of a byte.
    mutating func unit(lengthBytes: Int) throws(Declined) -> Unit {
        let count = try bits(8 * lengthBytes)
        try skip(8 * count)
        return try Unit(bytes[position / 8 - count..<position / 8])
    }

    var isAtEnd: Bool { position == 8 * bytes.count }
}
