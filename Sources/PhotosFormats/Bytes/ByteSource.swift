import Foundation
import PhotosCore

/// Random access to bytes in memory or in an open file. Every read is checked, and a file is read only where asked.
package struct ByteSource: Sendable {
    private enum Storage: Sendable {
        case array([UInt8])
        case data(Data)
        case file(File, head: [UInt8])
    }

    /// Most headers fit in this much, so one system call serves all their small reads.
    private static let headSize = 32 << 10
    /// No length field in a damaged file can make one read allocate more than this.
    private static let largestRead = 1 << 30

    private let storage: Storage
    /// Where this source starts in the whole file. Zero, except for a slice.
    package private(set) var origin = 0
    package private(set) var count: Int

    package init(_ bytes: [UInt8]) { (storage, count) = (.array(bytes), bytes.count) }

    package init(_ data: Data) { (storage, count) = (.data(data), data.count) }

    package init(_ file: File) throws {
        count = try file.status().size
        storage = .file(file, head: try file.read(count: min(count, Self.headSize), at: 0))
    }

    /// The range of `length` bytes at `offset`, if all of them exist.
    private func range(at offset: Int, count length: Int) throws -> Range<Int> {
        guard offset >= 0, length >= 0, offset <= count, length <= count - offset else { throw FormatError.truncated }
        return offset..<offset + length
    }

    /// A part of this source, with offsets that start at zero. Nothing is read or copied.
    package func slice(_ range: Range<Int>) throws -> ByteSource {
        guard range.lowerBound >= 0, range.upperBound <= count else { throw FormatError.truncated }
        var part = self
        (part.origin, part.count) = (origin + range.lowerBound, range.count)
        return part
    }

    package func slice(at offset: Int, count length: Int) throws -> ByteSource {
        try slice(range(at: offset, count: length))
    }

    package func slice(from offset: Int) throws -> ByteSource {
        guard offset <= count else { throw FormatError.truncated }
        return try slice(offset..<count)
    }

    package func bytes(in range: Range<Int>) throws -> [UInt8] {
        guard range.lowerBound >= 0, range.upperBound <= count else { throw FormatError.truncated }
        guard range.count <= Self.largestRead else { throw FormatError("a part of the file is too large to read") }
        let (start, end) = (origin + range.lowerBound, origin + range.upperBound)
        switch storage {
        case .array(let bytes): return range.count == bytes.count ? bytes : Array(bytes[start..<end])
        case .data(let data): return data.withUnsafeBytes { Array($0[start..<end]) }
        case .file(_, let head) where end <= head.count: return Array(head[start..<end])
        case .file(let file, _):
            let bytes = try file.read(count: range.count, at: start)
            guard bytes.count == range.count else { throw FormatError.truncated }
            return bytes
        }
    }

    package func bytes(at offset: Int, count length: Int) throws -> [UInt8] {
        try bytes(in: range(at: offset, count: length))
    }

    /// As many of `length` bytes as exist at `offset`.
    package func bytes(at offset: Int = 0, upTo length: Int) throws -> [UInt8] {
        guard offset >= 0, offset <= count else { throw FormatError.truncated }
        return try bytes(at: offset, count: min(length, count - offset))
    }

    func reader(at offset: Int = 0, upTo length: Int, order: ByteOrder = .big) throws -> ByteReader {
        ByteReader(try bytes(at: offset, upTo: length), order: order)
    }

    func has(_ signature: String, at offset: Int = 0) -> Bool {
        (try? bytes(at: offset, upTo: signature.unicodeScalars.count))?.has(signature) ?? false
    }
}

extension [UInt8] {
    /// Whether `signature` stands at `offset`. Each of its characters means one byte, as in Latin-1.
    func has(_ signature: String, at offset: Int = 0) -> Bool {
        guard offset >= 0, offset <= count else { return false }
        return self[offset...].starts(with: signature.unicodeScalars) { UInt32($0) == $1.value }
    }

    /// The offset of the first `pattern` at or after `start`.
    func offset(of pattern: [UInt8], from start: Int = 0) -> Int? {
        guard let first = pattern.first, start >= 0 else { return nil }
        return withUnsafeBytes { bytes in
            var index = start
            while index <= count - pattern.count, let base = bytes.baseAddress,
                let hit = memchr(base + index, Int32(first), count - index)
            {
                index = base.distance(to: hit)
                if self[index...].starts(with: pattern) { return index }
                index += 1
            }
            return nil
        }
    }
}

extension String {
    /// Text of unstated encoding, up to its first NUL: UTF-8 where that is valid, or else Windows Latin-1.
    init(metadata bytes: some Collection<UInt8>) {
        let text = bytes.prefix { $0 != 0 }
        let decoded = String(decoding: text, as: UTF8.self)
        self =
            decoded.utf8.elementsEqual(text)
            ? decoded
            : String(data: Data(text), encoding: .windowsCP1252)
                ?? String(String.UnicodeScalarView(text.map { Unicode.Scalar($0) }))
    }

    /// UTF-16 up to its first NUL. A byte order mark overrides `order`.
    init(utf16 bytes: some Collection<UInt8>, order: ByteOrder) {
        var reader = ByteReader(Array(bytes), order: order)
        if reader.bytes.has("\u{FE}\u{FF}") { reader.order = .big }
        if reader.bytes.has("\u{FF}\u{FE}") { reader.order = .little }
        var units: [UInt16] = []
        while let unit = try? reader.u16(), unit != 0 { units.append(UInt16(unit)) }
        self.init(decoding: units.drop { $0 == 0xFEFF }, as: UTF16.self)
    }

    /// Without surrounding space, and nil when nothing is left.
    var trimmed: String? {
        let text = trimmingCharacters(in: .whitespacesAndNewlines)
        return text.isEmpty ? nil : text
    }
}
