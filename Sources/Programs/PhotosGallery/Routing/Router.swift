import Photos

/// Finds out who sent each request, applies the ``AccessRules``, and hands the request to its route in ``Route/all``.
struct Router {
    let site: Site

    /// Checks who sent a request, and returns the exchange that will read its body and answer it. The server calls it
    /// when the headers have arrived, and answers an error that it throws without reading the body.
    func exchange(for unidentified: Request) throws -> (exchange: any Exchange, sender: Connections.Sender) {
        try site.gatekeeper.refuseOtherSites(unidentified)
        if let welcome = site.gatekeeper.welcome(for: unidentified) {
            return (try BufferedExchange(answering: unidentified, with: welcome), .household)
        }
        var request = unidentified
        request.caller = site.gatekeeper.identify(request)
        let sender: Connections.Sender =
            switch request.caller.role {
            case .owner, .member, .device: .household
            case .guest: .guest
            case .nobody, .browser, .lockedGuest: .stranger
            }
        do { return (try dispatch(request), sender) } catch { throw HTTPError(error, for: request.caller) }
    }

    private func dispatch(_ request: Request) throws -> any Exchange {
        // A grid asks for hundreds of these at once, so they are answered before the table is searched.
        if request.isRead, case .account(let account, _) = request.caller,
            let thumbnail = try site.libraries.services(of: account).pictures.cachedThumbnail(for: request)
        {
            return try BufferedExchange(answering: request, with: thumbnail)
        }
        let segments = request.path.utf8.split(separator: UInt8(ascii: "/")).map(Substring.init)
        let role = request.caller.role
        var candidates = Route.all.filter { $0.matches(segments) }
        if request.isForAPI || candidates.count > 1 { candidates.removeAll(where: \.isFallback) }
        let permitted = candidates.filter { AccessRules.roles(for: $0).contains(role) }
        let method = request.isRead ? "GET" : request.method
        guard let route = permitted.first(where: { $0.method == method }) else {
            let forbidden = candidates.first { $0.method == method }
            return try refuse(request, forbidden: forbidden, otherMethods: permitted.map(\.method))
        }
        let input = Route.Input(request: request, id: route.id(in: segments), site: site)
        // What is open to everyone has no library to leak. Anything else needs code that was written for guests.
        guard role == .guest, !AccessRules.roles(for: route).contains(.nobody) else {
            return try run(route, with: input)
        }
        guard let guestRoute = Route.forGuests.first(where: { $0.name == route.name }) else { throw Self.forbidden }
        return try run(guestRoute, with: input)
    }

    private func run(_ route: Route, with input: Route.Input) throws -> any Exchange {
        switch route.handler {
        case .streaming(let begin):
            let services = try services(for: input.request)
            return try services.library.useChecked { try begin(services, input) }
        case .withoutLibrary(let answer):
            return try buffer(input, answer: answer)
        case .buffered(let answer):
            let services = try services(for: input.request)
            return try buffer(input) { input in try services.library.useChecked { try answer(services, input) } }
        }
    }

    /// The one library that a request may reach, without the copies that others have stopped sharing with it.
    private func services(for request: Request) throws -> Services {
        guard let account = request.caller.account else { throw Self.forbidden }
        site.sharedAlbums.catchUp(account)
        return try site.libraries.services(of: account)
    }

    /// Collects a body, which must be empty or JSON and within the limit, and then answers.
    private func buffer(_ input: Route.Input, answer: @escaping (Route.Input) throws -> Response) throws -> any Exchange
    {
        let request = input.request
        let length = try request.bodyLength(atMost: request.caller.ownsLibrary ? Limits.jsonBytes : Limits.textBytes)
        // A form on another site cannot send this type.
        guard length == 0 || request.header("Content-Type")?.lowercased().hasPrefix("application/json") == true else {
            throw HTTPError(415, "the Content-Type must be application/json")
        }
        return BufferedExchange(for: request.caller) { body in
            // A client could hold its body back until after it has been revoked.
            guard length == 0 || request.caller.account == nil || input.admissionCheck() else { throw Self.forbidden }
            var whole = input
            whole.body = body
            return try answer(whole)
        }
    }

    private static let forbidden = HTTPError(403, "this is not allowed with your token")

    /// Refuses a request that no permitted route takes. The answer depends only on the path and on the caller's role,
    /// so it tells nothing of what a library holds.
    ///
    /// - Parameter forbidden: The route that would take the request from another caller.
    private func refuse(_ request: Request, forbidden: Route?, otherMethods: [String]) throws -> any Exchange {
        let isDAV = request.path == "/dav" || request.path.hasPrefix("/dav/")
        switch request.caller.role {
        case .nobody where request.wantsPage && !isDAV:
            let page = try site.webFiles.refusal(401, showing: "/sign-in.html", to: request)
            return try BufferedExchange(answering: request, with: page)
        case .nobody where isDAV, .browser where isDAV:
            throw HTTPError(
                401, "give a device's token as the password", headers: ["WWW-Authenticate": "Basic realm=\"Photos\""])
        case .nobody:
            throw HTTPError(
                401, "sign in, or open the link that `photokit serve` printed, which has the token",
                headers: ["WWW-Authenticate": "Bearer"])
        case .lockedGuest:
            throw HTTPError(401, "this link needs its password", headers: ["WWW-Authenticate": "Bearer"])
        case .member where forbidden.map(AccessRules.roles) == [.owner]:
            throw HTTPError(403, "only the person who runs this gallery can do that")
        case _ where forbidden != nil:
            throw Self.forbidden
        default:
            try request.bodyLength(atMost: Limits.jsonBytes)
            guard !otherMethods.isEmpty else { throw HTTPError(404, "the API has no such path") }
            let allowed = otherMethods.sorted().joined(separator: ", ")
            throw HTTPError(405, "this path takes only \(allowed)", headers: ["Allow": allowed])
        }
    }
}
