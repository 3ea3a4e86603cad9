import Photos
import PhotosManagement

/// What became of an uploaded file.
struct UploadReport: Codable {
    let outcome: String
    var asset: String?
    var reason: String?
    var damaged: Bool?

    var isNew: Bool { outcome == ImportEntry.Outcome.imported.rawValue }
}

/// Decides whether a caller may send a file, and takes it into the library in the way that suits the caller.
struct UploadDesk {
    let caller: Caller
    let library: PHPhotoLibrary
    private let backups: DeviceBackups
    private let site: Site

    init(_ services: Services, _ input: Route.Input) throws {
        caller = input.request.caller
        library = services.library
        backups = services.backups
        site = input.site
        if let link = caller.link, link.uploadQuota == nil { throw HTTPError(403, "this link takes no uploads") }
    }

    /// Throws unless there is room for the file and its album takes it. A guest's file is counted against the quota,
    /// until ``release(_:)``.
    func admit(_ details: UploadDetails) throws {
        guard try album(for: details)?.canPerform(.addContent) != false else {
            throw HTTPError(409, "nothing can be added to that album")
        }
        try library.url.requireRoom(forTwice: details.length, of: details.name)
        if let link = caller.link { try site.household.chargeUpload(ofLength: details.length, to: link) }
    }

    /// Call it for an upload that was admitted, and has added nothing.
    func release(_ details: UploadDetails) {
        if let link = caller.link { site.household.refundUpload(ofLength: details.length, to: link.id) }
    }

    /// Where a file must lie to be taken. No sender can name another's group, so none can pair with another's files.
    func url(for details: UploadDetails, isResumable: Bool = false) -> URL {
        let group = isResumable ? "\(details.group)_resumed" : details.group
        let folder = caller.ownsLibrary && !isResumable ? group : "\(caller.senderID)_\(group)"
        return library.uploadsFolderURL.appending(path: folder).appending(component: details.name)
    }

    /// Adds a whole file to the library, and returns when it is durable there.
    func take(_ file: IncomingFile, _ details: UploadDetails) throws -> UploadReport {
        guard site.gatekeeper.isStillAdmitted(caller) else { throw HTTPError(403, "the token has been revoked") }
        try file.url.setModificationDate(details.modifiedAt)
        return try library.useChecked {
            if caller.link != nil { return try takeFromGuest(file.url) }
            let entry = try library.importUpload(at: file.url, into: album(for: details))
            guard entry.isTaken else { throw entry.refusal }
            guard let device = caller.device else { return entry.report }
            try backups.noteUpload(from: device)
            // A device is not told whether the library had the file already.
            return UploadReport(outcome: ImportEntry.Outcome.imported.rawValue)
        }
    }

    /// Answers with the asset of each file that the library has, by its SHA-256.
    func knownFiles(_ body: Data) throws -> Response {
        let hashes = try Fields(body, known: "sha256").texts("sha256") ?? []
        return try Response(json: ["known": library.claimFiles(withSHA256: hashes).mapValues { String($0.prefix(36)) }])
    }

    private func album(for details: UploadDetails) throws -> PHAssetCollection? {
        if caller.link != nil { return try LinkScope(for: caller).album() }
        guard caller.ownsLibrary || details.album == nil else {
            throw HTTPError(403, "a device cannot choose an album")
        }
        return try details.album.map(PHCollection.album)
    }

    /// Makes a new asset of a guest's file, whatever the library has. An import could join the file to a private asset,
    /// put that asset in the album, or bring it back from Recently Deleted.
    private func takeFromGuest(_ url: URL) throws -> UploadReport {
        guard let album = try LinkScope(for: caller).album() else { throw HTTPError.notFound }
        let isMovie = UTType(filenameExtension: url.pathExtension)?.conforms(to: .movie) == true
        for type in isMovie ? [PHAssetResourceType.video, .photo] : [.photo, .video] {
            var id: String?
            do {
                try library.performChangesAndWait {
                    let creation = PHAssetCreationRequest.forAsset()
                    creation.addResource(with: type, fileURL: url, options: nil)
                    guard let placeholder = creation.placeholderForCreatedAsset else { return }
                    PHAssetCollectionChangeRequest(for: album)?.addAssets([placeholder])
                    id = placeholder.id
                }
                return UploadReport(outcome: ImportEntry.Outcome.imported.rawValue, asset: id)
            } catch let error as PHPhotosError where error.code == .invalidResource {
                continue
            }
        }
        throw HTTPError(422, "\(url.lastPathComponent): it is not a photo or a video, or it is damaged")
    }
}

/// What an import said of one uploaded file.
struct ImportedUpload {
    let outcome: ImportEntry.Outcome
    let report: UploadReport
    let name: String

    /// Whether the library has the file, or what it says.
    var isTaken: Bool { [.imported, .duplicate, .sidecar].contains(outcome) }
    var refusal: HTTPError { HTTPError(422, "\(name): \(report.reason ?? "it is not a photo or a video")") }
}

extension PHPhotoLibrary {
    /// Imports one file of the uploads folder.
    func importUpload(at url: URL, into album: PHAssetCollection? = nil) throws -> ImportedUpload {
        var entries: [ImportEntry] = []
        var reason: String?
        if PhotoImporter.isArchive(url) {
            // One answer cannot report on many files.
            reason = "it is an archive, which only the import command takes"
        } else {
            var options = PhotoImporter.Options(album: album)
            options.areFilesTemporary = true
            try PhotoImporter(library: self, options: options).run([url]) { entries.append($0) }
            reason = entries.first?.reason?.replacing(url.deletingLastPathComponent().path + "/", with: "")
        }
        let outcome = entries.first?.outcome ?? .skipped
        let report = UploadReport(
            outcome: outcome.rawValue, asset: entries.first?.assetIdentifier.map { String($0.prefix(36)) },
            reason: reason,
            damaged: entries.first?.isDamaged == true ? true : nil)
        return ImportedUpload(outcome: outcome, report: report, name: url.lastPathComponent)
    }
}

extension URL {
    /// Does nothing for a nil date.
    func setModificationDate(_ date: Date?) throws {
        if let date { try FileManager.default.setAttributes([.modificationDate: date], ofItemAtPath: path) }
    }
}
