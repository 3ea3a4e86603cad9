import Foundation

/// The secret in an `Authorization` header.
enum Authorization {
    case bearer(String)
    /// The user name is ignored.
    case basic(password: String)

    init?(_ header: String) {
        guard let space = header.utf8.firstIndex(of: UInt8(ascii: " ")) else { return nil }
        let secret = String(Substring(header.utf8[space...].dropFirst()))
        switch Substring(header.utf8[..<space]).lowercased() {
        case "bearer":
            self = .bearer(secret)
        case "basic":
            guard let pair = Data(base64Encoded: secret), let colon = pair.lastIndex(of: UInt8(ascii: ":")) else {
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
