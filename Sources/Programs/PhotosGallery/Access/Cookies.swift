/// The names and attributes of a gallery's cookies. None of them opens anything alone.
struct Cookies: Sendable {
    /// Holds half of the token of the owner or of a sign-in. It has the port, so that two galleries on one host do not
    /// replace each other's cookie.
    let signInName: String
    private let usesTLS: Bool

    init(port: Int, usesTLS: Bool) {
        signInName = "photokit-\(port)"
        self.usesTLS = usesTLS
    }

    /// Holds half of a link's token. Each link has its own, so that opening one signs nobody out.
    func linkName(forKey key: some StringProtocol) -> String {
        "\(signInName)-link-\(Secret.digest(of: key).prefix(8))"
    }

    /// Shows that this browser has given a link's password.
    func passName(of link: ShareLink) -> String { "\(signInName)-pass-\(link.id)" }

    /// The value of a `Set-Cookie` header. An empty value removes the cookie.
    func setting(
        _ name: String, to value: some StringProtocol, lasting seconds: Int = Limits.signInSeconds, for request: Request
    ) -> String {
        let isSecure = usesTLS || request.header("X-Forwarded-Proto") == "https"
        return "\(name)=\(value); Path=/; Max-Age=\(value.isEmpty ? 0 : seconds); HttpOnly; SameSite=Lax"
            + (isSecure ? "; Secure" : "")
    }
}
