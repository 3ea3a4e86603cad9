import Foundation

/// The page, its scripts and its styles.
struct WebFiles {
    private static let types = [
        "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
        "svg": "image/svg+xml", "png": "image/png", "json": "application/json",
        "webmanifest": "application/manifest+json",
    ]
    /// A path that starts with one of these is a view of the app, and is answered with `index.html`.
    private static let views = [
        "albums", "folders", "groups", "bursts", "search", "duplicates", "people", "like", "analysis", "places",
        "trips", "sharing", "devices", "account",
    ]
    /// With trusted types, a browser refuses to turn any text into markup. The one policy gives the service worker's
    /// URL.
    private static let policy = """
        default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self' blob:; \
        connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
        require-trusted-types-for 'script'; trusted-types service-worker
        """

    let folder: URL?

    func response(to request: Request) throws -> Response {
        let isView = request.path.split(separator: "/").first.map { Self.views.contains(String($0)) } ?? true
        return try response(with: isView ? "/index.html" : request.path, to: request)
    }

    /// Answers with one of the files, by its path from the top of their folder.
    func response(with name: String, to request: Request) throws -> Response {
        guard let type = name.split(separator: ".").last.flatMap({ Self.types[String($0)] }), !name.contains(".."),
            let data = Leaflet.contents(of: name) ?? contents(of: name)
        else { throw HTTPError(404, "there is no such page") }

        var response = Response(.bytes(data), type: type, caching: "no-cache")
        response.headers["ETag"] = "\"\(data.withUnsafeBytes(Self.digest))\""
        response.headers["Content-Security-Policy"] = Self.policy
        response.headers["Referrer-Policy"] = "same-origin"
        if name == "/service-worker.js" { response.headers["Service-Worker-Allowed"] = "/" }
        if request.header("If-None-Match") == response.headers["ETag"] { response.status = 304 }
        return response
    }

    /// Answers with a page under a status that refuses the request.
    func refusal(_ status: Int, showing name: String, to request: Request) throws -> Response {
        var page = try response(with: name, to: request)
        page.status = status
        page.headers["ETag"] = nil
        page.headers["Cache-Control"] = "no-store"
        return page
    }

    private func contents(of name: String) -> Data? {
        if let folder { return try? Data(contentsOf: folder.appending(path: name)) }
        let text = embeddedWebFiles[name]?.withUTF8Buffer { Data($0) }
        return name.hasSuffix(".png")
            ? text.flatMap { Data(base64Encoded: $0, options: .ignoreUnknownCharacters) } : text
    }

    /// Hashes a file for its ETag. The hash is seeded anew in each process, which costs a browser one more fetch after
    /// a restart.
    private static func digest(_ bytes: UnsafeRawBufferPointer) -> UInt {
        var hasher = Hasher()
        hasher.combine(bytes: bytes)
        return UInt(bitPattern: hasher.finalize())
    }
}
