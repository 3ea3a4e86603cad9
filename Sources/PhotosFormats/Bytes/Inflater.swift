/// Undoes deflate (RFC 1951) for small blocks of metadata, so that reading a file's facts needs no C library.
package struct Inflater {
    private let input: ArraySlice<UInt8>
    private var bitPosition = 0
    private var output: [UInt8] = []

    private static let largestOutput = 16 << 20
    private static let damaged = FormatError("compressed data is damaged")

    /// A stream with zlib's two-byte header.
    package static func inflate(zlib bytes: [UInt8]) throws -> [UInt8] { try inflate(raw: bytes.dropFirst(2)) }

    package static func inflate(raw bytes: ArraySlice<UInt8>) throws -> [UInt8] {
        var inflater = Inflater(input: bytes)
        while try inflater.readBlock() {}
        return inflater.output
    }

    /// A canonical Huffman code: how many codes have each length, and the symbols in code order.
    private struct Code {
        var counts = [Int](repeating: 0, count: 16)
        let symbols: [Int]

        init(lengths: [Int]) {
            for length in lengths where length > 0 { counts[length] += 1 }
            symbols = lengths.indices.filter { lengths[$0] > 0 }.sorted { (lengths[$0], $0) < (lengths[$1], $1) }
        }

        static let fixedLiterals = Code(lengths: (0..<288).map { $0 < 144 ? 8 : $0 < 256 ? 9 : $0 < 280 ? 7 : 8 })
        static let fixedDistances = Code(lengths: Array(repeating: 5, count: 30))
    }

    /// Returns whether another block follows.
    private mutating func readBlock() throws -> Bool {
        let isLast = try bits(1) == 1
        switch try bits(2) {
        case 0:
            bitPosition = (bitPosition + 7) & ~7
            let length = try bits(32) & 0xFFFF
            for _ in 0..<length { output.append(UInt8(try bits(8))) }
        case 1: try readSymbols(literals: .fixedLiterals, distances: .fixedDistances)
        case 2:
            let (literals, distances) = try readCodes()
            try readSymbols(literals: literals, distances: distances)
        default: throw Self.damaged
        }
        return !isLast
    }

    private mutating func readCodes() throws -> (literals: Code, distances: Code) {
        let (literalCount, distanceCount, lengthCount) = (try bits(5) + 257, try bits(5) + 1, try bits(4) + 4)
        let order = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]
        var codeLengths = [Int](repeating: 0, count: order.count)
        for slot in order.prefix(lengthCount) { codeLengths[slot] = try bits(3) }
        let code = Code(lengths: codeLengths)
        var lengths: [Int] = []
        while lengths.count < literalCount + distanceCount {
            switch try symbol(in: code) {
            case 16: lengths += repeatElement(lengths.last ?? 0, count: try bits(2) + 3)
            case 17: lengths += repeatElement(0, count: try bits(3) + 3)
            case 18: lengths += repeatElement(0, count: try bits(7) + 11)
            case let length: lengths.append(length)
            }
        }
        return (Code(lengths: Array(lengths[..<literalCount])), Code(lengths: Array(lengths[literalCount...])))
    }

    private mutating func readSymbols(literals: Code, distances: Code) throws {
        let endOfBlock = 256
        while case let next = try symbol(in: literals), next != endOfBlock {
            guard output.count < Self.largestOutput else { throw FormatError("compressed metadata is too large") }
            if next < endOfBlock {
                output.append(UInt8(next))
                continue
            }
            let length = next == 285 ? 258 : 3 + (try magnitude(next - 257, stepsPerDoubling: 4))
            let distance = 1 + (try magnitude(symbol(in: distances), stepsPerDoubling: 2))
            guard distance <= output.count else { throw Self.damaged }
            for _ in 0..<length { output.append(output[output.count - distance]) }
        }
    }

    /// Lengths and distances are coded like floating-point numbers, with the low bits following the symbol.
    private mutating func magnitude(_ symbol: Int, stepsPerDoubling steps: Int) throws -> Int {
        guard symbol < 32 else { throw Self.damaged }
        guard symbol >= steps else { return symbol }
        let extra = symbol / steps - 1
        return (steps + symbol % steps) << extra + (try bits(extra))
    }

    private mutating func symbol(in code: Code) throws -> Int {
        var (rank, skipped) = (0, 0)
        for count in code.counts.dropFirst() {
            rank = rank * 2 + (try bits(1))
            if rank < count { return code.symbols[skipped + rank] }
            (rank, skipped) = (rank - count, skipped + count)
        }
        throw Self.damaged
    }

    private mutating func bits(_ count: Int) throws -> Int {
        guard bitPosition + count <= input.count * 8 else { throw FormatError.truncated }
        var value = 0
        for index in 0..<count {
            value |= Int(input[input.startIndex + bitPosition >> 3] >> (bitPosition & 7) & 1) << index
            bitPosition += 1
        }
        return value
    }
}
