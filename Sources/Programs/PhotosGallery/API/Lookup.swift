import Photos

extension PHPhotoLibrary {
    /// Runs `body` on this library. A read error is thrown, so that it is never mistaken for an empty list or a wrong
    /// ID.
    func useChecked<Result>(_ body: () throws -> Result) throws -> Result { try use { try Self.checkingReads(body) } }
}

extension PHObject {
    /// The UUID that the local identifier starts with.
    var id: String { String(localIdentifier.prefix(36)) }
}

extension PHFetchResult {
    var objects: [ObjectType] { (0..<count).map(object(at:)) }
}

extension PHAsset {
    var filename: String { extendedMetadata.originalFilename ?? id }
    /// The file name without its extension.
    var stem: String { String(filename[..<(filename.lastIndex(of: ".") ?? filename.endIndex)]) }
    var isDeleted: Bool { extendedMetadata.trashedDate != nil }

    static func named(_ id: String) throws -> PHAsset { try named([id])[0] }

    /// The assets with these IDs, in the order given and without repeats, even if they are hidden or deleted. Throws if
    /// one does not exist.
    static func named(_ ids: [String]) throws -> [PHAsset] {
        let found = Dictionary(existing(ids).map { ($0.id, $0) }) { $1 }
        var seen: Set<String> = []
        return try ids.map { $0.prefix { $0 != "/" }.uppercased() }.filter { seen.insert($0).inserted }.map { id in
            // An asset that was merged into another still answers to its former ID.
            guard let asset = found[id] ?? existing([id]).first else {
                throw HTTPError(404, "no asset has the ID '\(id.prefix(64))'")
            }
            return asset
        }
    }

    /// The assets that have these IDs, also in Recently Deleted. Unknown IDs are left out.
    static func existing(_ ids: [String]) -> [PHAsset] {
        let options = PHFetchOptions()
        options.includeRecentlyDeletedAssets = true
        return fetchAssets(withLocalIdentifiers: ids.filter { !$0.utf8.contains(0) }, options: options).objects
    }
}

extension PHAssetResource {
    /// The start of the file's SHA-256. It changes with the bytes, so a URL that holds it can be cached for good.
    var tag: String { String(sha256?.prefix(16) ?? "") }

    /// The `Cache-Control` value for this file: it may be cached only if the request's URL has its current tag.
    func caching(for request: Request) -> String { request["v"] == tag ? Response.cachedForGood : "no-store" }
}

extension PHCollection {
    /// The API's IDs for smart albums, in the order in which it lists them.
    static let smartAlbums: [(id: String, subtype: PHAssetCollectionSubtype)] = [
        ("library", .smartAlbumUserLibrary), ("favorites", .smartAlbumFavorites),
        ("recently-added", .smartAlbumRecentlyAdded), ("videos", .smartAlbumVideos),
        ("selfies", .smartAlbumSelfPortraits), ("live-photos", .smartAlbumLivePhotos),
        ("portraits", .smartAlbumDepthEffect), ("long-exposures", .smartAlbumLongExposures),
        ("panoramas", .smartAlbumPanoramas), ("time-lapses", .smartAlbumTimelapses),
        ("slow-motion", .smartAlbumSlomoVideos), ("cinematic", .smartAlbumCinematic), ("bursts", .smartAlbumBursts),
        ("screenshots", .smartAlbumScreenshots), ("screen-recordings", .smartAlbumScreenRecordings),
        ("animated", .smartAlbumAnimated), ("raw", .smartAlbumRAW), ("spatial", .smartAlbumSpatial),
        ("guessed-dates", .smartAlbumGuessedDates), ("unable-to-upload", .smartAlbumUnableToUpload),
        ("hidden", .smartAlbumAllHidden),
        ("recently-deleted", .smartAlbumRecentlyDeleted),
    ]

    static func named(_ id: String) throws -> PHCollection {
        let found: PHCollection? =
            if let subtype = smartAlbums.first(where: { $0.id == id })?.subtype {
                PHAssetCollection.fetchAssetCollections(with: .smartAlbum, subtype: subtype, options: nil).firstObject
            } else if UUID(uuidString: id) != nil {
                PHAssetCollection.fetchAssetCollections(withLocalIdentifiers: [id], options: nil).firstObject
                    ?? PHCollectionList.fetchCollectionLists(withLocalIdentifiers: [id], options: nil).firstObject
            } else {
                nil
            }
        guard let found else { throw HTTPError(404, "no album or folder has the ID '\(id.prefix(64))'") }
        return found
    }

    static func album(_ id: String) throws -> PHAssetCollection {
        guard let album = try named(id) as? PHAssetCollection else { throw HTTPError(400, "\(id) is not an album") }
        return album
    }

    /// The folder with this ID. No ID, or an empty one, gives nil, which stands for the top level.
    static func folder(_ id: String?) throws -> PHCollectionList? {
        guard let id, !id.isEmpty else { return nil }
        guard let folder = try named(id) as? PHCollectionList, folder.collectionListType == .folder else {
            throw HTTPError(400, "\(id) is not a folder")
        }
        return folder
    }

    static func children(of folder: PHCollectionList?) -> PHFetchResult<PHCollection> {
        folder.map { fetchCollections(in: $0, options: nil) } ?? fetchTopLevelUserCollections(with: nil)
    }

    var parentFolder: PHCollectionList? {
        PHCollectionList.fetchCollectionListsContaining(self, options: nil).objects.first {
            $0.collectionListType == .folder
        }
    }
}
