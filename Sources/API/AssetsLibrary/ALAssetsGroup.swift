import Photos
import PhotosCore

/// An album, or Saved Photos. Each call sees the library as it is now.
///
/// ```swift
/// group.setAssetsFilter(.allPhotos())
/// group.enumerateAssets { photo, index, _ in
///     if let photo { print(index, photo) }
/// }
/// ```
open class ALAssetsGroup: NSObject, @unchecked Sendable {
    package let collection: PHAssetCollection
    let type: UInt32
    let uuid: String
    private let library: ALAssetsLibrary?
    private let filter = Locked<PHAssetMediaType?>(nil)
    private let images = RetainedImages()

    /// An empty group, for subclasses that stand in for real ones in tests.
    public override init() {
        collection = PHAssetCollection()
        type = 0
        uuid = ""
        library = nil
    }

    /// Nil for a kind of collection that this API did not have.
    init?(_ collection: PHAssetCollection, in library: ALAssetsLibrary) {
        let types: [PHAssetCollectionSubtype: UInt32] = [
            .albumRegular: ALAssetsGroupAlbum, .albumSyncedAlbum: ALAssetsGroupAlbum,
            .albumSyncedEvent: ALAssetsGroupEvent,
            .albumImported: ALAssetsGroupEvent, .albumSyncedFaces: ALAssetsGroupFaces,
            .smartAlbumUserLibrary: ALAssetsGroupSavedPhotos, .albumMyPhotoStream: ALAssetsGroupPhotoStream,
            .albumCloudShared: ALAssetsGroupPhotoStream,
        ]
        guard let type = types[collection.assetCollectionSubtype] else { return nil }
        self.collection = collection
        self.type = type
        uuid = collection.record.uuid
        self.library = library
    }

    /// Nil when nothing is synced.
    init?(syncedAssetsIn library: ALAssetsLibrary) {
        let options = PHFetchOptions()
        options.includeAssetSourceTypes = .typeiTunesSynced
        let synced = PHAsset.fetchAssets(with: options)
        guard synced.count > 0 else { return nil }
        collection = .transientAssetCollection(withAssetFetchResult: synced, title: "Photo Library")
        type = ALAssetsGroupLibrary
        uuid = "00000000-0000-4000-8002-000000000001"
        self.library = library
    }

    var name: String { collection.localizedTitle ?? "" }

    /// What the filter asks of a fetch.
    package var fetchOptions: PHFetchOptions {
        let options = PHFetchOptions()
        options.predicate = filter.current.map { NSPredicate(format: "mediaType == %d", $0.rawValue) }
        return options
    }

    /// Whether assets can be added.
    open var isEditable: Bool { collection.canPerform(.addContent) }

    /// ``ALErrorInvalidProperty`` for an unknown property.
    open func value(forProperty property: String!) -> Any! {
        switch property {
        case ALAssetsGroupPropertyName: name
        case ALAssetsGroupPropertyType: NSNumber(value: type)
        case ALAssetsGroupPropertyPersistentID: uuid
        case ALAssetsGroupPropertyURL: LegacyURL.group(uuid)
        default: ALErrorInvalidProperty
        }
    }

    /// The square thumbnail of the cover, or of the newest member. Nil for an empty group.
    open func posterImage() -> Unmanaged<CGImage>! {
        guard library != nil, let key = PHAsset.fetchKeyAssets(in: collection, options: fetchOptions)?.firstObject
        else { return nil }
        return images.unmanagedImage("\(key.localIdentifier) \(key.record.contentVersion)") {
            key.picture(PHAsset.thumbnailSize, .aspectFill)
        }
    }

    /// Replaces the filter. Nil passes everything.
    open func setAssetsFilter(_ filter: ALAssetsFilter!) { self.filter.withLock { $0 = filter?.mediaType } }

    /// How many of the group's assets pass its filter.
    open func numberOfAssets() -> Int { members.count }

    /// Calls the block before returning: for each asset, and then with nil and `NSNotFound` unless it was stopped.
    open func enumerateAssets(_ enumerationBlock: ALAssetsGroupEnumerationResultsBlock!) {
        enumerateAssets(options: [], using: enumerationBlock)
    }

    /// Calls the block with each asset that passes the filter and its index, as the options direct.
    open func enumerateAssets(
        options: NSEnumerationOptions = [], using enumerationBlock: ALAssetsGroupEnumerationResultsBlock!
    ) {
        enumerateAssets(at: nil, options: options, using: enumerationBlock)
    }

    /// Indexes past the end are left out.
    open func enumerateAssets(
        at indexSet: IndexSet!, options: NSEnumerationOptions = [],
        using enumerationBlock: ALAssetsGroupEnumerationResultsBlock!
    ) {
        let members = members
        let library = library
        let all = IndexSet(integersIn: 0..<members.count)
        var isStopped = ObjCBool(false)
        members.enumerateObjects(at: indexSet?.intersection(all) ?? all, options: options) { asset, index, stop in
            // Callers unwrap an asset's properties without a check, so one that could not be read is left out.
            guard asset.library != nil else { return }
            enumerationBlock?(library.map { ALAsset(asset, in: $0) }, index, stop)
            isStopped = stop.pointee
        }
        if !isStopped.boolValue { enumerationBlock?(nil, NSNotFound, &isStopped) }
    }

    /// False when the group is not editable or the asset is gone.
    @discardableResult
    open func add(_ asset: ALAsset!) -> Bool {
        guard isEditable, let asset, let photos = library?.photos else { return false }
        return
            (try? photos.performChangesAndWait {
                PHAssetCollectionChangeRequest(for: self.collection)?.addAssets([asset.asset])
            }) != nil
    }

    private var members: PHFetchResult<PHAsset> {
        library == nil ? PHFetchResult() : PHAsset.fetchAssets(in: collection, options: fetchOptions)
    }

    /// A hash that agrees with ``isEqual(_:)``.
    open override var hash: Int { uuid.hashValue }
    /// Whether the other object stands for the same group.
    open override func isEqual(_ object: Any?) -> Bool { (object as? ALAssetsGroup)?.uuid == uuid }
    /// A summary of the group, for debugging.
    open override var description: String {
        "ALAssetsGroup - Name:\(name), Type:\(type), Assets count:\(numberOfAssets())"
    }
}
