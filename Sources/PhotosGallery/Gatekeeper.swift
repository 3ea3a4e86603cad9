import Foundation

/// Decides who may ask at all.
struct Gatekeeper {
    private let token: String?
    /// Browsers share cookies among the ports of a host.
    private let cookieName: String

    init(token: String?, port: Int) { (self.token, cookieName) = (token, "photokit-\(port)") }

    static func newToken() -> String {
        (0..<16).map { _ in String(format: "%02x", UInt8.random(in: 0...255)) }.joined()
    }

    /// Throws unless the request may go on. For the printed link, it returns the response that signs the browser in.
    func check(_ request: Request) throws -> Response? {
        guard let host = request.header("Host") else { throw HTTPError(400, "the Host header is missing") }
        // Another site can point its own name at this machine, but the browser then sends that name.
        guard token != nil || Self.isLoopback(host) else {
            throw HTTPError(403, "the gallery answers only to localhost and loopback addresses")
        }
        try refuseOtherSites(request, host: host)
        guard let token else { return nil }
        if request.isRead, request.path == "/", Self.matches(request["token"], token) {
            var response = Response(status: 303)
            response.headers = [
                "Location": "/", "Cache-Control": "no-store",
                "Set-Cookie": "\(cookieName)=\(token); Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax",
            ]
            return response
        }
        guard
            Self.matches(request.cookie(cookieName), token)
                || Self.matches(request.header("Authorization"), "Bearer \(token)")
        else {
            throw HTTPError(
                401, "open the link that `photokit serve` printed, which has the token",
                headers: ["WWW-Authenticate": "Bearer"])
        }
        return nil
    }

    private func refuseOtherSites(_ request: Request, host: String) throws {
        if let origin = request.header("Origin"), origin != "http://\(host)", origin != "https://\(host)" {
            throw HTTPError(403, "requests from other sites are refused")
        }
        // Images and scripts are fetched with no Origin. A link to the page is harmless.
        guard let site = request.header("Sec-Fetch-Site"), site != "same-origin", site != "none" else { return }
        guard request.isRead, request.header("Sec-Fetch-Dest") == "document", !request.path.hasPrefix("/api/") else {
            throw HTTPError(403, "requests from other sites are refused")
        }
    }

    private static func isLoopback(_ host: String) -> Bool {
        var name = host.utf8[...]
        if let colon = name.lastIndex(of: UInt8(ascii: ":")), name.last != UInt8(ascii: "]") { name = name[..<colon] }
        let text = String(Substring(name))
        var address = in_addr()
        if inet_pton(AF_INET, text, &address) == 1 { return UInt32(bigEndian: address.s_addr) >> 24 == 127 }
        return text == "[::1]" || text.lowercased() == "localhost"
    }

    /// Takes as long wherever the first difference is.
    private static func matches(_ offered: String?, _ secret: String) -> Bool {
        guard let offered, offered.utf8.count == secret.utf8.count else { return false }
        return zip(offered.utf8, secret.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }
}
