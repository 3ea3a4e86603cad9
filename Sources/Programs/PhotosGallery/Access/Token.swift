import Foundation

/// A secret that gives rights to a gallery: the owner's, or that of a sign-in, a link or a device.
///
/// A browser keeps it in two halves. Cookies are sent to every port of a host, so another account's server on this
/// machine could get the cookie. The page therefore keeps the other half, the key, in its own origin's storage, and
/// adds it to each URL of the API. Neither half is of use alone.
struct Token {
    let text: String

    /// Nil unless the text can stand in a URL and a cookie as it is, and is long enough.
    init?(_ text: String) {
        guard text.wholeMatch(of: /[A-Za-z0-9_-]{16,256}/) != nil else { return nil }
        self.text = text
    }

    /// A new one, of 256 random bits.
    init() { text = Secret.random(bytes: 32) }

    var cookie: Substring { Substring(text.utf8.prefix(text.utf8.count / 2)) }
    var key: Substring { Substring(text.utf8.dropFirst(text.utf8.count / 2)) }
}
