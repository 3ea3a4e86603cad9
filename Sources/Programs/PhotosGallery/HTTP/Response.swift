internal import CPhotosServer
import Foundation

/// The status, headers and body of an answer to a request.
struct Response {
    enum Body {
        case bytes(Data)
        case file(FileHandle, Range<Int>)
        /// Each call blocks until it has the next piece. Nil is the end, and an error cuts the response off.
        case stream(() throws -> Data?)
        /// A range of a file that is slow to read. Each call blocks until it has the first bytes of the range that it
        /// is given, and an error cuts the response off.
        case pieces(Range<Int>, (Range<Int>) throws -> Data)
        case prepared(PreparedResponse)
    }

    /// The cache policy for a response whose URL holds the hash of its content.
    static let cachedForGood = "private, max-age=31536000, immutable"

    var status = 200
    var headers: [String: String] = [:]
    var body = Body.bytes(Data())

    init(status: Int) { self.status = status }

    init(_ body: Body, type: String, caching: String = "no-store") {
        self.body = body
        headers = ["Content-Type": type, "Cache-Control": caching]
    }

    init(_ prepared: PreparedResponse) { body = .prepared(prepared) }

    init(json value: some Encodable, status: Int = 200) throws {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .withoutEscapingSlashes
        encoder.dateEncodingStrategy = .iso8601
        self.init(.bytes(try encoder.encode(value)), type: "application/json")
        self.status = status
    }

    init(_ error: any Error) {
        let error = HTTPError(error)
        self = (try? Response(json: ["error": error.reason], status: error.status)) ?? Response(status: error.status)
        headers.merge(error.headers) { $1 }
    }

    func send(on connection: OpaquePointer) {
        let prepared = if case .prepared(let prepared) = body { prepared } else { PreparedResponse(self) }
        withExtendedLifetime(prepared) {
            if let handle = prepared.handle { photos_response_send(handle, connection, UInt32(status)) }
        }
    }
}

/// A response in the server library's form. If its body is bytes in memory, it can be sent many times, from any thread.
final class PreparedResponse: @unchecked Sendable {
    private final class Stream {
        static let blockSize = 32 << 10

        private let next: () throws -> Data?
        private var unsent = Data()

        init(_ next: @escaping () throws -> Data?) { self.next = next }

        /// Reads a range in pieces that grow, so that the first comes soon and the rest cost few requests.
        convenience init(_ range: Range<Int>, read: @escaping (Range<Int>) throws -> Data) {
            var rest = range
            self.init {
                let pieceSize = min(max(range.count - rest.count, 256 << 10), 4 << 20)
                let piece = try read(rest.prefix(pieceSize))
                rest = rest.dropFirst(piece.count)
                return piece.isEmpty ? nil : piece
            }
        }

        /// Fills some of the buffer, and returns the number of bytes or the server library's code for the end.
        func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
            while unsent.isEmpty {
                do {
                    guard let piece = try next() else { return -1 }
                    unsent = piece
                } catch {
                    return -2
                }
            }
            let count = unsent.prefix(buffer.count).copyBytes(to: buffer)
            unsent = unsent.dropFirst(count)
            return count
        }
    }

    /// Only the gallery's own page may run scripts, and it says so itself. No other site may embed anything.
    private static let safetyHeaders = [
        "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
        "X-Content-Type-Options": "nosniff", "Cross-Origin-Resource-Policy": "same-origin",
    ]

    fileprivate let handle: OpaquePointer?

    init(_ response: Response) {
        handle = Self.handle(for: response.body)
        guard let handle else { return }
        for (name, value) in Self.safetyHeaders.merging(response.headers, uniquingKeysWith: { $1 }) {
            photos_response_add_header(handle, name, value)
        }
    }

    deinit { handle.map(photos_response_release) }

    private static func handle(for body: Response.Body) -> OpaquePointer? {
        switch body {
        case .bytes(let data): return data.withUnsafeBytes { photos_response_of_bytes($0.baseAddress, $0.count) }
        case .file(let file, let range):
            let descriptor = withExtendedLifetime(file) { fcntl(file.fileDescriptor, F_DUPFD_CLOEXEC, 0) }
            return photos_response_of_file(descriptor, UInt64(range.lowerBound), UInt64(range.count))
        case .stream(let next): return handle(for: Stream(next), byteCount: nil)
        case .pieces(let range, let read): return handle(for: Stream(range, read: read), byteCount: range.count)
        case .prepared: preconditionFailure("the response is prepared already")
        }
    }

    private static func handle(for stream: Stream, byteCount: Int?) -> OpaquePointer? {
        photos_response_of_stream(
            Unmanaged.passRetained(stream).toOpaque(), Int64(byteCount ?? -1), Stream.blockSize,
            { stream, _, buffer, capacity in
                let room = UnsafeMutableRawBufferPointer(start: buffer, count: capacity)
                return Unmanaged<Stream>.fromOpaque(stream).takeUnretainedValue().read(into: room)
            }, { Unmanaged<Stream>.fromOpaque($0).release() })
    }
}
