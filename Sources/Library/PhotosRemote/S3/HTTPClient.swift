internal import CPhotosHTTP
import Foundation
import PhotosCore

struct HTTPRequest {
    var method: String
    var url: String
    var headers: [String: String]
    /// A part of an object to send.
    var body: (source: ObjectBody, range: Range<Int>)?
    /// How long the transfer may stand still.
    var stallSeconds: Int
}

struct HTTPResponse {
    var status = 0
    /// The names are in lower case.
    var headers: [String: String] = [:]
    /// Empty for a success that was streamed.
    var body = Data()

    var isSuccess: Bool { (200..<300).contains(status) }
}

/// The exchange broke off, or never began.
struct HTTPFailure: Error {
    let cause: String
    let mayBeTransient: Bool
}

/// Makes requests from any number of threads, over connections that it keeps open.
final class HTTPClient: Sendable {
    typealias Receiver = (HTTPResponse, UnsafeRawBufferPointer) throws -> Void

    private let settings: S3Settings
    private let idle = Locked<[UnsafeMutableRawPointer]>([])

    init(settings: S3Settings) { self.settings = settings }

    deinit { for handle in idle.current { photos_http_close(handle) } }

    /// Sends a request and waits for the response. An HTTP error status is returned, and not thrown.
    ///
    /// - Parameters:
    ///   - progress: Gets the offset in the source up to which the body has been sent.
    ///   - receive: Takes the body of a success, if `streams`. Any other body is collected.
    func perform(
        _ request: HTTPRequest, pace: Pace, streams: Bool, progress: (Int) throws -> Void = { _ in }, receive: Receiver
    ) throws -> HTTPResponse {
        guard let handle = idle.withLock({ $0.popLast() }) ?? photos_http_open() else {
            throw HTTPFailure(cause: "libcurl.so.4 cannot be loaded: install libcurl4", mayBeTransient: false)
        }
        defer { idle.withLock { $0.append(handle) } }
        return try withoutActuallyEscaping(progress) { progress in
            try withoutActuallyEscaping(receive) { receive in
                try run(Exchange(request, pace: pace, progress: progress, receive: streams ? receive : nil), on: handle)
            }
        }
    }

    /// Performs one HTTP request on a handle, and returns the response or throws the transport's error.
    private func run(_ exchange: Exchange, on handle: UnsafeMutableRawPointer) throws -> HTTPResponse {
        let request = exchange.request
        var message = [CChar](repeating: 0, count: Int(PHOTOS_HTTP_ERROR_SIZE))
        /// Passes the request to the C client, while its strings are valid as C pointers.
        func perform(
            _ method: UnsafePointer<CChar>, _ url: UnsafePointer<CChar>, _ headers: UnsafePointer<CChar>,
            _ certificates: UnsafePointer<CChar>
        ) -> PhotosHTTPOutcome {
            let plain = PhotosHTTPRequest(
                method: method, url: url, headers: headers, certificates: certificates,
                body_length: Int64(request.body?.range.count ?? -1), connect_seconds: settings.connectSeconds,
                stall_seconds: request.stallSeconds, buffer_size: exchange.pace.pieceSize,
                avoids_proxy: settings.isLoopback,
                context: Unmanaged.passUnretained(exchange).toOpaque(),
                send: { Exchange.at($0).send(UnsafeMutableRawBufferPointer(start: $1, count: $2), at: Int($3)) },
                receive: { Exchange.at($0).take(UnsafeRawBufferPointer(start: $2, count: $3), isHeader: $1) })
            return photos_http_perform(handle, plain, &message)
        }
        let outcome = perform(
            request.method, request.url, request.headers.map { "\($0): \($1)\0" }.joined(), settings.certificates)
        if let error = exchange.error { throw error }
        // A server that refuses an upload may hang up before it has all of it.
        if outcome == PhotosHTTPDone || exchange.response.status >= 300 { return exchange.response }
        let cause = String(decoding: message.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
        throw HTTPFailure(cause: cause, mayBeTransient: outcome != PhotosHTTPUntrusted)
    }
}

/// What libcurl's callbacks work on. It stays on the calling thread.
private final class Exchange {
    /// A full page of a listing is below 2 MB.
    private static let bodyLimit = 8 << 20

    let request: HTTPRequest
    let pace: Pace
    private(set) var response = HTTPResponse()
    private(set) var error: (any Error)?
    private let progress: (Int) throws -> Void
    private let receive: HTTPClient.Receiver?

    init(_ request: HTTPRequest, pace: Pace, progress: @escaping (Int) throws -> Void, receive: HTTPClient.Receiver?) {
        self.request = request
        self.pace = pace
        self.progress = progress
        self.receive = receive
    }

    /// Returns the exchange that a callback's context pointer refers to.
    static func at(_ pointer: UnsafeMutableRawPointer) -> Exchange {
        Unmanaged<Exchange>.fromOpaque(pointer).takeUnretainedValue()
    }

    /// Fills libcurl's buffer with the next part of the body. Returns the number of bytes, or -1 after an error.
    func send(_ buffer: UnsafeMutableRawBufferPointer, at offset: Int) -> Int {
        guard let (source, range) = request.body, offset < range.count else { return 0 }
        do {
            let part = UnsafeMutableRawBufferPointer(rebasing: buffer.prefix(min(range.count - offset, pace.pieceSize)))
            pace.limit?.wait(for: part.count)
            try source.fill(part, at: range.lowerBound + offset)
            try progress(range.lowerBound + offset + part.count)
            return part.count
        } catch {
            self.error = error
            return -1
        }
    }

    /// Handles a header line or a part of the response's body. Returns false after an error, to stop the transfer.
    func take(_ bytes: UnsafeRawBufferPointer, isHeader: Bool) -> Bool {
        do {
            if isHeader {
                takeHeader(String(decoding: bytes, as: UTF8.self).trimmingCharacters(in: .whitespacesAndNewlines))
            } else if let receive, response.isSuccess {
                try receive(response, bytes)
                pace.limit?.wait(for: bytes.count)
            } else if response.body.count < Self.bodyLimit {
                response.body.append(contentsOf: bytes)
            } else {
                throw HTTPFailure(cause: "its answer is too long for an S3 server's", mayBeTransient: false)
            }
            return true
        } catch {
            self.error = error
            return false
        }
    }

    /// Adds a header line to the response. A status line starts a new response.
    private func takeHeader(_ line: String) {
        if line.hasPrefix("HTTP/") {
            response = HTTPResponse(status: line.split(separator: " ").dropFirst().first.flatMap { Int($0) } ?? 0)
        } else if let colon = line.firstIndex(of: ":") {
            response.headers[line[..<colon].lowercased()] = String(line[colon...].dropFirst().drop { $0 == " " })
        }
    }
}
