import Foundation

/// The secret in an `Authorization` header.
enum Authorization {
    case bearer(String)
    /// The user name is ignored.
    case basic(password: String)

    init?(_ header: String) {
        let words = header.utf8.split(separator: UInt8(ascii: " "), maxSplits: 1).map { String(decoding: $0, as: UTF8.self) }
        guard words.count == 2 else { return nil }
        switch words[0].lowercased() {
        case "bearer":
            self = .bearer(words[1])
        case "basic":
            guard let pair = Data(base64Encoded: words[1]), let colon = pair.lastIndex(of: UInt8(ascii: ":")) else {
                return nil
            }
            // A token that is pasted on a phone often brings a space along.
            let password = String(decoding: pair[(colon + 1)...], as: UTF8.self)
            self = .basic(password: password.trimmingCharacters(in: .whitespacesAndNewlines))
        default:
            return nil
        }
    }
}
