internal import CPhotosCrypto
import Foundation
import PhotosCore

/// The cryptographic primitives that a remote needs. All of them are libcrypto's.
enum Primitives {
    static let keySize = 32
    static let tagSize = 16

    private static let failure = PhotoError(.internalError, "libcrypto has failed: install OpenSSL's libssl3")

    /// Returns bytes from the kernel's secure generator.
    static func randomBytes(_ count: Int) -> [UInt8] { (0..<count).map { _ in UInt8.random(in: 0 ... .max) } }

    /// Computes HMAC-SHA-256.
    static func hmac(key: [UInt8], message: [UInt8]) throws -> [UInt8] {
        try output(count: keySize) { mac in
            key.withCBytes { key in message.withCBytes { photos_hmac(key, $0, mac) } }
        }
    }

    /// Derives a key with HKDF-SHA-256.
    static func hkdf(_ secret: [UInt8], salt: [UInt8] = [], label: String, count: Int = keySize) throws -> [UInt8] {
        try output(count: count) { key in
            secret.withCBytes { secret in
                salt.withCBytes { salt in Array(label.utf8).withCBytes { photos_hkdf(secret, salt, $0, key, count) } }
            }
        }
    }

    /// Derives a key from a passphrase. It takes 2 to the power of `workFactor` kibibytes of memory.
    static func scrypt(_ passphrase: String, salt: [UInt8], workFactor: Int) throws -> [UInt8] {
        try output(count: keySize) { key in
            Array(passphrase.utf8).withCBytes { passphrase in
                salt.withCBytes { photos_scrypt(passphrase, $0, Int32(workFactor), key) }
            }
        }
    }

    /// Multiplies a point of Curve25519 by a scalar. Both must have 32 bytes.
    static func x25519(_ scalar: [UInt8], _ point: [UInt8]) throws -> [UInt8] {
        try output(count: keySize) { photos_x25519(scalar, point, $0) }
    }

    /// Computes the MD5 of the chunks that `feed` passes on. S3 asks for it, and nothing relies on it.
    static func md5(_ feed: ((UnsafeRawBufferPointer) throws -> Void) throws -> Void) throws -> [UInt8] {
        guard let hash = photos_md5_start() else { throw failure }
        defer { photos_digest_free(hash) }
        try feed { chunk in
            guard photos_digest_update(hash, chunk.baseAddress, chunk.count) else { throw failure }
        }
        return try output(count: 16) { photos_digest_finish(hash, $0) }
    }

    /// An authenticated cipher with its key. A sealed message is the ciphertext and then the tag.
    struct Cipher: Sendable {
        private let algorithm: String
        private let key: [UInt8]

        /// ChaCha20-Poly1305 of RFC 8439, with a key of 32 bytes and nonces of 12.
        static func chaCha(key: [UInt8]) -> Cipher { Cipher(algorithm: "ChaCha20-Poly1305", key: key) }

        /// AES-SIV of RFC 5297, with a key of 64 bytes. It needs no nonce, and equal messages are sealed alike.
        static func siv(key: [UInt8]) -> Cipher { Cipher(algorithm: "AES-256-SIV", key: key) }

        private static let zeroNonce = [UInt8](repeating: 0, count: 12)

        /// Writes the sealed message to the start of `output`.
        func seal(_ message: UnsafeRawBufferPointer, nonce: [UInt8], into output: UnsafeMutableRawBufferPointer) throws
        {
            guard output.count >= message.count + tagSize, let start = output.baseAddress,
                photos_aead(
                    algorithm, true, key, nonce, photos_bytes(start: message.baseAddress, count: message.count), start,
                    start + message.count)
            else { throw failure }
        }

        /// Writes the message to the start of `output`. Returns false if it was not sealed with this key and nonce.
        func open(_ sealed: UnsafeRawBufferPointer, nonce: [UInt8], into output: UnsafeMutableRawBufferPointer) -> Bool
        {
            let count = sealed.count - tagSize
            guard count >= 0, output.count >= count, let start = sealed.baseAddress else { return false }
            return photos_aead(
                algorithm, false, key, nonce, photos_bytes(start: start, count: count), output.baseAddress,
                UnsafeMutableRawPointer(mutating: start + count))
        }

        /// Seals a short message with a nonce of zeros. A ChaCha20 key must then seal no other.
        func seal(_ message: [UInt8]) throws -> [UInt8] {
            var sealed = [UInt8](repeating: 0, count: message.count + tagSize)
            try sealed.withUnsafeMutableBytes { output in
                try message.withUnsafeBytes { try seal($0, nonce: Self.zeroNonce, into: output) }
            }
            return sealed
        }

        /// Opens what ``seal(_:)`` made. Nil if it is empty, or was not sealed with this key.
        func open(_ sealed: [UInt8]) -> [UInt8]? {
            guard sealed.count > tagSize else { return nil }
            var message = [UInt8](repeating: 0, count: sealed.count - tagSize)
            let isAuthentic = message.withUnsafeMutableBytes { output in
                sealed.withUnsafeBytes { open($0, nonce: Self.zeroNonce, into: output) }
            }
            return isAuthentic ? message : nil
        }
    }

    /// Returns the bytes that a C function writes, or throws if it fails.
    private static func output(count: Int, _ write: (UnsafeMutablePointer<UInt8>?) -> Bool) throws -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: count)
        guard bytes.withUnsafeMutableBufferPointer({ write($0.baseAddress) }) else { throw failure }
        return bytes
    }
}

extension [UInt8] {
    fileprivate func withCBytes(_ body: (photos_bytes) -> Bool) -> Bool {
        withUnsafeBytes { body(photos_bytes(start: $0.baseAddress, count: $0.count)) }
    }
}
