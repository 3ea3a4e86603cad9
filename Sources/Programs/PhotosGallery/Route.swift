import Photos

/// One row of the API's table: a method, a path below `/api`, and the code that answers it.
struct Route: Sendable {
    /// What a handler is given.
    struct Input {
        let request: Request
        /// The segment of the path that stands where the route has `:id`. Empty for a route without one.
        let id: String
        let body: Data
    }

    enum Handler: Sendable {
        /// Runs once the whole body, which must be empty or JSON, is in memory.
        case buffered(@Sendable (Services, Input) throws -> Response)
        /// Runs as soon as the headers are in, and returns what takes the body piece by piece.
        case streaming(@Sendable (Services, Request) throws -> any Exchange)
    }

    private static let placeholder: Substring = ":id"

    let method: String
    let handler: Handler
    private let pattern: [Substring]

    init(_ method: String, _ path: String, answer: @escaping @Sendable (Services, Input) throws -> Response) {
        self.init(method, path, handler: .buffered(answer))
    }

    init(_ method: String, _ path: String, handler: Handler) {
        self.method = method
        self.handler = handler
        pattern = path.split(separator: "/")
    }

    /// Whether a path's segments after `api` are this route's, whatever the method.
    func matches(_ segments: [Substring]) -> Bool {
        pattern.elementsEqual(segments) { $0 == Self.placeholder || $0 == $1 }
    }

    /// The value of `:id` in segments that match.
    func id(in segments: [Substring]) -> String {
        pattern.firstIndex(of: Self.placeholder).map { String(segments[$0]) } ?? ""
    }
}
