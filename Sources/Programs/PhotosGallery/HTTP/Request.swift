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

    /// The client's address in digits. A proxy on this machine is believed when it names its own client.
    var address: String {
        let peer = withUnsafeTemporaryAllocation(of: CChar.self, capacity: 128) { text in
            photos_request_address(connection, text.baseAddress!, text.count)
            return String(cString: text.baseAddress!)
        }
        let isLocal = peer == "::1" || peer.hasPrefix("127.") || peer.hasPrefix("::ffff:127.")
        guard isLocal, let named = header("X-Forwarded-For")?.split(separator: ",").last else { return peer }
        return String(named.trimmingCharacters(in: .whitespaces).prefix(64))
    }

    /// Whether a browser is opening this as a page.
    var wantsPage: Bool { isRead && !isForAPI && header("Accept")?.contains("text/html") == true }

    /// Keeps the connection from being closed as idle, after the gallery itself has kept the client waiting.
    func restartIdleTime() { photos_request_restart_timeout(connection, UInt32(Limits.idleSeconds)) }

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
