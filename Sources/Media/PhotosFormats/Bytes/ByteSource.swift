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

    package init(_ bytes: [UInt8]) {
        storage = .array(bytes)
        count = bytes.count
    }

    package init(_ data: Data) {
        storage = .data(data)
        count = data.count
    }

    package init(_ file: File) throws {
        count = try file.status().size
        storage = .file(file, head: try file.read(count: min(count, Self.headSize), at: 0))
    }

    /// Where these bytes lie in the whole file.
    package var rangeInFile: Range<Int> { origin..<origin + count }

    /// All of a block of metadata, or nothing if it is unreadable or too large to be one.
    var contents: [UInt8] { count <= 32 << 20 ? (try? bytes(upTo: count)) ?? [] : [] }

    /// Returns the range of `length` bytes at `offset`, or throws unless all of them exist.
    private func range(at offset: Int, count length: Int) throws -> Range<Int> {
        guard offset >= 0, length >= 0, offset <= count, length <= count - offset else { throw FormatError.truncated }
        return offset..<offset + length
    }

    /// A part of this source, with offsets that start at zero. Nothing is read or copied.
    package func slice(_ range: Range<Int>) throws -> ByteSource {
        guard range.lowerBound >= 0, range.upperBound <= count else { throw FormatError.truncated }
        var part = self
        part.origin = origin + range.lowerBound
        part.count = range.count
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
        let start = origin + range.lowerBound
        let end = origin + range.upperBound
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

    /// Reads as many of `length` bytes as exist at `offset`.
    package func bytes(at offset: Int = 0, upTo length: Int) throws -> [UInt8] {
        guard offset >= 0, offset <= count else { throw FormatError.truncated }
        return try bytes(at: offset, count: min(length, count - offset))
    }

    /// Returns a reader of as many of `length` bytes as exist at `offset`.
    func reader(at offset: Int = 0, upTo length: Int, order: ByteOrder = .big) throws -> ByteReader {
        ByteReader(try bytes(at: offset, upTo: length), order: order)
    }

    /// Whether `signature` stands at `offset`. Each of its characters means one byte, as in Latin-1.
    func has(_ signature: String, at offset: Int = 0) -> Bool {
        (try? bytes(at: offset, upTo: signature.unicodeScalars.count))?.has(signature) ?? false
    }
}
