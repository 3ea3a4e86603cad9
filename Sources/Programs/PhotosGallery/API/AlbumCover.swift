import Photos

/// The picture that stands for an album. Key assets are never hidden or deleted ones.
struct AlbumCover: Encodable {
    private static let picturesInMosaic = 4
    /// Bounds the cost of a folder that holds many empty albums.
    private static let mostCollectionsRead = 16

    let id: String
    let version: String

    /// Nil if the album has no key asset with a picture, other than those that are `taken`.
    init?(of album: PHAssetCollection, otherThan taken: [AlbumCover] = []) {
        let keyAssets = PHAsset.fetchKeyAssets(in: album, options: nil)?.objects ?? []
        let isFree = { (asset: PHAsset) in !taken.contains { $0.id == asset.id } }
        guard let asset = keyAssets.first(where: { $0.mediaType != .audio && isFree($0) }),
            let shown = try? PHAssetResource.assetResource(for: asset, version: .current)
        else { return nil }
        id = asset.id
        version = shown.tag
    }

    /// The covers of the first albums among a folder's children, and then of those in its folders.
    static func mosaic(of children: [PHCollection]) -> [AlbumCover] {
        var covers: [AlbumCover] = []
        var waiting = children[...]
        for _ in 0..<mostCollectionsRead {
            guard covers.count < picturesInMosaic, let next = waiting.popFirst() else { break }
            if let folder = next as? PHCollectionList {
                waiting += PHCollection.children(of: folder).objects
            } else if let album = next as? PHAssetCollection, let cover = AlbumCover(of: album, otherThan: covers) {
                covers.append(cover)
            }
        }
        return covers
    }
}
