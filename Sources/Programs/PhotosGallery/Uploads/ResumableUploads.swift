import Photos

/// Uploads that go on after a cut, by version 1.0.0 of the tus protocol, with its creation and termination.
///
/// Each is a folder with the bytes so far and what the client said of them, so it also outlasts a restart. The offset
/// reaches the length only once the file is durable in the library.
struct ResumableUploads {
    private struct State: Codable {
        let details: UploadDetails
        /// Set once the library has the file.
        var report: UploadReport?
    }

    private struct Status: Encodable {
        let offset: Int
        let length: Int
        let result: UploadReport?
    }

    /// No group has an underscore after these letters.
    static let folderPrefix = "tus_"
    private static let version = "1.0.0"
    private static let locks = NameLocks()
    /// A finished upload is remembered for this long, in case its answer was lost.
    private static let finishedSeconds = 3600.0

    static var abilities: Response {
        var response = Response(status: 204)
        response.headers = [
            "Tus-Resumable": version, "Tus-Version": version, "Tus-Extension": "creation,termination",
            "Tus-Max-Size": "\(Limits.uploadBytes)",
        ]
        return response
    }

    private let desk: UploadDesk
    private let input: Route.Input
    private var request: Request { input.request }

    init(_ services: Services, _ input: Route.Input) throws {
        self.input = input
        desk = try UploadDesk(services, input)
        guard input.request.method == "GET" || input.request.header("Tus-Resumable") == Self.version else {
            throw HTTPError(412, "Tus-Resumable must be \(Self.version)", headers: ["Tus-Version": Self.version])
        }
    }

    func create() throws -> Response {
        guard let length = request.header("Upload-Length").flatMap({ Int($0) }), length >= 0 else {
            throw HTTPError(400, "Upload-Length must be the file's size in bytes")
        }
        guard length <= Limits.uploadBytes else {
            throw HTTPError(413, "a file may have at most \(Limits.uploadBytes) bytes")
        }
        let details = try UploadDetails(length: length, tusMetadata: request.header("Upload-Metadata") ?? "")
        guard length > 0 else { throw HTTPError(422, "\(details.name): it is empty") }
        guard removeExpired() < Limits.unfinishedUploads else {
            throw HTTPError(429, "too many uploads are unfinished")
        }
        try desk.admit(details)
        let id = Secret.random(bytes: 16)
        do {
            try folder(id).createPrivateFolder()
            try Data().write(to: bytesURL(id))
            try save(State(details: details), id)
        } catch {
            desk.release(details)
            throw error
        }
        return reply(201, offset: 0, headers: ["Location": "/api/tus/\(id)"])
    }

    /// Tells how far an upload is, and to a `GET` also what became of a finished one.
    func status() throws -> Response {
        try Self.locks.withLock(on: input.id) {
            // The gallery may have been killed between the last byte and the import.
            let state = try finishIfWhole(load())
            let length = state.details.length
            let offset = state.report == nil ? try receivedLength() : length
            var response = try Response(json: Status(offset: offset, length: length, result: state.report))
            response.headers.merge(reply(200, offset: offset, headers: ["Upload-Length": "\(length)"]).headers) { $1 }
            return response
        }
    }

    func append() throws -> any Exchange {
        guard request.header("Content-Type") == "application/offset+octet-stream" else {
            throw HTTPError(415, "the Content-Type must be application/offset+octet-stream")
        }
        return try Self.locks.withLock(on: input.id) {
            let state = try load()
            let offset = state.report == nil ? try receivedLength() : state.details.length
            guard request.header("Upload-Offset").flatMap({ Int($0) }) == offset else {
                throw HTTPError(409, "Upload-Offset must be \(offset)")
            }
            if request.header("Transfer-Encoding") == nil {
                try request.bodyLength(atMost: state.details.length - offset)
            }
            let file = try state.report == nil ? FileHandle(forWritingTo: bytesURL(input.id)) : nil
            return Part(of: self, file: file, offset: offset, length: state.details.length)
        }
    }

    func cancel() throws -> Response {
        try Self.locks.withLock(on: input.id) { try remove(input.id, load()) }
        return reply(204, offset: nil)
    }

    /// Writes one request's bytes. A connection that was cut may linger beside the one that resumes, so each piece is
    /// written only if the file still ends where this request expects.
    private final class Part: Exchange {
        private let uploads: ResumableUploads
        private let file: FileHandle?
        private let length: Int
        private var offset: Int
        private var failure: (any Error)?

        init(of uploads: ResumableUploads, file: FileHandle?, offset: Int, length: Int) {
            self.uploads = uploads
            self.file = file
            self.offset = offset
            self.length = length
        }

        func receive(_ bytes: UnsafeRawBufferPointer) {
            guard failure == nil else { return }
            do {
                guard let file, bytes.count <= length - offset else {
                    throw HTTPError(413, "the body passes Upload-Length")
                }
                try ResumableUploads.locks.withLock(on: uploads.input.id) {
                    guard try file.seekToEnd() == offset else { throw HTTPError(409, "another request has taken over") }
                    do { try file.write(contentsOf: bytes) } catch { throw HTTPError(507, "cannot store the file") }
                }
                offset += bytes.count
            } catch {
                failure = error
            }
        }

        func response() -> Response {
            Response(for: uploads.desk.caller) {
                if let failure { throw failure }
                try ResumableUploads.locks.withLock(on: uploads.input.id) {
                    // The client will not send these bytes again. The import syncs a whole file itself.
                    if offset < length { try file?.synchronize() }
                    _ = try uploads.finishIfWhole(uploads.load())
                }
                return uploads.reply(204, offset: offset)
            }
        }
    }

    /// Imports an upload that has all its bytes. One that the library refuses is removed.
    private func finishIfWhole(_ state: State) throws -> State {
        guard state.report == nil, try receivedLength() == state.details.length else { return state }
        var finished = state
        do {
            let url = desk.url(for: state.details, isResumable: true)
            finished.report = try IncomingFile.lending(bytesURL(input.id), to: url) { try desk.take($0, state.details) }
        } catch  where HTTPError(error).status == 422 {
            remove(input.id, state)
            throw error
        }
        try save(finished, input.id)
        unlink(bytesURL(input.id).path)
        return finished
    }

    /// Removes this sender's uploads that have been left alone for too long, and returns how many are unfinished.
    private func removeExpired() -> Int {
        Self.removeExpired(
            in: desk.library, startingWith: folder("").lastPathComponent, household: input.site.household)
    }

    /// The same for all the uploads whose folders' names start with a prefix.
    @discardableResult
    static func removeExpired(
        in library: PHPhotoLibrary, startingWith prefix: String = folderPrefix, household: Household
    )
        -> Int
    {
        let names = (try? FileManager.default.contentsOfDirectory(atPath: library.uploadsFolderURL.path)) ?? []
        var unfinished = 0
        for name in names where name.hasPrefix(prefix) {
            let folder = library.uploadsFolderURL.appending(component: name)
            let bytes = folder.appending(path: "bytes")
            if access(bytes.path, F_OK) != 0 {
                if folder.idleSeconds > finishedSeconds { try? FileManager.default.removeItem(at: folder) }
            } else if min(bytes.idleSeconds, folder.idleSeconds) <= Limits.unfinishedUploadSeconds {
                unfinished += 1
            } else {
                let state = state(in: folder)
                guard (try? FileManager.default.removeItem(at: folder)) != nil, let state else { continue }
                // The name has the sender's ID, which for a guest is the link's.
                let sender = String(name.dropFirst(folderPrefix.count).prefix { $0 != "_" })
                if household.records.links.contains(where: { $0.id == sender }) {
                    household.refundUpload(ofLength: state.details.length, to: sender)
                }
            }
        }
        return unfinished
    }

    private func remove(_ id: String, _ state: State) {
        try? FileManager.default.removeItem(at: folder(id))
        if state.report == nil { desk.release(state.details) }
    }

    /// The folder's name has the sender, so an upload's ID is of no use to anyone else.
    private func folder(_ id: String) -> URL {
        desk.library.uploadsFolderURL.appending(component: "\(Self.folderPrefix)\(desk.caller.senderID)_\(id)")
    }

    private func bytesURL(_ id: String) -> URL { folder(id).appending(path: "bytes") }

    private func receivedLength() throws -> Int {
        var status = stat()
        guard stat(bytesURL(input.id).path, &status) == 0 else { throw HTTPError.notFound }
        return Int(status.st_size)
    }

    private func load() throws -> State {
        guard input.id.utf8.count == 32, input.id.allSatisfy(\.isHexDigit), let state = Self.state(in: folder(input.id))
        else { throw HTTPError.notFound }
        return state
    }

    private static func state(in folder: URL) -> State? {
        guard let data = try? Data(contentsOf: folder.appending(path: "state")), data.isSoundJSON else { return nil }
        return try? JSONDecoder().decode(State.self, from: data)
    }

    private func save(_ state: State, _ id: String) throws {
        try PrivateFile(path: folder(id).appending(path: "state").path).write(JSONEncoder().encode(state))
    }

    private func reply(_ status: Int, offset: Int?, headers: [String: String] = [:]) -> Response {
        var response = Response(status: status)
        response.headers = headers.merging(["Tus-Resumable": Self.version, "Cache-Control": "no-store"]) { $1 }
        response.headers["Upload-Offset"] = offset.map(String.init)
        return response
    }
}
