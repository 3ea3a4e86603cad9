internal import CPhotosPasswords
import Foundation

/// Makes, stores and compares secrets, with libsodium.
enum Secret {
    private static let initialization: Void = { precondition(sodium_init() >= 0, "libsodium cannot start") }()

    /// Random bytes, in hexadecimal.
    static func random(bytes count: Int) -> String {
        hexadecimal((0..<count).map { _ in UInt8.random(in: 0...255) })
    }

    /// What is stored in place of a token. A token is random and long, so a quick hash is enough.
    static func digest(of text: some StringProtocol) -> String {
        initialization
        let bytes = Array(text.utf8)
        var hash = [UInt8](repeating: 0, count: Int(crypto_generichash_BYTES))
        crypto_generichash(&hash, hash.count, bytes, UInt64(bytes.count), nil, 0)
        return hexadecimal(hash)
    }

    /// Compares in constant time, so that the time of an answer tells nothing about the secret.
    static func matches(_ offered: String?, _ secret: some StringProtocol) -> Bool {
        guard let offered, offered.utf8.count == secret.utf8.count else { return false }
        return zip(offered.utf8, secret.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }

    /// What is stored in place of a password: Argon2id with a salt of its own, 64 MiB and two passes.
    static func hash(password: String) throws -> String {
        let bytes = bytes(of: password)
        var hash = [CChar](repeating: 0, count: Int(crypto_pwhash_STRBYTES))
        let status = hashing.take {
            crypto_pwhash_str_alg(
                &hash, bytes, UInt64(bytes.count), UInt64(crypto_pwhash_opslimit_interactive()),
                crypto_pwhash_memlimit_interactive(), crypto_pwhash_alg_argon2id13())
        }
        guard status == 0 else { throw HTTPError(500, "there is not enough memory to hash a password") }
        return String(decoding: hash.prefix { $0 != 0 }.map(UInt8.init), as: UTF8.self)
    }

    /// Whether a password has this hash. With no hash it takes as long and fails, so that the time of an answer does
    /// not tell which accounts exist.
    static func verify(password: String, hash: String?) -> Bool {
        guard let hash else {
            _ = try? Self.hash(password: password)
            return false
        }
        let bytes = bytes(of: password)
        return hashing.take { crypto_pwhash_str_verify(hash, bytes, UInt64(bytes.count)) } == 0
    }

    /// Bounds the memory that a crowd of sign-ins takes.
    private static let hashing = Turns(2)

    /// Keyboards differ in whether an accent is a character of its own.
    private static func bytes(of password: String) -> [CChar] {
        initialization
        return password.precomposedStringWithCanonicalMapping.utf8.map(CChar.init(truncatingIfNeeded:))
    }

    private static func hexadecimal(_ bytes: [UInt8]) -> String {
        let digits = Array("0123456789abcdef".utf8)
        return String(decoding: bytes.lazy.flatMap { [digits[Int($0 / 16)], digits[Int($0 % 16)]] }, as: UTF8.self)
    }
}
