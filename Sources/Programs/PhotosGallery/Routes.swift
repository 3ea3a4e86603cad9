import Photos

/// Leads each request to the code that answers it.
final class Routes: Sendable {
    private typealias Answer = (Data) throws -> Response

    private let library: PHPhotoLibrary
    private let gatekeeper: Gatekeeper
    private let webFiles: WebFiles
    private let feed: ChangeFeed
    private let listings: Listings
    private let purgeCleanup: PurgeCleanup
    private let pictures = Pictures()
    private let videoCopies: VideoCopies
    private let jobs = Jobs()
    private let uploadFolder: URL

    init(library: PHPhotoLibrary, gatekeeper: Gatekeeper, webFiles: WebFiles) {
        self.library = library
        self.gatekeeper = gatekeeper
        self.webFiles = webFiles
        let cache = library.url.appending(path: "cache")
        // The importer takes files from no other part of the cache.
        uploadFolder = cache.appending(path: "uploads")
        videoCopies = VideoCopies(cache: cache, library: library)
        listings = Listings(library: library)
        purgeCleanup = PurgeCleanup(library: library, listings: listings)
        // What has been purged must not live on in a cache.
        feed = ChangeFeed(library: library) { [pictures, videoCopies, listings] in
            pictures.forgetThumbnails()
            videoCopies.trim()
            listings.dropIdle()
        }
        videoCopies.trim()
        Upload.removeLeftovers(in: uploadFolder)
    }

    func stop() {
        feed.stop()
        jobs.cancelAll()
        purgeCleanup.stop()
        videoCopies.removeIfTemporary()
    }

    func exchange(for request: Request) throws -> any Exchange {
        if let signIn = try gatekeeper.check(request) { return BufferedExchange { _ in signIn } }
        if request.method == "POST", request.path == "/api/uploads" {
            return try library.useChecked { try Upload(request, in: uploadFolder, library: library) }
        }
        let length = try request.bodyLength(atMost: Limits.jsonBytes)
        if request.isRead, let thumbnail = pictures.rememberedThumbnail(for: request) {
            return BufferedExchange { _ in thumbnail }
        }
        let answers = try answers(to: request)
        guard let answer = answers[request.isRead ? "GET" : request.method] else {
            let allowed = answers.keys.sorted().joined(separator: ", ")
            throw HTTPError(405, "this path takes only \(allowed)", headers: ["Allow": allowed])
        }
        // A form on another site cannot send this type.
        guard length == 0 || request.header("Content-Type")?.lowercased().hasPrefix("application/json") == true else {
            throw HTTPError(415, "the Content-Type must be application/json")
        }
        return BufferedExchange { [library] body in try library.useChecked { try answer(body) } }
    }

    /// By method.
    private func answers(to request: Request) throws -> [String: Answer] {
        let parts = request.path.split(separator: "/").map(String.init)
        guard request.isForAPI else { return ["GET": { _ in try self.webFiles.response(to: request) }] }
        let assets = AssetChanges(library: library)
        let albums = AlbumChanges(library: library)
        switch (parts.dropFirst().first, parts.count) {
        case ("assets", 2):
            return [
                "GET": { _ in try self.listings.assets(for: request) },
                "PATCH": assets.change,
            ]
        case ("assets", 3): return ["GET": { _ in try Response(json: AssetDetails(.named(parts[2]))) }]
        case ("assets", 4): return try answers(to: request, for: parts[3], ofAsset: parts[2])
        case ("days", 2): return ["GET": { _ in try self.listings.days(for: request) }]
        case ("purge", 2): return ["POST": assets.purge]
        case ("undo", 2):
            let requests = UndoRequests(library: library)
            return ["GET": { _ in try requests.list() }, "POST": requests.undo]
        case ("albums", 2): return ["GET": { _ in try AlbumSummary.page(for: request) }, "POST": albums.create]
        case ("albums", 3):
            return [
                "GET": { _ in try Response(json: AlbumSummary(.named(parts[2]), withParent: true)) },
                "PATCH": { try albums.change(.named(parts[2]), $0) },
                "DELETE": { _ in try albums.delete(.named(parts[2])) },
            ]
        case ("groups", 2): return ["GET": { _ in try AlbumGroup.list() }]
        case ("events", 2): return ["GET": { _ in self.feed.events(for: request) }]
        case ("uploads", 2): throw HTTPError(405, "this path takes only POST", headers: ["Allow": "POST"])
        default: throw HTTPError(404, "the API has no such path")
        }
    }

    private func answers(to request: Request, for part: String, ofAsset id: String) throws -> [String: Answer] {
        switch part {
        case "thumbnail": ["GET": { _ in try self.pictures.thumbnail(of: .named(id), for: request) }]
        case "image": ["GET": { _ in try self.pictures.image(of: .named(id), for: request) }]
        case "file": ["GET": { _ in try Originals.file(of: .named(id), for: request) }]
        case "video": ["GET": { _ in try Originals.video(of: .named(id), for: request) }]
        case "h264":
            [
                "GET": { _ in try self.videoCopies.copy(of: .named(id), for: request) },
                "POST": { _ in try self.videoCopies.convert(.named(id), among: self.jobs) },
            ]
        case "download": ["POST": { _ in try Originals.download(.named(id), among: self.jobs) }]
        case "edit": ["POST": { try AssetChanges(library: self.library).edit(.named(id), $0, for: request) }]
        default: throw HTTPError(404, "the API has no such path")
        }
    }
}
