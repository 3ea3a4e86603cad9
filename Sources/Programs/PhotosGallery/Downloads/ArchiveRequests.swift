import Photos
import PhotosManagement

/// Answers with an album or some assets as a zip.
struct ArchiveRequests {
    private let services: Services
    private let input: Route.Input
    private var request: Request { input.request }

    init(_ services: Services, _ input: Route.Input) {
        self.services = services
        self.input = input
    }

    /// Keeps a selection that is too long for a URL, and answers with the ID by which to download it.
    func prepare() throws -> Response {
        guard let ids = try Fields(input.body, known: "ids").ids("ids") else { throw HTTPError(400, "ids is missing") }
        let selection = services.archiveSelections.add(try PHAsset.named(ids).map(\.id))
        return try Response(json: ["selection": selection], status: 201)
    }

    func ownArchive() throws -> Response {
        let wantsJPEG = try format() == "jpeg"
        let chosen = try request["selection"].map {
            try $0.split(separator: ",").flatMap(services.archiveSelections.ids)
        }
        let assets: PHFetchResult<PHAsset>
        var title = "Photos"
        if let ids = try chosen ?? listedIDs().map({ try PHAsset.named($0).map(\.id) }) {
            let options = PHFetchOptions()
            options.includeRecentlyDeletedAssets = true
            assets = PHAsset.fetchAssets(withLocalIdentifiers: ids, options: options)
        } else if let album = try request["album"].map(PHCollection.album) {
            assets = PHAsset.fetchAssets(in: album, options: nil)
            title = album.localizedTitle ?? title
        } else {
            throw HTTPError(400, "give album, ids or selection")
        }
        return try response(with: assets, titled: title) { asset in
            guard wantsJPEG else { return try originals(of: asset) }
            if asset.mediaType == .image { return [jpeg(of: asset, omittingLocation: false)] }
            return [file(of: try Originals.movieResource(of: asset, isCurrent: true))]
        }
    }

    /// A link's assets. Unless it allows originals, they are JPEGs and movies that state no place.
    func guestArchive() throws -> Response {
        let scope = try LinkScope(for: request.caller)
        try scope.checkQuery(of: request)
        let wantsOriginals = try format().map { $0 == "originals" } ?? scope.link.allowsOriginals
        guard scope.link.allowsOriginals || !wantsOriginals else {
            throw HTTPError(403, "this link gives no originals")
        }
        let ids = try listedIDs()
        let assets = try scope.assets(among: ids)
        guard request["selection"] == nil, ids.map({ Set($0).count == assets.count }) != false else {
            throw HTTPError.notFound
        }
        guard let turn = input.site.guestArchives.takeIfFree() else {
            throw HTTPError(
                429, "too many downloads are running: try again in a moment", headers: ["Retry-After": "30"])
        }
        return try response(with: assets, titled: scope.title()) { asset in
            defer { withExtendedLifetime(turn) {} }
            // A zip takes a while, and the asset may have left the album since it began.
            guard try scope.assets(among: [asset.id]).count > 0 else { return [] }
            if wantsOriginals { return try originals(of: asset) }
            if asset.mediaType == .image {
                let still = jpeg(of: asset, omittingLocation: true)
                return [ArchiveFile(ending: still.ending) { try input.site.guestRenders.take(still.open) }]
            }
            let movie = try services.videoCopies.placelessCopy(of: asset) { !request.isAbandoned }
            return [ArchiveFile(ending: ".\(movie.type.preferredFilenameExtension ?? "mp4")") { .file(movie.file) }]
        }
    }

    private func format() throws -> String? {
        guard [nil, "originals", "jpeg"].contains(request["format"]) else {
            throw HTTPError(400, "format must be originals or jpeg")
        }
        return request["format"]
    }

    private func listedIDs() throws -> [String]? {
        let ids = request["ids"].map { $0.split(separator: ",").map(String.init) }
        guard ids?.isEmpty != true else { throw HTTPError(400, "ids is empty") }
        return ids
    }

    /// The files that an asset was imported with, and its edit.
    private func originals(of asset: PHAsset) throws -> [ArchiveFile] {
        let resources = PHAssetResource.assetResources(for: asset)
        guard !resources.isEmpty else { throw HTTPError(404, "the library has no file of it") }
        let originals = resources.filter { [.photo, .video, .audio, .alternatePhoto, .pairedVideo].contains($0.type) }
        let edits = resources.filter { [.fullSizePhoto, .fullSizeVideo, .fullSizePairedVideo].contains($0.type) }
        return originals.map { file(of: $0) } + edits.map { file(of: $0, suffix: "-edited") }
    }

    private func file(of resource: PHAssetResource, suffix: String = "") -> ArchiveFile {
        let own = resource.originalFilename.split(separator: ".").dropFirst().last.map(String.init)
        let dotted = (own ?? resource.contentType.preferredFilenameExtension).map { ".\($0)" } ?? ""
        return ArchiveFile(ending: suffix + dotted) { .file(try services.library.openFile(of: resource)) }
    }

    private func jpeg(of asset: PHAsset, omittingLocation: Bool) -> ArchiveFile {
        ArchiveFile(ending: ".jpg") {
            .bytes(try JPEGConversion(omittingLocation: omittingLocation).data(of: asset) { !request.isAbandoned })
        }
    }

    private func response(
        with assets: PHFetchResult<PHAsset>, titled title: String, files: @escaping (PHAsset) throws -> [ArchiveFile]
    ) throws -> Response {
        let stream = try ArchiveStream(assets, for: request.caller, files: files)
        let isStillAdmitted = input.admissionCheck
        let next = { () throws -> Data? in
            guard isStillAdmitted(), !request.isAbandoned else { throw HTTPError.notFound }
            defer { request.restartIdleTime() }
            return try services.library.useChecked(stream.next)
        }
        var response = Response(.stream(next), type: "application/zip")
        var names = ZipNames()
        response.headers["Content-Disposition"] = Response.disposition(names.names(stem: title, endings: [".zip"])[0])
        return response
    }
}

/// The last few selections that were prepared for a download from one library.
final class ArchiveSelections: @unchecked Sendable {
    private static let mostKept = 100

    private let lock = NSLock()
    private var selections: [(id: String, assets: [String])] = []

    func add(_ assets: [String]) -> String {
        let id = Secret.random(bytes: 8)
        lock.withLock { selections = selections.suffix(Self.mostKept - 1) + [(id, assets)] }
        return id
    }

    func ids(in selection: Substring) throws -> [String] {
        guard let found = lock.withLock({ selections.first { $0.id == selection } }) else { throw HTTPError.notFound }
        return found.assets
    }
}
