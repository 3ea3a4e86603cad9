import Photos

/// Finds out who sent each request, and hands it to its route in ``Route/all``.
struct Router {
    let gatekeeper: Gatekeeper
    let services: Services

    /// Checks who sent a request, and returns the exchange that will read its body and answer it. The server calls it
    /// when the headers have arrived, and answers an error that it throws without reading the body.
    func exchange(for request: Request) throws -> any Exchange {
        switch try gatekeeper.admit(request) {
        case .signIn(let response):
            return BufferedExchange { _ in response }
        case .caller(let caller):
            var identified = request
            identified.caller = caller
            return try dispatch(identified)
        }
    }

    private func dispatch(_ request: Request) throws -> any Exchange {
        // A grid asks for hundreds of these at once, so they are answered before the table is searched.
        if request.isRead, let thumbnail = services.pictures.cachedThumbnail(for: request) {
            try request.bodyLength(atMost: Limits.jsonBytes)
            return BufferedExchange { _ in thumbnail }
        }
        let segments = Array(request.path.split(separator: "/").dropFirst())
        let candidates = request.isForAPI ? Route.all.filter { $0.matches(segments) } : [Route.page]
        let method = request.isRead ? "GET" : request.method
        guard let route = candidates.first(where: { $0.method == method }) else {
            try request.bodyLength(atMost: Limits.jsonBytes)
            guard !candidates.isEmpty else { throw HTTPError(404, "the API has no such path") }
            let allowed = candidates.map(\.method).sorted().joined(separator: ", ")
            throw HTTPError(405, "this path takes only \(allowed)", headers: ["Allow": allowed])
        }
        switch route.handler {
        case .streaming(let begin):
            return try services.library.useChecked { try begin(services, request) }
        case .buffered(let answer):
            try requireSmallJSONBody(request)
            let id = route.id(in: segments)
            return BufferedExchange { [services] body in
                try services.library.useChecked {
                    try answer(services, Route.Input(request: request, id: id, body: body))
                }
            }
        }
    }

    /// Throws unless the request has no body, or a JSON one within the limit.
    private func requireSmallJSONBody(_ request: Request) throws {
        let length = try request.bodyLength(atMost: Limits.jsonBytes)
        // A form on another site cannot send this type.
        guard length == 0 || request.header("Content-Type")?.lowercased().hasPrefix("application/json") == true else {
            throw HTTPError(415, "the Content-Type must be application/json")
        }
    }
}
