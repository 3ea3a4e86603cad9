internal import CPhotosCrypto
import Foundation

/// A running SHA-256. It belongs to one thread.
package final class SHA256 {
    private let context: OpaquePointer
    private static let failure = PhotoError(.internalError, "libcrypto cannot compute SHA-256")

    package init() throws {
        guard let context = photos_sha256_start() else {
            throw PhotoError(.internalError, "cannot load libcrypto.so.3: install OpenSSL's libssl3")
        }
        self.context = context
    }

    deinit { photos_digest_free(context) }

    /// Adds bytes to those being hashed.
    package func update(_ bytes: UnsafeRawBufferPointer) throws {
        guard photos_digest_update(context, bytes.baseAddress, bytes.count) else { throw Self.failure }
    }

    /// Ends the hashing, and returns the hash of all the bytes added.
    package func finish() throws -> ContentHash {
        var digest = [UInt8](repeating: 0, count: 32)
        guard photos_digest_finish(context, &digest) else { throw Self.failure }
        return ContentHash(bytes: digest)
    }

    package static func hash(_ bytes: some ContiguousBytes) throws -> ContentHash {
        let hasher = try SHA256()
        try bytes.withUnsafeBytes(hasher.update)
        return try hasher.finish()
    }

    /// Small enough to stay in the processor's cache between the read, the hash and a write.
    private static let chunkSize = 256 << 10

    /// Hashes a file in constant memory, and passes each chunk with its offset to `visit`.
    package static func hash(_ file: File, visit: (UnsafeRawBufferPointer, Int) throws -> Void = { _, _ in }) throws
        -> (hash: ContentHash, byteCount: Int)
    {
        let hasher = try SHA256()
        let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: chunkSize, alignment: 64)
        defer { buffer.deallocate() }
        var offset = 0
        while case let count = try file.read(into: buffer, at: offset), count > 0 {
            let chunk = UnsafeRawBufferPointer(rebasing: buffer[..<count])
            try hasher.update(chunk)
            try visit(chunk, offset)
            offset += count
        }
        return (try hasher.finish(), offset)
    }
}
