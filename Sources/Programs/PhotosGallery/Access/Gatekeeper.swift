import Foundation

/// Identifies who sent a request, and refuses other sites. What a caller may then do is in ``AccessRules``.
///
/// Nothing is remembered between requests, so a token that is revoked fails at the next one.
struct Gatekeeper: Sendable {
    private let currentToken: @Sendable () -> Token
    private let household: Household
    private let cookies: Cookies

    init(household: Household, cookies: Cookies, currentToken: @escaping @Sendable () -> Token) {
        self.household = household
        self.cookies = cookies
        self.currentToken = currentToken
    }

    /// Throws unless the request comes from the gallery's own page or from no page.
    func refuseOtherSites(_ request: Request) throws {
        guard let host = request.header("Host") else { throw HTTPError(400, "the Host header is missing") }
        if let origin = request.header("Origin"), origin != "http://\(host)", origin != "https://\(host)" {
            throw HTTPError(403, "requests from other sites are refused")
        }
        // Images and scripts are fetched with no Origin. A link to the page is harmless.
        guard let site = request.header("Sec-Fetch-Site"), site != "same-origin", site != "none" else { return }
        guard request.isRead, request.header("Sec-Fetch-Dest") == "document", !request.isForAPI else {
            throw HTTPError(403, "requests from other sites are refused")
        }
    }

    /// If the request is for the printed link, the response that signs the browser in.
    func welcome(for request: Request) -> Response? {
        guard request.isRead, request.path == "/", let offered = request["token"] else { return nil }
        let token = currentToken()
        guard Secret.matches(offered, token.text) else { return nil }
        var response = Response(status: 303)
        response.headers = [
            "Location": "/#key=\(token.key)", "Cache-Control": "no-store",
            "Set-Cookie": cookies.setting(cookies.signInName, to: token.cookie, for: request),
        ]
        return response
    }

    func identify(_ request: Request) -> Caller {
        switch request.header("Authorization").flatMap(Authorization.init) {
        case .bearer(let token):
            return holder(of: token, in: request)
        case .basic(let password):
            // A browser repeats a Basic password by itself, so only a token that cannot read is taken that way.
            if let device = household.records.device(withToken: password) { return .device(device) }
        case nil:
            break
        }
        return identifyBrowser(request)
    }

    /// Whether a caller has not been revoked since their request began. A long upload or download asks this.
    func isStillAdmitted(_ caller: Caller) -> Bool {
        let records = household.records
        return switch caller {
        case .guest(let link): records.links.contains { $0.id == link.id && !$0.hasExpired }
        case .device(let device): records.devices.contains { $0.id == device.id }
        case .account(_, let signIn?): records.signIns.contains { $0.id == signIn }
        case .account(_, nil): true
        case .anonymous, .browser, .lockedGuest: false
        }
    }

    /// A browser shows a token in two halves: see ``Token``.
    private func identifyBrowser(_ request: Request) -> Caller {
        let signInCookie = request.cookie(cookies.signInName)
        guard request.isForAPI else {
            // The page's own files hold nothing of a library, and are loaded before any script can add the key.
            guard let signInCookie else { return .anonymous }
            if Secret.matches(signInCookie, currentToken().cookie) { return .browser(Account.ownerID) }
            return household.records.signIn(withCookie: signInCookie).map { .browser($0.account) } ?? .anonymous
        }
        guard let key = request["key"], !key.isEmpty else { return .anonymous }
        if let signInCookie {
            let caller = holder(of: signInCookie + key, in: request)
            if caller.ownsLibrary { return caller }
        }
        guard let linkCookie = request.cookie(cookies.linkName(forKey: key)) else { return .anonymous }
        let caller = holder(of: linkCookie + key, in: request)
        return caller.link == nil ? .anonymous : caller
    }

    private func holder(of token: String, in request: Request) -> Caller {
        if Secret.matches(token, currentToken().text) { return .account(Account.ownerID, signIn: nil) }
        let records = household.records
        if let signIn = records.signIn(withToken: token) {
            household.noteUse(of: signIn)
            return .account(signIn.account, signIn: signIn.id)
        }
        if let device = records.device(withToken: token) { return .device(device) }
        guard let link = records.link(withToken: token) else { return .anonymous }
        let isOpen = link.passwordHash == nil || Secret.matches(request.cookie(cookies.passName(of: link)), link.pass)
        return isOpen ? .guest(link) : .lockedGuest(link)
    }
}
