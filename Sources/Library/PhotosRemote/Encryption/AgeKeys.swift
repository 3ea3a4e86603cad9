import Foundation
import PhotosCore

/// Something that locks and unlocks files of age.
protocol AgeKey: Sendable {
    func wrap(fileKey: [UInt8]) throws -> AgeHeader.Stanza

    /// Returns a header's file key. Throws if it was not wrapped for this key.
    func fileKey(in header: AgeHeader) throws -> [UInt8]
}

/// An X25519 identity of age, which is the one secret of an encrypted remote. It is hidden from descriptions and from
/// `dump`.
package struct AgeIdentity: AgeKey, CustomReflectable, CustomStringConvertible {
    private static let prefix = "age-secret-key-"
    private static let stanzaType = "X25519"
    private static let basePoint: [UInt8] = [9] + [UInt8](repeating: 0, count: Primitives.keySize - 1)

    private let secret: [UInt8]
    /// Whoever knows it can write objects that the identity opens, so it is never stored in a remote either.
    private let recipient: [UInt8]

    /// Makes a new identity.
    package init() throws { try self.init(secret: Primitives.randomBytes(Primitives.keySize)) }

    /// Reads an identity as a person types it or as `age-keygen` saves it: in either case, with spaces or comments.
    /// Nil for any other text.
    package init?(text: String) throws {
        let lines = text.split(whereSeparator: \.isNewline).filter { !$0.hasPrefix("#") }
        let compact = lines.joined().filter { !$0.isWhitespace }.lowercased()
        guard let secret = Bech32.decode(compact, prefix: Self.prefix), secret.count == Primitives.keySize else {
            return nil
        }
        try self.init(secret: secret)
    }

    private init(secret: [UInt8]) throws {
        self.secret = secret
        recipient = try Primitives.x25519(secret, Self.basePoint)
    }

    /// Whether some text was meant as an identity, even if it has a mistake in it.
    package static func isResembled(by text: String) -> Bool { text.lowercased().contains(prefix) }

    /// The identity as age writes it: `AGE-SECRET-KEY-1…`.
    package var secretText: String { Bech32.encode(secret, prefix: Self.prefix).uppercased() }

    package var description: String { "an age identity" }
    package var customMirror: Mirror { Mirror(self, children: []) }

    /// A name for the identity that tells nothing of it.
    package func fingerprint() throws -> String { Bech32.digits(of: try subkey(for: "fingerprint", count: 15)) }

    /// Derives a key for a purpose other than age's own.
    func subkey(for purpose: String, count: Int = Primitives.keySize) throws -> [UInt8] {
        try Primitives.hkdf(secret, label: "OpenPhotoKit remote " + purpose, count: count)
    }

    func wrap(fileKey: [UInt8]) throws -> AgeHeader.Stanza {
        let ephemeral = Primitives.randomBytes(Primitives.keySize)
        let share = try Primitives.x25519(ephemeral, Self.basePoint)
        let cipher = try wrappingCipher(sharedSecret: Primitives.x25519(ephemeral, recipient), share: share)
        return AgeHeader.Stanza(arguments: [Self.stanzaType, share.ageBase64], body: try cipher.seal(fileKey))
    }

    func fileKey(in header: AgeHeader) throws -> [UInt8] {
        for stanza in header.stanzas where stanza.arguments.count == 2 && stanza.arguments[0] == Self.stanzaType {
            guard let share = [UInt8](ageBase64: stanza.arguments[1]), share.count == Primitives.keySize,
                let sharedSecret = try? Primitives.x25519(secret, share),
                let key = try wrappingCipher(sharedSecret: sharedSecret, share: share).open(stanza.body),
                key.count == AgeHeader.fileKeySize
            else { continue }
            return key
        }
        throw StoreError(.corrupt, "the remote's key does not open it")
    }

    private func wrappingCipher(sharedSecret: [UInt8], share: [UInt8]) throws -> Primitives.Cipher {
        .chaCha(key: try Primitives.hkdf(sharedSecret, salt: share + recipient, label: "age-encryption.org/v1/X25519"))
    }
}

/// A passphrase, which age stretches with scrypt.
struct AgePassphrase: AgeKey {
    /// More would let a damaged file ask for over a gigabyte of memory.
    private static let largestWorkFactor = 20
    private static let stanzaType = "scrypt"
    private static let saltSize = 16

    let text: String
    /// For the files that it locks.
    var workFactor = AgeIdentity.defaultWorkFactor

    func wrap(fileKey: [UInt8]) throws -> AgeHeader.Stanza {
        let salt = Primitives.randomBytes(Self.saltSize)
        let cipher = try Self.wrappingCipher(text.precomposedStringWithCanonicalMapping, salt, workFactor)
        return AgeHeader.Stanza(
            arguments: [Self.stanzaType, salt.ageBase64, String(workFactor)], body: try cipher.seal(fileKey))
    }

    func fileKey(in header: AgeHeader) throws -> [UInt8] {
        guard header.stanzas.count == 1, case let arguments = header.stanzas[0].arguments, arguments.count == 3,
            arguments[0] == Self.stanzaType, let salt = [UInt8](ageBase64: arguments[1]), salt.count == Self.saltSize,
            let workFactor = Int(arguments[2]), (1...Self.largestWorkFactor).contains(workFactor)
        else { throw StoreError(.corrupt, "it is not locked by a passphrase with a work factor of up to 20") }
        // Keyboards differ in how they spell an accented letter, and age itself takes the bytes as they come.
        let spellings = [text.precomposedStringWithCanonicalMapping, text].withoutRepeats(of: { Array($0.utf8) })
        for spelling in spellings {
            let key = try Self.wrappingCipher(spelling, salt, workFactor).open(header.stanzas[0].body)
            if let key, key.count == AgeHeader.fileKeySize { return key }
        }
        throw StoreError(.refused, "the passphrase is wrong")
    }

    private static func wrappingCipher(_ text: String, _ salt: [UInt8], _ workFactor: Int) throws -> Primitives.Cipher {
        let salt = Array("age-encryption.org/v1/scrypt".utf8) + salt
        return .chaCha(key: try Primitives.scrypt(text, salt: salt, workFactor: workFactor))
    }
}

extension AgeIdentity {
    /// The same as age's own. It takes 256 MiB and about a second.
    package static let defaultWorkFactor = 18

    /// Returns the identity as a file that a passphrase locks. `age --decrypt` opens it, and `age -i` accepts it.
    package func locked(with passphrase: String, workFactor: Int) throws -> Data {
        let key = AgePassphrase(text: passphrase, workFactor: workFactor)
        return try AgeEncryption(of: ObjectBody(Data((secretText + "\n").utf8)), to: key).readAll()
    }

    /// Opens what ``locked(with:workFactor:)`` made.
    package init(unlocking file: Data, with passphrase: String) throws {
        var plain = Data()
        let decryption = AgeDecryption(key: AgePassphrase(text: passphrase))
        try file.withUnsafeBytes { try decryption.take($0) { plain.append(contentsOf: $0) } }
        try decryption.finish { plain.append(contentsOf: $0) }
        guard let identity = try AgeIdentity(text: String(decoding: plain, as: UTF8.self)) else {
            throw StoreError(.corrupt, "it holds no key")
        }
        self = identity
    }
}
