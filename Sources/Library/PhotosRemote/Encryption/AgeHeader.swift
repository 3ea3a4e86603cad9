import Foundation

/// The start of a file in the format of age-encryption.org/v1: the file's key, wrapped for each who may read it, and
/// then the nonce of the payload.
struct AgeHeader {
    /// The file key, wrapped for one recipient.
    struct Stanza {
        /// The first one is the type.
        let arguments: [String]
        let body: [UInt8]
    }

    static let fileKeySize = 16
    /// Far more than a header with a hundred recipients needs.
    static let sizeLimit = 16 << 10

    private static let version = "age-encryption.org/v1"
    private static let nonceSize = 16
    private static let lineWidth = 64
    private static let newline = UInt8(ascii: "\n")

    let stanzas: [Stanza]
    /// All that comes before the payload's first chunk.
    let bytes: [UInt8]
    /// How many of those bytes the MAC covers.
    private let authenticatedCount: Int
    private let mac: [UInt8]

    /// Makes a header for one recipient, with a fresh nonce.
    init(_ stanza: Stanza, fileKey: [UInt8]) throws {
        let arguments = stanza.arguments.joined(separator: " ")
        let authenticated = Array("\(Self.version)\n-> \(arguments)\n\(stanza.body.ageBase64)\n---".utf8)
        stanzas = [stanza]
        authenticatedCount = authenticated.count
        mac = try Self.mac(of: authenticated, fileKey: fileKey)
        bytes = authenticated + Array(" \(mac.ageBase64)\n".utf8) + Primitives.randomBytes(Self.nonceSize)
    }

    /// Parses the header at the start of a file. Nil if more bytes are needed.
    init?(atStartOf file: [UInt8]) throws {
        let damage = StoreError(.corrupt, "it does not start as a file of age does")
        guard let end = file.firstRange(of: "\n---".utf8)?.upperBound,
            let lineEnd = file[end...].firstIndex(of: Self.newline), lineEnd + Self.nonceSize < file.count
        else {
            guard file.count < Self.sizeLimit else { throw damage }
            return nil
        }
        var lines = file[..<lineEnd].split(separator: Self.newline, omittingEmptySubsequences: false)
            .map { String(decoding: $0, as: UTF8.self) }[...]
        guard lines.popFirst() == Self.version, let last = lines.popLast(), last.hasPrefix("--- "),
            let mac = [UInt8](ageBase64: String(last.dropFirst("--- ".count)))
        else { throw damage }
        var stanzas: [Stanza] = []
        while let first = lines.popFirst() {
            // A body ends with its first line that is not full.
            guard first.hasPrefix("-> "), let bodyEnd = lines.firstIndex(where: { $0.utf8.count < Self.lineWidth }),
                let body = [UInt8](ageBase64: lines[...bodyEnd].joined())
            else { throw damage }
            stanzas.append(Stanza(arguments: first.split(separator: " ").dropFirst().map(String.init), body: body))
            lines = lines[(bodyEnd + 1)...]
        }
        self.stanzas = stanzas
        self.mac = mac
        authenticatedCount = end
        bytes = Array(file[...(lineEnd + Self.nonceSize)])
    }

    /// Checks the header's MAC, and returns the cipher of the payload.
    func payloadCipher(fileKey: [UInt8]) throws -> Primitives.Cipher {
        let expected = try Self.mac(of: Array(bytes[..<authenticatedCount]), fileKey: fileKey)
        // The comparison takes the same time wherever the two differ.
        guard expected.count == mac.count, zip(expected, mac).reduce(0, { $0 | ($1.0 ^ $1.1) }) == 0 else {
            throw StoreError(.corrupt, "its header has been altered")
        }
        return .chaCha(key: try Primitives.hkdf(fileKey, salt: bytes.suffix(Self.nonceSize), label: "payload"))
    }

    private static func mac(of header: [UInt8], fileKey: [UInt8]) throws -> [UInt8] {
        try Primitives.hmac(key: Primitives.hkdf(fileKey, label: "header"), message: header)
    }
}

extension [UInt8] {
    /// Base64 without padding.
    var ageBase64: String { Data(self).base64EncodedString().filter { $0 != "=" } }

    /// Nil unless the text is exactly what ``ageBase64`` gives.
    init?(ageBase64 text: String) {
        let padding = String(repeating: "=", count: (4 - text.utf8.count % 4) % 4)
        guard let data = Data(base64Encoded: text + padding), Array(data).ageBase64 == text else { return nil }
        self.init(data)
    }
}
