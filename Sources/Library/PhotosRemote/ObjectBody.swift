import Foundation
import PhotosCore

/// What to store, with the SHA-256 that it must have.
package struct ObjectBody: Sendable {
    /// Fills a buffer from an offset and returns the count, which is short only at the end.
    package typealias Reader = @Sendable (UnsafeMutableRawBufferPointer, Int) throws -> Int

    package let byteCount: Int
    package let hash: ContentHash
    package let read: Reader
    /// The S3 storage class to keep it in. Nil for the bucket's default.
    package var storageClass: String?

    package init(byteCount: Int, hash: ContentHash, read: @escaping Reader) {
        self.byteCount = byteCount
        self.hash = hash
        self.read = read
    }

    package init(_ bytes: Data) throws {
        self.init(byteCount: bytes.count, hash: try SHA256.hash(bytes)) { buffer, offset in
            bytes.dropFirst(offset).prefix(buffer.count).copyBytes(to: buffer)
        }
    }

    package init(_ file: File, byteCount: Int, hash: ContentHash) {
        self.init(byteCount: byteCount, hash: hash) { try file.read(into: $0, at: $1) }
    }

    /// Fills the whole buffer from `offset`, and throws if the body ends first.
    func fill(_ buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        guard try read(buffer, offset) == buffer.count else {
            throw StoreError(.corrupt, "the file with the checksum \(hash) is shorter than its \(byteCount) bytes")
        }
    }

    /// Passes on a range of the body, a chunk at a time.
    func forEachChunk(in range: Range<Int>, _ visit: (UnsafeRawBufferPointer) throws -> Void) throws {
        let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 256 << 10, alignment: 64)
        defer { buffer.deallocate() }
        for offset in stride(from: range.lowerBound, to: range.upperBound, by: buffer.count) {
            let chunk = UnsafeMutableRawBufferPointer(rebasing: buffer.prefix(range.upperBound - offset))
            try fill(chunk, at: offset)
            try visit(UnsafeRawBufferPointer(chunk))
        }
    }
}
