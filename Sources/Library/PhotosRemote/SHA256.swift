import Foundation
import PhotosCore

/// A running SHA-256. It belongs to one thread.
package final class SHA256 {
    private let crypto: Libcrypto
    private let context: OpaquePointer
    private static let failure = PhotoError(.internalError, "libcrypto cannot compute SHA-256")

    package init() throws {
        crypto = try Libcrypto.loaded.get()
        guard let context = crypto.newContext() else { throw Self.failure }
        self.context = context
        guard crypto.start(context, crypto.sha256(), nil) == 1 else { throw Self.failure }
    }

    deinit { crypto.freeContext(context) }

    package func update(_ bytes: UnsafeRawBufferPointer) throws {
        guard crypto.update(context, bytes.baseAddress, bytes.count) == 1 else { throw Self.failure }
    }

    package func finish() throws -> ContentHash {
        var digest = [UInt8](repeating: 0, count: 32)
        guard crypto.finish(context, &digest, nil) == 1 else { throw Self.failure }
        return ContentHash(bytes: digest)
    }

    package static func hash(_ bytes: some ContiguousBytes) throws -> ContentHash {
        let hasher = try SHA256()
        try bytes.withUnsafeBytes(hasher.update)
        return try hasher.finish()
    }

    /// Small enough to stay in the processor's cache between the read, the hash and a write.
    private static let chunkSize = 256 << 10

    /// Reads a file to its end in constant memory, and shows each chunk with its offset to `visit`.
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

/// OpenSSL's digest calls, loaded on first use. Linking them would add a fifth to the start of every program.
private struct Libcrypto: Sendable {
    let newContext: @convention(c) () -> OpaquePointer?
    let freeContext: @convention(c) (OpaquePointer) -> Void
    let sha256: @convention(c) () -> OpaquePointer?
    let start: @convention(c) (OpaquePointer, OpaquePointer?, OpaquePointer?) -> Int32
    let update: @convention(c) (OpaquePointer, UnsafeRawPointer?, Int) -> Int32
    let finish: @convention(c) (OpaquePointer, UnsafeMutablePointer<UInt8>, UnsafeMutablePointer<UInt32>?) -> Int32

    static let loaded = Result { try Libcrypto() }

    private init() throws {
        let library = dlopen("libcrypto.so.3", RTLD_LAZY) ?? dlopen("libcrypto.so", RTLD_LAZY)
        func function<Function>(_ name: String) throws -> Function {
            guard let library, let address = dlsym(library, name) else {
                throw PhotoError(.internalError, "cannot load \(name) from libcrypto.so.3: install OpenSSL's libssl3")
            }
            return unsafeBitCast(address, to: Function.self)
        }
        newContext = try function("EVP_MD_CTX_new")
        freeContext = try function("EVP_MD_CTX_free")
        sha256 = try function("EVP_sha256")
        start = try function("EVP_DigestInit_ex")
        update = try function("EVP_DigestUpdate")
        finish = try function("EVP_DigestFinal_ex")
    }
}
