import Photos

/// An album, a smart album or a folder.
struct AlbumSummary: Encodable {
    private struct Page: Encodable {
        let total: Int
        let offset: Int
        let albums: [AlbumSummary]
    }

    private let id: String
    private let kind: String
    private let title: String
    /// The number of assets, or for a folder the number of albums and folders in it.
    private let count: Int
    private let cover: AlbumCover?
    /// Only a folder has one.
    private let mosaic: [AlbumCover]?
    private let folder: String?
    private let group: AlbumGroup?

    init(_ collection: PHCollection, withParent: Bool = false) {
        title = collection.localizedTitle ?? ""
        folder = withParent ? collection.parentFolder?.id : nil
        group = (collection as? PHAssetCollection).flatMap(AlbumGroup.init(of:))
        guard let album = collection as? PHAssetCollection else {
            let children = PHCollection.children(of: collection as? PHCollectionList).objects
            id = collection.id
            kind = "folder"
            count = children.count
            mosaic = AlbumCover.mosaic(of: children)
            cover = mosaic?.first
            return
        }
        let smartID = PHCollection.smartAlbums.first { $0.subtype == album.assetCollectionSubtype }?.id
        id = smartID ?? album.id
        kind = smartID == nil ? "album" : "smartAlbum"
        count = smartID == nil ? album.estimatedAssetCount : PHAsset.fetchAssets(in: album, options: nil).count
        // The Hidden and Recently Deleted albums have no cover, so that their assets stay out of sight.
        cover = count == 0 || ["hidden", "recently-deleted"].contains(id) ? nil : AlbumCover(of: album)
        mosaic = nil
    }

    /// Answers with one page of the albums and folders that the request's `group`, `folder` or `search` selects.
    static func page(for request: Request) throws -> Response {
        let collections: [PHCollection]
        if let group = request["group"] {
            collections = try AlbumGroup.albums(in: group, matching: request["search"])
        } else if request["folder"] == "smart" {
            let all = PHAssetCollection.fetchAssetCollections(with: .smartAlbum, subtype: .any, options: nil).objects
            collections = PHCollection.smartAlbums.compactMap { smart in
                all.first { $0.assetCollectionSubtype == smart.subtype }
            }
        } else if let search = request["search"] {
            let options = PHFetchOptions()
            options.searchText = search.isEmpty ? nil : search
            options.sortDescriptors = [NSSortDescriptor(key: "modificationDate", ascending: false)]
            collections =
                PHAssetCollection.fetchAssetCollections(with: .album, subtype: .albumRegular, options: options).objects
        } else {
            collections = PHCollection.children(of: try PHCollection.folder(request["folder"])).objects
        }
        let range = try request.page(of: collections.count, atMost: Limits.albumsInPage)
        let albums = collections[range].map { AlbumSummary($0) }
        return try Response(json: Page(total: collections.count, offset: range.lowerBound, albums: albums))
    }
}
