import Photos

/// A library served to browsers: the page, and the JSON API that it runs on.
public final class Gallery {
    /// The link to open. It holds the token, if there is one.
    public let link: String
    private let server: HTTPServer
    private let routes: Routes

    /// Starts serving.
    ///
    /// - Parameters:
    ///   - library: The library to serve, with the access that it was opened with.
    ///   - host: The address to listen on.
    ///   - port: With 0, a free one is chosen.
    ///   - token: The secret that clients must show. If nil, one is made for any address but loopback.
    ///   - webFolder: Serves the page from this folder, read at each request, instead of the built-in one.
    public init(library: PHPhotoLibrary, host: String, port: Int, token: String?, webFolder: URL?) throws {
        if let token, token.wholeMatch(of: /[A-Za-z0-9_-]{16,256}/) == nil {
            throw GalleryError("the token must have 16 to 256 letters, digits, hyphens and underscores")
        }
        let listener = try Listener(host: host, port: port)
        let token = token ?? (listener.isLoopback ? nil : Gatekeeper.newToken())
        let routes = Routes(
            library: library, gatekeeper: Gatekeeper(token: token, port: listener.port),
            webFiles: WebFiles(folder: webFolder))
        self.routes = routes
        server = try HTTPServer(on: listener) { try routes.exchange(for: $0) }
        link = "http://\(listener.host):\(listener.port)/" + (token.map { "?token=\($0)" } ?? "")
    }

    /// Ends conversions and downloads, closes every connection, and waits for changes that are under way.
    public func stop() {
        routes.stop()
        server.stop()
    }
}

/// Why the gallery cannot start.
struct GalleryError: LocalizedError {
    let errorDescription: String?

    init(_ message: String) { errorDescription = message }
}
