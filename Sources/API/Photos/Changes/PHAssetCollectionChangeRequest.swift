import Foundation
import PhotosCatalog

/// Creates, changes or deletes an album. An asset is in an album once at most.
///
/// ```swift
/// try PHPhotoLibrary.shared().performChangesAndWait {
///     let album = PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: "Lisbon")
///     album.addAssets([asset] as NSArray)
/// }
/// ```
open class PHAssetCollectionChangeRequest: PHChangeRequest {
    private var change = CollectionChange(creating: .album) { willSet { checkBlock() } }
    private var snapshot: PHFetchResult<PHAsset>?
    private var cover: String??

    /// The album goes last in the top level, unless a folder's request takes its placeholder.
    @discardableResult
    open class func creationRequestForAssetCollection(withTitle title: String) -> Self {
        let request = Self()
        request.title = title
        return request
    }

    /// Deletes albums. Their assets stay in the library.
    open class func deleteAssetCollections(_ assetCollections: any NSFastEnumeration) {
        CollectionChange.delete(assetCollections, of: PHAssetCollection.self)
    }

    /// Indexes refer to the album as it is when the block commits. Nil for a transient collection.
    public convenience init?(for assetCollection: PHAssetCollection) { self.init(for: assetCollection, assets: nil) }

    /// Indexes refer to `assets`, even if the album has changed since. Nil for a transient collection.
    public convenience init?(for assetCollection: PHAssetCollection, assets: PHFetchResult<PHAsset>?) {
        self.init()
        change.target = .existing(assetCollection)
        snapshot = assets
        isAbandoned = assetCollection.isTransient
        if isAbandoned { return nil }
    }

    /// Stands for the new album, so that the same block can use it and a later fetch can find it.
    open var placeholderForCreatedAssetCollection: PHObjectPlaceholder {
        PHObjectPlaceholder(change.identifier ?? "", library: library)
    }

    /// The title that the album is to have.
    open var title: String {
        get { change.title }
        set { change.rename(to: newValue) }
    }

    /// Adds assets to the end of the album. The cost does not grow with the album.
    open func addAssets(_ assets: any NSFastEnumeration) { change.add(.append(identifiers(assets))) }

    /// Inserts assets so that they end up at these indexes.
    open func insertAssets(_ assets: any NSFastEnumeration, at indexes: IndexSet) {
        change.add(.insert(identifiers(assets), at: indexes))
    }

    /// Removes assets from the album. They stay in the library.
    open func removeAssets(_ assets: any NSFastEnumeration) { change.add(.remove(identifiers(assets))) }

    /// Removes the members at these indexes from the album. They stay in the library.
    open func removeAssets(at indexes: IndexSet) { change.add(.removeAt(indexes)) }

    /// Puts other assets in place of the members at these indexes.
    open func replaceAssets(at indexes: IndexSet, withAssets assets: any NSFastEnumeration) {
        change.add(.replace(indexes, with: identifiers(assets)))
    }

    /// Takes the assets out, and puts them in at an index of the shortened list.
    open func moveAssets(at fromIndexes: IndexSet, to toIndex: Int) { change.add(.move(fromIndexes, to: toIndex)) }

    /// An addition: chooses the member, or its placeholder, that `fetchKeyAssets` gives. Nil goes back to the newest.
    open func setKeyAsset(_ asset: PHObject?) {
        checkBlock()
        change.require(.rearrangeContent)
        cover = .some(asset?.localIdentifier)
    }

    private func identifiers(_ assets: any NSFastEnumeration) -> [String] { assets.identifiers(of: PHAsset.self) }

    override func createObject(in context: ChangeContext) throws { try change.create(in: context) }

    override func apply(in context: ChangeContext) throws {
        guard let album = try change.update(in: context) else { return }
        try OrderEditor.apply(change.edits, to: AlbumContainer(album: album, context: context)) { snapshot?.assetIDs }
        guard let cover else { return }
        let asset = try cover.map { try context.asset($0) }
        if let asset, try context.transaction.position(of: asset.id, inAlbum: album) == nil {
            throw PHPhotosError(.changeNotSupported, "\(asset.filename) is not in the album, so it cannot be its cover")
        }
        try context.transaction.updateCollection(album) { $0.cover = asset?.id }
    }
}

private struct AlbumContainer: OrderedContainer {
    let album: CollectionID
    let context: ChangeContext

    func id(of identifier: String, isJoining: Bool) throws -> Int {
        let asset = try context.asset(identifier)
        guard !isJoining || asset.source == .userLibrary else {
            throw PHPhotosError(
                .changeNotSupported, "\(asset.filename) is shared or synced, so it cannot join an album")
        }
        return asset.id
    }

    func shownIDs() throws -> [Int] { try context.transaction.members(of: album, passing: .visible) }
    func contains(_ id: Int) throws -> Bool { try context.transaction.position(of: id, inAlbum: album) != nil }
    func place(_ ids: [Int], before anchor: Int?) throws {
        try context.transaction.place(ids, inAlbum: album, before: anchor)
    }
    func remove(_ id: Int) throws { try context.transaction.remove(id, fromAlbum: album) }
}
