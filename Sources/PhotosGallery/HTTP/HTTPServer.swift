internal import CPhotosServer
import Foundation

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
