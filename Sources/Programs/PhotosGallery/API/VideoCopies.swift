import Photos
import PhotosManagement

/// H.264 copies of the videos that a browser cannot play, kept in the library's cache as `<asset>.<content>.mp4`.
struct VideoCopies {
    let folder: URL
    let library: PHPhotoLibrary
    /// A library that cannot be written has its copies in a temporary folder.
    private let isTemporary: Bool

    init(library: PHPhotoLibrary) {
        self.library = library
        isTemporary = access(library.url.path, W_OK) != 0
        folder =
            isTemporary
            ? FileManager.default.temporaryDirectory.appending(path: "photokit-\(UUID().uuidString)")
            : library.videoCopiesFolderURL
    }

    func removeIfTemporary() {
        if isTemporary { try? FileManager.default.removeItem(at: folder) }
    }

    /// Starts to convert an asset's movie unless it has a copy or a job already, and answers with the progress.
    func convert(_ asset: PHAsset, among jobs: Jobs) throws -> Response {
        let url = url(for: asset, try Originals.movieResource(of: asset, isCurrent: true))
        return try jobs.progress(of: url.path, isDone: FileManager.default.fileExists(atPath: url.path)) { job in
            try write(asset, to: url) {
                job.progress = $0
                return job.isWanted
            }
        }
    }

    /// Converts an asset's movie. `shouldContinue` gets the fraction that is done, and returns false to stop.
    func write(_ asset: PHAsset, to url: URL, while shouldContinue: (Double) -> Bool) throws {
        let preset = asset.mediaType == .audio ? AVAssetExportPresetAppleM4A : AVAssetExportPreset1920x1080
        let movie = try Originals.movie(of: asset, isCurrent: true)
        guard let session = AVAssetExportSession(asset: movie, presetName: preset) else {
            throw HTTPError(422, "cannot convert \(asset.filename)")
        }
        try folder.createPrivateFolder()
        session.outputURL = url
        session.outputFileType = asset.mediaType == .audio ? .m4a : .mp4
        session.shouldOptimizeForNetworkUse = true
        session.exportAndWait(while: shouldContinue)
        // Another gallery on this library may have been quicker.
        guard FileManager.default.fileExists(atPath: url.path) else {
            guard let error = session.error.map(HTTPError.init) else {
                throw HTTPError(409, "the conversion of \(asset.filename) was stopped")
            }
            let cause = error.reason.components(separatedBy: url.lastPathComponent + ": ").last ?? ""
            throw HTTPError(error.status, "cannot convert the movie of \(asset.filename): \(cause)")
        }
        trim()
    }

    /// Answers with the converted copy of an asset's movie, or with 404 if there is none.
    func copy(of asset: PHAsset, for request: Request) throws -> Response {
        let url = url(for: asset, try Originals.movieResource(of: asset, isCurrent: true))
        var status = stat()
        guard stat(url.path, &status) == 0 else {
            throw HTTPError(404, "\(asset.filename) has no H.264 copy: POST here to make one")
        }
        // The modification time is that of the last use, and a copy made again has other bytes.
        utimes(url.path, nil)
        return try Response(
            attachment: .init(fileAt: url), named: asset.filename + ".mp4", type: "video/mp4",
            tag: "\(status.st_ino)-\(status.st_size)", caching: "private, no-cache", for: request)
    }

    /// Removes the copies of purged assets, and the least recently used beyond the budget. The most recent stays,
    /// whatever its size.
    func trim() {
        let names = (try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? []
        let copies = names.filter { $0.hasSuffix(".mp4") && !$0.hasPrefix(".") }.map { name in
            var status = stat()
            stat(folder.appending(path: name).path, &status)
            return (name: name, asset: String(name.prefix(36)), size: status.st_size, usedAt: status.st_mtim.tv_sec)
        }
        guard !copies.isEmpty else { return }
        guard let existingAssetIDs = try? library.useChecked({ Set(PHAsset.existing(copies.map(\.asset)).map(\.id)) })
        else {
            return
        }
        var total = 0
        for copy in copies.sorted(by: { $0.usedAt > $1.usedAt }) {
            if existingAssetIDs.contains(copy.asset), total == 0 || total + copy.size <= Limits.videoCopyBytes {
                total += copy.size
            } else {
                unlink(folder.appending(path: copy.name).path)
            }
        }
    }

    /// Where a copy of a movie is kept. `kind` tells the copies of one movie apart.
    func url(for asset: PHAsset, _ movie: PHAssetResource, kind: String = "") -> URL {
        folder.appending(path: "\(asset.id)\(kind).\(movie.tag).mp4")
    }
}
