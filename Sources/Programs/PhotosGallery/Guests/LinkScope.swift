import Photos
import PhotosManagement

/// The assets that a link shows. Nothing is kept: each call asks the library in use, so a photo that is hidden, deleted
/// or taken out of the album is out of reach at once.
struct LinkScope {
    let link: ShareLink

    /// Throws unless the caller is a guest who has given any password that the link needs.
    init(for caller: Caller) throws {
        guard case .guest(let link) = caller else { throw HTTPError.notFound }
        self.link = link
    }

    /// Nil for a link to chosen assets. Throws if the album has been deleted.
    func album() throws -> PHAssetCollection? {
        try link.album.map { id in
            guard
                let album = PHAssetCollection.fetchAssetCollections(withLocalIdentifiers: [id], options: nil)
                    .firstObject
            else { throw HTTPError.notFound }
            return album
        }
    }

    func title() throws -> String { try album()?.localizedTitle ?? link.title }

    /// The ID under which guests know the album.
    var albumID: String { link.album ?? link.id }

    /// Throws if a request names another album, or asks for a search or a burst, which reach across the library.
    func checkQuery(of request: Request) throws {
        guard request["search"] == nil, request["burst"] == nil else { throw HTTPError(403, "a link cannot search") }
        guard request["album"]?.uppercased().hasPrefix(albumID.uppercased()) != false else { throw HTTPError.notFound }
    }

    /// All the assets, in the album's order or else oldest first. With `ids`, only those among them.
    func assets(among ids: [String]? = nil) throws -> PHFetchResult<PHAsset> {
        var conditions = [NSPredicate(format: "isHidden == NO AND trashedDate == nil")]
        if let ids {
            let identifiers = ids.compactMap { UUID(uuidString: String($0.prefix(36))) }.map {
                "\($0.uuidString)/L0/001"
            }
            conditions.append(NSPredicate(format: "localIdentifier IN %@", identifiers))
        }
        let options = PHFetchOptions()
        options.predicate = NSCompoundPredicate(andPredicateWithSubpredicates: conditions)
        if let album = try album() {
            // The other members of a shared album gave their photos to its members, and not to a link's guests.
            if Self.mayHoldPhotosOfOtherAccounts(album) { options.includeAssetSourceTypes = .typeUserLibrary }
            return PHAsset.fetchAssets(in: album, options: options)
        }
        options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: true)]
        return PHAsset.fetchAssets(withLocalIdentifiers: link.assets, options: options)
    }

    /// Throws the same for an asset that is out of reach as for one that does not exist.
    func asset(_ id: String) throws -> PHAsset {
        guard let asset = try assets(among: [id]).firstObject else { throw HTTPError.notFound }
        return asset
    }

    /// True for a shared album, unless its shared assets came from an import and not from another account. An album
    /// that has none yet counts too, since one may arrive before the next fetch.
    private static func mayHoldPhotosOfOtherAccounts(_ album: PHAssetCollection) -> Bool {
        guard album.assetCollectionSubtype == .albumCloudShared else { return false }
        let options = PHFetchOptions()
        options.includeAssetSourceTypes = .typeCloudShared
        options.fetchLimit = 1
        guard let shared = PHAsset.fetchAssets(in: album, options: options).firstObject else { return true }
        return SharedAlbum.origin(of: shared) != nil
    }
}
