import Foundation

/// Identifies who sent a request, and refuses strangers and other sites.
struct Gatekeeper {
    enum Admission {
        /// The request goes on to its route, in this caller's name.
        case caller(Caller)
        /// The request is for the printed link. This response signs the browser in.
        case signIn(Response)
    }

    private let currentToken: @Sendable () -> Token
    /// It has the port, so that two galleries on one host do not replace each other's cookie.
    private let cookieName: String

    init(port: Int, currentToken: @escaping @Sendable () -> Token) {
        self.currentToken = currentToken
        cookieName = "photokit-\(port)"
    }

    /// Throws unless the request shows the token, and comes from the gallery's own page or from no page.
    func admit(_ request: Request) throws -> Admission {
        guard let host = request.header("Host") else { throw HTTPError(400, "the Host header is missing") }
        try refuseOtherSites(request, host: host)
        let token = currentToken()
        if request.isRead, request.path == "/", Self.matches(request["token"], token.text) {
            var response = Response(status: 303)
            response.headers = [
                "Location": "/#key=\(token.key)", "Cache-Control": "no-store",
                "Set-Cookie": "\(cookieName)=\(token.cookie); Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax",
            ]
            return .signIn(response)
        }
        if Self.matches(request.header("Authorization"), "Bearer \(token.text)") { return .caller(.owner) }
        // The page's own files hold nothing of the library, and are loaded before any script can add the key.
        guard Self.matches(request.cookie(cookieName), token.cookie),
            !request.isForAPI || Self.matches(request["key"], token.key)
        else {
            throw HTTPError(
                401, "open the link that `photokit serve` printed, which has the token",
                headers: ["WWW-Authenticate": "Bearer"])
        }
        return .caller(.owner)
    }

    private func refuseOtherSites(_ request: Request, host: String) throws {
        if let origin = request.header("Origin"), origin != "http://\(host)", origin != "https://\(host)" {
            throw HTTPError(403, "requests from other sites are refused")
        }
        // Images and scripts are fetched with no Origin. A link to the page is harmless.
        guard let site = request.header("Sec-Fetch-Site"), site != "same-origin", site != "none" else { return }
        guard request.isRead, request.header("Sec-Fetch-Dest") == "document", !request.isForAPI else {
            throw HTTPError(403, "requests from other sites are refused")
        }
    }

    /// Compares in constant time, so that the time of an answer tells nothing about the secret.
    private static func matches(_ offered: String?, _ secret: some StringProtocol) -> Bool {
        guard let offered, offered.utf8.count == secret.utf8.count else { return false }
        return zip(offered.utf8, secret.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }
}
