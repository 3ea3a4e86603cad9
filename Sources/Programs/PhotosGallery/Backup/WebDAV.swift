import Photos

/// The part of WebDAV that backup apps use. A device sees only its own listing, and cannot read a photo back.
struct WebDAV {
    static var abilities: Response {
        var response = Response(status: 200)
        response.headers = ["DAV": "1", "Allow": "OPTIONS, PROPFIND, GET, HEAD, PUT, MKCOL, MOVE, DELETE"]
        return response
    }

    private let services: Services
    private let input: Route.Input
    private let device: Device
    private let path: DAVPath
    private var request: Request { input.request }
    private var listing: DeviceListing { services.backups.listing(of: device) }

    init(_ services: Services, _ input: Route.Input) throws {
        guard let device = input.request.caller.device else { throw HTTPError.notFound }
        self.services = services
        self.input = input
        self.device = device
        path = try DAVPath(decoded: input.request.path)
    }

    /// Answers `PROPFIND`. Every entry has the same few properties, so the body that names some is not read.
    func list() throws -> any Exchange {
        if request.header("Transfer-Encoding") == nil { try request.bodyLength(atMost: Limits.jsonBytes) }
        let depth = request.header("Depth") ?? "1"
        guard depth == "0" || depth == "1" else { throw HTTPError(403, "Depth must be 0 or 1") }
        let entries: [MultiStatus.Entry]? = try listing.read { tree in
            guard let node = tree[path] else { return nil }
            let children = depth == "0" ? [] : node.children.sorted { $0.key < $1.key }
            return [(path, node.file)] + children.map { (path.appending($0.key), $0.value.file) }
        }
        // An answer that comes before the body has been read would close the connection.
        return IgnoredBody(
            answer: entries.map { MultiStatus.response(listing: $0, foldersDated: device.createdAt) }
                ?? Response(HTTPError.notFound))
    }

    /// Answers `GET` for a file that is no photo, and `HEAD` for anything.
    func get() throws -> Response {
        guard let file = try listing.read({ try ($0[path] ?? notFound()).file }) else { return Response(status: 200) }
        var response: Response
        if let kept = file.keptAs, !BackupName(path.name).isMedia {
            response = try Response(
                attachment: .init(fileAt: listing.folder.appending(path: kept)), named: path.name, type: nil,
                tag: file.tag,
                caching: "no-store", for: request)
        } else if request.method == "HEAD" {
            // Only the length of this body is sent.
            response = Response(
                .file(try FileHandle(forReadingFrom: URL(filePath: "/dev/null")), 0..<file.size),
                type: file.type(at: path))
            response.headers["ETag"] = "\"\(file.tag)\""
        } else {
            throw HTTPError(403, "a device can add photos, and cannot read them")
        }
        response.headers["Last-Modified"] = file.modifiedAt.httpText
        return response
    }

    /// Begins a `PUT`. The folders above the file are made if they are missing.
    func put() throws -> any Exchange {
        guard request.header("Content-Range") == nil else { throw HTTPError(400, "a file must be sent whole") }
        let length = try request.header("Transfer-Encoding") == nil ? request.bodyLength(atMost: Limits.uploadBytes) : 0
        let exists = try listing.read { tree in
            guard tree[path] == nil || tree[path]?.file != nil else { throw HTTPError(405, "that is a folder") }
            guard !tree.isBlocked(path) else { throw HTTPError(409, "a file has the name of its folder") }
            try requireRoom(in: tree)
            return tree[path] != nil
        }
        guard !exists || request.header("If-None-Match") != "*" else { throw HTTPError(412, "the file exists") }
        try services.library.url.requireRoom(forTwice: length, of: path.name)
        // Apps that know ownCloud or Nextcloud state the file's time in this way.
        let modifiedAt = request.header("X-OC-Mtime").flatMap { Int($0.prefix { $0 != "." }) }
            .flatMap { UploadDetails.unixTimes.contains($0) ? Date(timeIntervalSince1970: Double($0)) : nil }
        let url = services.library.uploadsFolderURL.appending(components: UUID().uuidString, "bytes")
        return Put(try IncomingFile(at: url), for: request.caller) { file in
            guard input.admissionCheck() else { throw HTTPError(403, "the token has been revoked") }
            try services.backups.put(file, at: path, modifiedAt: modifiedAt, from: device)
            var response = Response(status: exists ? 204 : 201)
            if modifiedAt != nil { response.headers["X-OC-Mtime"] = "accepted" }
            return response
        }
    }

    func makeFolder() throws -> Response {
        guard input.body.isEmpty else { throw HTTPError(415, "MKCOL takes no body") }
        let check = { (tree: ListingTree) in
            guard tree[path] == nil else { throw HTTPError(405, "it exists already") }
            guard let parent = tree[path.parent], parent.file == nil else {
                throw HTTPError(409, "its folder is missing")
            }
            try requireRoom(in: tree)
        }
        // Some apps send this before every file, and a read is cheaper than a change.
        try listing.read(check)
        try listing.change { tree in
            try check(tree)
            return [.makeFolder(path: path.names)]
        }
        return Response(status: 201)
    }

    func move() throws -> Response {
        let destination = try DAVPath(destination: request.header("Destination") ?? "")
        let overwriting = request.header("Overwrite")?.uppercased() != "F"
        let didReplace = try services.backups.move(path, to: destination, overwriting: overwriting, from: device)
        return Response(status: didReplace ? 204 : 201)
    }

    func delete() throws -> Response {
        guard !path.names.isEmpty else { throw HTTPError(403, "the top folder cannot be deleted") }
        try services.backups.remove(path, from: device)
        return Response(status: 204)
    }

    private func notFound() throws -> ListingTree.Node { throw HTTPError.notFound }

    private func requireRoom(in tree: ListingTree) throws {
        guard tree.count < Limits.listedFiles else {
            throw HTTPError(
                409, "a device has at most \(Limits.listedFiles) files and folders: add it again as a new one")
        }
    }
}

/// Streams a file to disk, and then has it stored. A request that is cut off stores nothing.
private final class Put: Exchange {
    private let file: IncomingFile
    private let caller: Caller
    private let store: (IncomingFile) throws -> Response
    private var failure: (any Error)?

    init(_ file: IncomingFile, for caller: Caller, store: @escaping (IncomingFile) throws -> Response) {
        self.file = file
        self.caller = caller
        self.store = store
    }

    func receive(_ bytes: UnsafeRawBufferPointer) {
        guard failure == nil else { return }
        do {
            guard file.length + bytes.count <= Limits.uploadBytes else {
                throw HTTPError(413, "a file may have at most \(Limits.uploadBytes) bytes")
            }
            try file.append(bytes)
        } catch {
            failure = error
            file.remove()
        }
    }

    func response() -> Response {
        defer { file.remove() }
        return Response(for: caller) {
            if let failure { throw failure }
            return try store(file)
        }
    }
}

private final class IgnoredBody: Exchange {
    private let answer: Response

    init(answer: Response) { self.answer = answer }

    func receive(_ bytes: UnsafeRawBufferPointer) {}
    func response() -> Response { answer }
}
