import Photos

/// Writes the XML that answers `PROPFIND`.
enum MultiStatus {
    /// The file is nil for a folder.
    typealias Entry = (path: DAVPath, file: ListingTree.File?)

    private static let entriesInPiece = 500

    static func response(listing entries: [Entry], foldersDated date: Date) -> Response {
        let head = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<D:multistatus xmlns:D=\"DAV:\">\n"
        var rest: ArraySlice<Entry>? = entries[...]
        let nextPiece = { () -> Data? in
            guard let remaining = rest else { return nil }
            rest = remaining.count > entriesInPiece ? remaining.dropFirst(entriesInPiece) : nil
            let elements = remaining.prefix(entriesInPiece).map { element(for: $0, folderDate: date) }
            let start = remaining.startIndex == 0 ? head : ""
            return Data((start + elements.joined() + (rest == nil ? "</D:multistatus>\n" : "")).utf8)
        }
        let body: Response.Body = entries.count > entriesInPiece ? .stream(nextPiece) : .bytes(nextPiece() ?? Data())
        var response = Response(body, type: "application/xml; charset=utf-8")
        response.status = 207
        return response
    }

    private static func element(for entry: Entry, folderDate: Date) -> String {
        var properties = "<D:displayname>\(escaped(entry.path.name))</D:displayname>"
        properties += "<D:getlastmodified>\((entry.file?.modifiedAt ?? folderDate).httpText)</D:getlastmodified>"
        if let file = entry.file {
            properties += "<D:resourcetype/><D:getcontentlength>\(file.size)</D:getcontentlength>"
            properties += "<D:getcontenttype>\(file.type(at: entry.path))</D:getcontenttype>"
            properties += "<D:getetag>\"\(file.tag)\"</D:getetag>"
        } else {
            properties += "<D:resourcetype><D:collection/></D:resourcetype>"
        }
        return "<D:response><D:href>\(entry.path.href(isFolder: entry.file == nil))</D:href><D:propstat>"
            + "<D:prop>\(properties)</D:prop><D:status>HTTP/1.1 200 OK</D:status></D:propstat></D:response>\n"
    }

    /// It goes by scalars, since a `<` with an accent after it is another character and still opens a tag.
    private static func escaped(_ text: String) -> String {
        text.unicodeScalars.map { "<>&".unicodeScalars.contains($0) ? "&#\($0.value);" : String($0) }.joined()
    }
}

extension ListingTree.File {
    var tag: String { "\(size)-\(Int(receivedAt.timeIntervalSince1970 * 1000))" }

    /// The media type that goes with the file's name.
    func type(at path: DAVPath) -> String {
        let known = path.name.split(separator: ".").last.flatMap { UTType(filenameExtension: $0.lowercased()) }
        return known?.preferredMIMEType ?? "application/octet-stream"
    }
}

extension Date {
    /// As HTTP writes dates, such as `Sun, 17 Aug 2025 19:30:00 GMT`.
    var httpText: String {
        var seconds = time_t(timeIntervalSince1970)
        var parts = tm()
        gmtime_r(&seconds, &parts)
        // The program never sets a locale, so the names are English.
        return withUnsafeTemporaryAllocation(of: CChar.self, capacity: 64) { text in
            strftime(text.baseAddress!, text.count, "%a, %d %b %Y %H:%M:%S GMT", &parts)
            return String(cString: text.baseAddress!)
        }
    }
}
