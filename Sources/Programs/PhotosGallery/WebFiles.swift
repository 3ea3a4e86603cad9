import Foundation

/// The page, its scripts and its styles.
struct WebFiles {
    private static let types = [
        "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
        "svg": "image/svg+xml",
    ]
    /// A path that starts with one of these is a view of the app, and is answered with `index.html`.
    private static let views = [
        "albums", "folders", "groups", "bursts", "search", "duplicates", "people", "like", "analysis",
    ]
    /// With trusted types and no policy, a browser refuses to turn any text into markup.
    private static let policy = """
        default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; \
        connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
        require-trusted-types-for 'script'; trusted-types 'none'
        """

    let folder: URL?

    func response(to request: Request) throws -> Response {
        let parts = request.path.split(separator: "/")
        let isView = parts.first.map { Self.views.contains(String($0)) } ?? true
        let name = isView ? "/index.html" : request.path
        guard let type = name.split(separator: ".").last.flatMap({ Self.types[String($0)] }), !parts.contains(".."),
            let data = contents(of: name)
        else { throw HTTPError(404, "there is no such page") }

        var response = Response(.bytes(data), type: type, caching: "no-cache")
        response.headers["ETag"] = "\"\(data.withUnsafeBytes(Self.digest))\""
        response.headers["Content-Security-Policy"] = Self.policy
        response.headers["Referrer-Policy"] = "same-origin"
        if request.header("If-None-Match") == response.headers["ETag"] { response.status = 304 }
        return response
    }

    private func contents(of name: String) -> Data? {
        if let folder { return try? Data(contentsOf: folder.appending(path: name)) }
        return embeddedWebFiles[name]?.withUTF8Buffer { Data($0) }
    }

    /// Hashes a file for its ETag. The hash is seeded anew in each process, which costs a browser one more fetch after
    /// a restart.
    private static func digest(_ bytes: UnsafeRawBufferPointer) -> UInt {
        var hasher = Hasher()
        hasher.combine(bytes: bytes)
        return UInt(bitPattern: hasher.finalize())
    }
}
