internal import CPhotosServer
import Foundation

/// Takes a request's body piece by piece, and then answers.
protocol Exchange: AnyObject {
    func receive(_ bytes: UnsafeRawBufferPointer)
    func response() -> Response
}

/// A listening socket.
struct Listener {
    let port: Int
    let isLoopback: Bool
    /// The host of a URL that reaches it.
    let host: String
    fileprivate let socket: Int32

    init(host: String, port: Int) throws {
        guard photos_server_load() else {
            throw GalleryError("the gallery needs libmicrohttpd: apt install libmicrohttpd12")
        }
        var listener = PhotosListener()
        if let reason = photos_server_listen(host, Int32(port), &listener) {
            throw GalleryError("cannot listen on \(host), port \(port): \(String(cString: reason))")
        }
        let address = withUnsafeBytes(of: listener.address) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
        (socket, self.port, isLoopback) = (listener.socket, Int(listener.port), listener.is_loopback)
        self.host = listener.is_wildcard ? Self.machineName : address.contains(":") ? "[\(address)]" : address
    }

    private static var machineName: String {
        var name = [UInt8](repeating: 0, count: 256)
        _ = name.withUnsafeMutableBytes { gethostname($0.bindMemory(to: CChar.self).baseAddress!, $0.count - 1) }
        return String(decoding: name.prefix { $0 != 0 }, as: UTF8.self)
    }
}

/// An HTTP/1.1 server with a thread for each connection, so that a handler may block as PhotoKit's calls do.
final class HTTPServer {
    /// Looks at a request's headers. What it throws is answered without reading the body.
    typealias Handler = @Sendable (Request) throws -> any Exchange

    private final class Context {
        let handler: Handler

        init(_ handler: @escaping Handler) { self.handler = handler }
    }

    private final class Call {
        let exchange: any Exchange
        let connection: OpaquePointer

        init(_ exchange: any Exchange, on connection: OpaquePointer) {
            (self.exchange, self.connection) = (exchange, connection)
        }

        static func at(_ pointer: UnsafeMutableRawPointer) -> Unmanaged<Call> { .fromOpaque(pointer) }
    }

    private let context: Context
    private let handlers = UnsafeMutablePointer<PhotosServerHandlers>.allocate(capacity: 1)
    private var server: OpaquePointer?

    init(on listener: Listener, handler: @escaping Handler) throws {
        context = Context(handler)
        handlers.initialize(
            to: PhotosServerHandlers(
                context: Unmanaged.passUnretained(context).toOpaque(),
                begin: { context, connection, method, path in
                    let request = Request(connection, method: String(cString: method), path: String(cString: path))
                    do {
                        let exchange = try Unmanaged<Context>.fromOpaque(context).takeUnretainedValue().handler(request)
                        return Unmanaged.passRetained(Call(exchange, on: connection)).toOpaque()
                    } catch {
                        Response(error).send(on: connection)
                        return nil
                    }
                },
                receive: { Call.at($0).takeUnretainedValue().exchange.receive(.init(start: $1, count: $2)) },
                answer: {
                    let call = Call.at($0).takeUnretainedValue()
                    call.exchange.response().send(on: call.connection)
                },
                end: { Call.at($0).release() }))
        server = photos_server_start(listener.socket, handlers, UInt32(Limits.connections), UInt32(Limits.idleSeconds))
        if server == nil { throw GalleryError("libmicrohttpd cannot start on port \(listener.port)") }
    }

    deinit {
        stop()
        handlers.deallocate()
    }

    /// Closes every connection, and waits for the handlers that are running.
    func stop() { server.take().map(photos_server_stop) }
}
