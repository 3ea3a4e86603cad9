import Photos

/// A library served to browsers: the page, and the JSON API that it runs on.
public final class Gallery {
    /// The link to open. It holds the token.
    public let link: String
    /// Why the library could not keep the token, so that the link ends with this gallery. Nil when it will last.
    public private(set) var temporaryTokenReason: String?
    private let server: HTTPServer
    private let services: Services

    /// Starts serving.
    ///
    /// - Parameters:
    ///   - library: The library to serve, with the access that it was opened with.
    ///   - host: The address to listen on.
    ///   - port: With 0, a free one is chosen.
    ///   - token: The secret that clients must show. If nil, it is the library's own, which is made on first use.
    ///   - webFolder: Serves the page from this folder, read at each request, instead of the built-in one.
    public init(library: PHPhotoLibrary, host: String, port: Int, token: String?, webFolder: URL?) throws {
        let given = token.flatMap(Token.init)
        guard token == nil || given != nil else {
            throw GalleryError("the token must have 16 to 256 letters, digits, hyphens and underscores")
        }
        let listener = try Listener(host: host, port: port)
        let file = TokenFile(in: library.url)
        do { if given == nil { try file.create() } } catch let error as GalleryError {
            temporaryTokenReason = error.errorDescription
        }
        services = Services(library: library, webFiles: WebFiles(folder: webFolder))
        let router = Router(gatekeeper: Gatekeeper(port: listener.port) { given ?? file.current }, services: services)
        server = try HTTPServer(on: listener) { try router.exchange(for: $0) }
        link = "http://\(listener.host):\(listener.port)/?token=\((given ?? file.current).text)"
    }

    /// Gives a library a new token. From then on every gallery refuses the old one, also one that is running.
    public static func replaceToken(of library: PHPhotoLibrary) throws { try TokenFile(in: library.url).replace() }

    /// Ends conversions and downloads, closes every connection, and waits for changes that are under way.
    public func stop() {
        services.stop()
        server.stop()
    }
}

/// Why the gallery cannot start.
struct GalleryError: LocalizedError {
    let errorDescription: String?

    init(_ message: String) { errorDescription = message }
}
