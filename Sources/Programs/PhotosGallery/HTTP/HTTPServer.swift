internal import CPhotosServer
import Foundation

/// An HTTP/1.1 server with a thread for each connection, so that a handler may block as PhotoKit's calls do.
final class HTTPServer {
    /// Looks at a request's headers, and says who sent it. What it throws is answered without reading the body.
    typealias Handler = @Sendable (Request) throws -> (exchange: any Exchange, sender: Connections.Sender)

    private final class Context {
        let handler: Handler
        let connections = Connections()

        init(_ handler: @escaping Handler) { self.handler = handler }

        static func at(_ pointer: UnsafeMutableRawPointer) -> Context {
            Unmanaged<Context>.fromOpaque(pointer).takeUnretainedValue()
        }
    }

    private final class Call {
        let exchange: any Exchange
        let connection: OpaquePointer
        private let connections: Connections

        init(_ exchange: any Exchange, on connection: OpaquePointer, among connections: Connections) {
            self.exchange = exchange
            self.connection = connection
            self.connections = connections
        }

        deinit { connections.requestEnded(on: connection) }

        static func at(_ pointer: UnsafeMutableRawPointer) -> Unmanaged<Call> { .fromOpaque(pointer) }
    }

    private let context: Context
    private let handlers = UnsafeMutablePointer<PhotosServerHandlers>.allocate(capacity: 1)
    private let certificate: Certificate?
    private var server: OpaquePointer?

    init(on listener: Listener, certificate: Certificate?, handler: @escaping Handler) throws {
        self.certificate = certificate
        context = Context(handler)
        handlers.initialize(
            to: PhotosServerHandlers(
                context: Unmanaged.passUnretained(context).toOpaque(),
                opened: { Context.at($0).connections.add($1, socket: $2) },
                closed: { Context.at($0).connections.remove($1) },
                begin: { context, connection, method, path in
                    let request = Request(connection, method: String(cString: method), path: String(cString: path))
                    do {
                        let context = Context.at(context)
                        let (exchange, sender) = try context.handler(request)
                        try context.connections.requestBegan(on: connection, from: sender)
                        let call = Call(exchange, on: connection, among: context.connections)
                        return Unmanaged.passRetained(call).toOpaque()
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
        // The library also counts connections that have been told to close, until their threads have ended.
        server = photos_server_start(
            listener.socket, handlers, UInt32(2 * (Limits.connections + Limits.guestConnections)),
            UInt32(Limits.idleSeconds), certificate?.chain, certificate?.key)
        guard server == nil else { return }
        throw certificate?.refusal ?? GalleryError("libmicrohttpd cannot start on port \(listener.port)")
    }

    deinit {
        stop()
        handlers.deallocate()
    }

    /// Closes every connection, and waits for the handlers that are running.
    func stop() { server.take().map(photos_server_stop) }
}
