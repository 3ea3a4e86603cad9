import Photos
import PhotosManagement

/// An open copy of a movie or a sound that states no place.
struct PlacelessMovie {
    let file: FileHandle
    let type: UTType
    /// Changes with the bytes.
    let tag: String

    /// Answers with the movie, under the name of its asset.
    func response(for request: Request, namedAfter asset: PHAsset) throws -> Response {
        try Response(
            attachment: .init(whole: file), named: "\(asset.stem).\(type.preferredFilenameExtension ?? "mp4")",
            type: type.preferredMIMEType, tag: tag, caching: "private, no-cache", for: request)
    }
}

extension VideoCopies {
    private static let locks = NameLocks()
    private static let conversions = Turns(Limits.guestJobs)
    /// The formats whose places can be overwritten where they are.
    private static let erasableTypes: [UTType] = [.quickTimeMovie, .mpeg4Movie, .mpeg4Audio]

    /// Answers with an asset's movie as others may have it: with no place, and no frame that a trim has cut.
    func placelessVideo(of asset: PHAsset, for request: Request) throws -> Response {
        try placelessCopy(of: asset) { !request.isAbandoned }.response(for: request, namedAfter: asset)
    }

    /// An asset's movie with its places overwritten. One of a format that does not allow that is converted first.
    func placelessCopy(of asset: PHAsset, while shouldContinue: () -> Bool) throws -> PlacelessMovie {
        let movie = try Originals.movieResource(of: asset, isCurrent: true)
        let converted = url(for: asset, movie)
        if Self.erasableTypes.contains(movie.contentType) {
            do {
                let copy = url(for: asset, movie, kind: "-placeless")
                return try erasedCopy(at: copy, type: movie.contentType) {
                    guard asset.hasAdjustments else { return try library.openFile(of: movie) }
                    return try Self.conversions.take {
                        try library.openShownFrames(of: movie, cachingIn: folder, while: shouldContinue)
                    }
                }
            } catch let error as PHPhotosError where error.code == .invalidResource {
                // The conversion below leaves out whatever could not be overwritten.
            }
        }
        try Self.locks.withLock(on: converted.path) {
            guard !FileManager.default.fileExists(atPath: converted.path) else { return }
            try Self.conversions.take { try write(asset, to: converted) { _ in shouldContinue() } }
        }
        return try placelessConvertedCopy(of: asset)
    }

    /// The H.264 copy of an asset's movie, with its places overwritten. Throws if there is no such copy.
    func placelessConvertedCopy(of asset: PHAsset) throws -> PlacelessMovie {
        let movie = try Originals.movieResource(of: asset, isCurrent: true)
        let type: UTType = asset.mediaType == .audio ? .mpeg4Audio : .mpeg4Movie
        return try erasedCopy(at: url(for: asset, movie, kind: "-placeless-h264"), type: type) {
            guard let converted = FileHandle(forReadingAtPath: url(for: asset, movie).path) else {
                throw HTTPError(404, "there is no H.264 copy: POST here to make one")
            }
            return converted
        }
    }

    /// Opens the copy at `url`, and first makes it from the source if it is missing. It gets its name only once its
    /// places are gone.
    private func erasedCopy(at url: URL, type: UTType, from openSource: () throws -> FileHandle) throws
        -> PlacelessMovie
    {
        try Self.locks.withLock(on: url.path) {
            let isNew = !FileManager.default.fileExists(atPath: url.path)
            if isNew {
                let source = try openSource()
                try folder.createPrivateFolder()
                try folder.requireRoom(forTwice: Int(source.seekToEnd()), of: "a copy of the movie")
                // It is named as a copy is, so that one which a killed gallery left is trimmed in time.
                let name = url.lastPathComponent.replacing("-placeless", with: "-draft-\(UUID().uuidString)")
                let draft = try IncomingFile(at: folder.appending(path: name), removesFolder: false)
                try draft.append(contentsOf: source)
                try PHPhotoLibrary.eraseLocation(inFileAt: draft.url)
                try draft.url.synchronize()
                try draft.move(to: url)
            }
            let file = try FileHandle(forReadingFrom: url)
            // The modification time is that of the last use, and a copy made again may have other bytes.
            futimens(file.fileDescriptor, nil)
            var status = stat()
            fstat(file.fileDescriptor, &status)
            if isNew { trim() }
            return PlacelessMovie(file: file, type: type, tag: "\(status.st_ino)-\(status.st_size)")
        }
    }
}
