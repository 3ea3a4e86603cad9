import Photos

/// A method, a path, and the code that answers it. ``AccessRules`` says for whom.
struct Route: Sendable {
    /// What a handler is given.
    struct Input {
        let request: Request
        /// The segment of the path that stands where the route has `:id`. Empty for a route without one.
        let id: String
        var body = Data()
        let site: Site

        /// The caller's account. It throws for a guest or a device, which only borrow an account's library.
        var account: Account.ID {
            get throws {
                guard case .account(let id, _) = request.caller else { throw HTTPError.notFound }
                return id
            }
        }

        /// Tells whether the caller has not been revoked since the request began.
        var admissionCheck: () -> Bool {
            { [gatekeeper = site.gatekeeper, caller = request.caller] in gatekeeper.isStillAdmitted(caller) }
        }
    }

    enum Handler: Sendable {
        /// Runs once the whole body, which must be empty or JSON, is in memory.
        case buffered(@Sendable (Services, Input) throws -> Response)
        /// The same, for a route that is given no library.
        case withoutLibrary(@Sendable (Input) throws -> Response)
        /// Runs as soon as the headers are in, and returns what takes the body piece by piece.
        case streaming(@Sendable (Services, Input) throws -> any Exchange)
    }

    private static let placeholder: Substring = ":id"
    private static let wildcard: Substring = "*"

    let method: String
    /// The method and the whole path, such as `GET /api/assets/:id`.
    let name: String
    let handler: Handler
    private let pattern: [Substring]

    init(_ method: String, _ path: String, answer: @escaping @Sendable (Services, Input) throws -> Response) {
        self.init(method, path, handler: .buffered(answer))
    }

    /// - Parameter path: It is below `/api`, unless it starts with a slash. A last `*` stands for any segments.
    init(_ method: String, _ path: String, handler: Handler) {
        let whole = path.hasPrefix("/") ? path : "/api/\(path)"
        self.method = method
        self.handler = handler
        name = "\(method) \(whole)"
        pattern = whole.split(separator: "/")
    }

    /// Whether it takes every path that no other route does.
    var isFallback: Bool { pattern == [Self.wildcard] }

    /// Whether a path's segments are this route's, whatever the method.
    func matches(_ segments: [Substring]) -> Bool {
        if pattern.last == Self.wildcard { return segments.starts(with: pattern.dropLast()) }
        return pattern.count == segments.count && pattern.elementsEqual(segments) { $0 == Self.placeholder || $0 == $1 }
    }

    /// The value of `:id` in segments that match.
    func id(in segments: [Substring]) -> String {
        pattern.firstIndex(of: Self.placeholder).map { String(segments[$0]) } ?? ""
    }
}
