import Foundation

/// A guest's way in: the link's page, and its password.
struct LinkVisit {
    private struct Summary: Encodable {
        var locked = false
        var originals: Bool?
        var expires: Date?
        /// Nil if the link takes no uploads.
        var uploadRoom: Int?
    }

    /// How long a browser remembers that it has given the password.
    private static let passSeconds = 30 * 86_400

    private let input: Route.Input
    private var site: Site { input.site }
    private var request: Request { input.request }

    init(_ input: Route.Input) { self.input = input }

    /// Answers with the guests' page, and gives the browser its half of the token. A link that has ended gets the same
    /// answer as one that never was.
    func page() throws -> Response {
        guard site.household.records.link(withToken: input.id) != nil, let token = Token(input.id) else {
            return try site.webFiles.refusal(404, showing: "/gone.html", to: request)
        }
        var page = try site.webFiles.response(with: "/guest.html", to: request)
        page.headers["Set-Cookie"] = site.cookies.setting(
            site.cookies.linkName(forKey: token.key), to: token.cookie, lasting: Self.passSeconds, for: request)
        page.headers["Cache-Control"] = "no-store"
        page.headers["X-Robots-Tag"] = "noindex"
        return page
    }

    /// What the link allows. Until the password is given, it tells only that one is needed.
    func summary() throws -> Response {
        guard case .guest(let link) = request.caller else { return try Response(json: Summary(locked: true)) }
        let room = link.uploadQuota.map { $0 - link.uploadedBytes }
        return try Response(json: Summary(originals: link.allowsOriginals, expires: link.expiresAt, uploadRoom: room))
    }

    func unlock() throws -> Response {
        guard let link = request.caller.link else { throw HTTPError.notFound }
        var response = Response(status: 204)
        guard link.hasPassword else { return response }
        let password = try Fields(input.body, known: "password").requiredText("password")
        guard try site.guesses.verify(password, against: link.passwordHash, of: "link \(link.id)", for: request) else {
            throw HTTPError(403, "the password is wrong")
        }
        response.headers["Set-Cookie"] = site.cookies.setting(
            site.cookies.passName(of: link), to: link.pass, lasting: Self.passSeconds, for: request)
        return response
    }
}
