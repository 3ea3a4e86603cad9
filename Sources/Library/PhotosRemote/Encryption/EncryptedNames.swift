/// Turns keys into names that tell nothing but their top folder, and back.
///
/// The key `folder/stem.rest` becomes `folder/<tag>.<sealed key>`. The tag is an HMAC of the stem, so that the keys
/// with one stem can still be listed. The key is sealed with AES-SIV, so it always gets the same name, and nobody
/// without the identity can make a name up.
struct EncryptedNames: Sendable {
    private static let tagSize = 10
    /// Only this folder can have millions of objects, so it has subfolders.
    private static let spreadFolder = "blobs/"

    private let tagKey: [UInt8]
    private let cipher: Primitives.Cipher

    init(identity: AgeIdentity) throws {
        tagKey = try identity.subkey(for: "name tags")
        cipher = .siv(key: try identity.subkey(for: "names", count: 2 * Primitives.keySize))
    }

    /// Returns the name under which a key is stored.
    func name(of key: ObjectKey) throws -> ObjectKey {
        let text = key.description
        return try ObjectKey(taggedPrefix(of: text) + Bech32.digits(of: cipher.seal(Array(text.utf8))))
    }

    /// Returns the key that a stored name stands for. Nil for a name that this identity did not make.
    func key(named name: ObjectKey) -> ObjectKey? {
        guard let sealed = name.description.split(separator: ".").last.flatMap({ Bech32.bytes(inDigits: $0) }),
            let text = cipher.open(sealed), let key = try? ObjectKey(String(decoding: text, as: UTF8.self)),
            (try? self.name(of: key)) == name
        else { return nil }
        return key
    }

    /// Returns a prefix of the names of all keys with this prefix. Other names may have it too.
    func namePrefix(forKeys prefix: String) throws -> String {
        try prefix.contains(".") ? taggedPrefix(of: prefix) : Self.folder(of: prefix)
    }

    private func taggedPrefix(of key: String) throws -> String {
        let stem = key.utf8.prefix { $0 != UInt8(ascii: ".") }
        let tag = Bech32.digits(of: Array(try Primitives.hmac(key: tagKey, message: Array(stem)).prefix(Self.tagSize)))
        let folder = Self.folder(of: key)
        return folder + (folder == Self.spreadFolder ? "\(tag.prefix(2))/" : "") + tag + "."
    }

    /// The first part of a key with its slash. Empty if there is no slash.
    private static func folder(of key: String) -> String { key.firstIndex(of: "/").map { String(key[...$0]) } ?? "" }
}
