import Photos

/// A library served to browsers: the page, and the JSON API that it runs on.
public final class Gallery {
    /// The link to open. It holds the token.
    public let link: String
    /// Why the library could not keep the token, so that the link ends with this gallery. Nil when it will last.
    public private(set) var temporaryTokenReason: String?
    private let server: HTTPServer
    private let site: Site
    private var upkeep: HouseholdUpkeep?

    /// Starts serving.
    ///
    /// - Parameters:
    ///   - library: The library to serve, with the access that it was opened with.
    ///   - host: The address to listen on.
    ///   - port: With 0, a free one is chosen.
    ///   - token: The secret that clients must show. If nil, it is the library's own, which is made on first use.
    ///   - webFolder: Serves the page from this folder, read at each request, instead of the built-in one.
    ///   - tls: PEM files of a certificate chain and its key. With them, the gallery speaks only HTTPS.
    public init(
        library: PHPhotoLibrary, host: String, port: Int, token: String?, webFolder: URL?,
        tls: (certificate: URL, key: URL)? = nil
    ) throws {
        let given = token.flatMap(Token.init)
        guard token == nil || given != nil else {
            throw GalleryError("the token must have 16 to 256 letters, digits, hyphens and underscores")
        }
        let certificate = try tls.map { try Certificate(chain: $0.certificate, key: $0.key) }
        let listener = try Listener(host: host, port: port)
        let file = TokenFile(in: library.url)
        do { if given == nil { try file.create() } } catch let error as GalleryError {
            temporaryTokenReason = error.errorDescription
        }
        site = Site(
            library: library, webFiles: WebFiles(folder: webFolder),
            cookies: Cookies(port: listener.port, usesTLS: tls != nil), currentToken: { given ?? file.current })
        try site.household.checkReadable()
        let router = Router(site: site)
        server = try HTTPServer(on: listener, certificate: certificate) { try router.exchange(for: $0) }
        let scheme = tls == nil ? "http" : "https"
        link = "\(scheme)://\(listener.host):\(listener.port)/?token=\((given ?? file.current).text)"
    }

    /// Starts the work that goes on without requests: analysing and backing up every account's library, and syncing.
    ///
    /// - Parameters:
    ///   - syncing: Whether the libraries that have a remote are kept in sync with it.
    ///   - report: Gets each problem once, on any thread.
    public func startUpkeep(syncing: Bool, report: @escaping @Sendable (String) -> Void) {
        upkeep?.stop()
        upkeep = HouseholdUpkeep(household: site.household, libraries: site.libraries, syncs: syncing, report: report)
    }

    /// Every route, such as `GET /api/assets/:id`, with the kinds of caller that may use it.
    public static var routes: [(name: String, roles: [String])] {
        Route.all.map { ($0.name, Role.allCases.filter(AccessRules.roles(for: $0).contains).map(\.rawValue)) }
    }

    /// Gives a library a new token. From then on every gallery refuses the old one, also one that is running.
    public static func replaceToken(of library: PHPhotoLibrary) throws { try TokenFile(in: library.url).replace() }

    /// Ends conversions and downloads, closes every connection, and waits for changes that are under way.
    public func stop() {
        upkeep?.stop()
        site.stop()
        server.stop()
    }
}

/// Why the gallery cannot start.
struct GalleryError: LocalizedError {
    let errorDescription: String?

    init(_ message: String) { errorDescription = message }
}
