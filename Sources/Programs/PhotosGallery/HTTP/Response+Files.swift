import Foundation

extension Response {
    /// The image types that are served as such. A browser could run any other as a page or a script.
    private static let pictureTypes: Set = ["jpeg", "png", "gif", "webp", "avif", "heic", "heif", "tiff"]

    /// One of the person's files, or the part of it that the request asks for.
    init(attachment body: Body, named name: String, type: String?, tag: String, caching: String, for request: Request)
        throws
    {
        self.init(body, type: Self.safeContentType(type), caching: caching)
        headers["Content-Disposition"] = Self.disposition(name)
        headers["Accept-Ranges"] = "bytes"
        headers["ETag"] = "\"\(tag)\""
        guard let text = request.header("Range"), [nil, headers["ETag"]].contains(request.header("If-Range")) else {
            return
        }
        switch body {
        case .bytes(let data):
            if let part = try narrow(to: text, of: data.count) {
                self.body = .bytes(data.dropFirst(part.lowerBound).prefix(part.count))
            }
        case .file(let file, let whole):
            if let part = try narrow(to: text, of: whole.count) { self.body = .file(file, part) }
        case .pieces(let whole, let read):
            if let part = try narrow(to: text, of: whole.count) { self.body = .pieces(part, read) }
        case .stream, .prepared: break
        }
    }

    /// Makes this a partial response for a `Range` header, and returns the range of bytes. Returns nil for several
    /// ranges or a form that is not understood, which HTTP says to answer with the whole file.
    private mutating func narrow(to header: String, of length: Int) throws -> Range<Int>? {
        guard let match = header.wholeMatch(of: /bytes=([0-9]*)-([0-9]*)/) else { return nil }
        let first = match.1.isEmpty ? nil : Int(match.1) ?? .max
        let last = match.2.isEmpty ? nil : Int(match.2) ?? .max
        guard let start = first ?? last.map({ max(0, length - $0) }) else { return nil }
        let end = min(length - 1, first == nil ? .max : last ?? .max)
        guard start <= end else {
            throw HTTPError(416, "the file has \(length) bytes", headers: ["Content-Range": "bytes */\(length)"])
        }
        status = 206
        headers["Content-Range"] = "bytes \(start)-\(end)/\(length)"
        return start..<end + 1
    }

    /// The type itself if it is one of media that is safe to serve, and otherwise `application/octet-stream`.
    private static func safeContentType(_ type: String?) -> String {
        guard let type, let match = type.wholeMatch(of: /(image|video|audio)\/([a-z0-9.-]+)/),
            match.1 != "image" || pictureTypes.contains(String(match.2))
        else { return "application/octet-stream" }
        return type
    }

    /// The `Content-Disposition` header that offers a download under this name.
    static func disposition(_ name: String) -> String {
        let plain = CharacterSet(charactersIn: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.")
        let fallback = String(String.UnicodeScalarView(name.unicodeScalars.map { plain.contains($0) ? $0 : "_" }))
        let exact = name.addingPercentEncoding(withAllowedCharacters: plain) ?? fallback
        return "attachment; filename=\"\(fallback)\"; filename*=UTF-8''\(exact)"
    }
}

extension Response.Body {
    init(fileAt url: URL) throws {
        let descriptor = url.withUnsafeFileSystemRepresentation { $0.map { open($0, O_RDONLY | O_CLOEXEC) } } ?? -1
        guard descriptor >= 0 else {
            throw HTTPError(500, "cannot read \(url.lastPathComponent): \(String(cString: strerror(errno)))")
        }
        try self.init(whole: FileHandle(fileDescriptor: descriptor, closeOnDealloc: true))
    }

    init(whole file: FileHandle) throws { self = .file(file, 0..<Int(try file.seekToEnd())) }
}
