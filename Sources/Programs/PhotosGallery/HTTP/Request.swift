internal import CPhotosServer
import Foundation

/// A request's line and headers. It is valid until its response has been sent.
struct Request {
    let method: String
    let path: String
    /// Who is asking. The ``Router`` sets it before any route sees the request.
    var caller = Caller.anonymous
    private let connection: OpaquePointer

    init(_ connection: OpaquePointer, method: String, path: String) {
        self.connection = connection
        self.method = method
        self.path = path
    }

    var isRead: Bool { method == "GET" || method == "HEAD" }
    /// Routes ignore repeated slashes, so this does too.
    var isForAPI: Bool { path.utf8.split(separator: UInt8(ascii: "/")).first?.elementsEqual("api".utf8) == true }
    /// Whether the client has gone away.
    var isAbandoned: Bool { photos_request_is_abandoned(connection) }

    func header(_ name: String) -> String? { photos_request_header(connection, name).map(String.init(cString:)) }
    func cookie(_ name: String) -> String? { photos_request_cookie(connection, name).map(String.init(cString:)) }

    /// A parameter of the query.
    subscript(name: String) -> String? { photos_request_parameter(connection, name).map(String.init(cString:)) }

    func number(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
        try self[name].map { text in
            guard let number = Int(text), range.contains(number) else {
                throw HTTPError(400, "\(name) must be a whole number from \(range.lowerBound) to \(range.upperBound)")
            }
            return number
        }
    }

    /// The part of a list of `total` that `offset` and `limit` ask for.
    func page(of total: Int, atMost most: Int) throws -> Range<Int> {
        let start = min(total, try number("offset", in: 0...Int(Int32.max)) ?? 0)
        return start..<min(total, start + (try limit(atMost: most)))
    }

    func limit(atMost most: Int) throws -> Int { try number("limit", in: 1...most) ?? min(100, most) }

    /// The length of the request's body. Throws if it is too long, or does not say how long it is.
    @discardableResult
    func bodyLength(atMost limit: Int) throws -> Int {
        guard header("Transfer-Encoding") == nil else { throw HTTPError(411, "a body needs a Content-Length") }
        guard let length = header("Content-Length").map({ Int($0) }) ?? 0, length <= limit else {
            throw HTTPError(413, "the body may have at most \(limit) bytes")
        }
        return length
    }
}
