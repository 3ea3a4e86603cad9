import Foundation
import PhotosCatalog
import PhotosCore

/// An album, a moment, a folder or a list of moments.
open class PHCollection: PHObject, @unchecked Sendable {
    package let record: CollectionRecord
    /// The state that it was fetched from. Nil for a transient collection.
    let snapshot: Snapshot?
    private let knownDates = Locked<(start: Date?, end: Date?)?>(nil)

    /// Makes an empty collection that belongs to no library, as the base of a mock.
    public override init() {
        record = CollectionRecord(uuid: "", kind: .album, subtype: 0)
        snapshot = nil
        super.init()
    }

    init(_ record: CollectionRecord, library: PHPhotoLibrary, snapshot: Snapshot?) {
        self.record = record
        self.snapshot = snapshot
        super.init(library: library)
    }

    package static func make(_ record: CollectionRecord, library: PHPhotoLibrary, at snapshot: Snapshot) -> PHCollection
    {
        switch record.kind {
        case .album, .smartAlbum, .moment: PHAssetCollection(record, library: library, snapshot: snapshot)
        case .folder, .momentCluster, .momentYear: PHCollectionList(record, library: library, snapshot: snapshot)
        }
    }

    /// The identifier that finds this collection again in its library.
    open override var localIdentifier: String { library == nil ? "" : LocalIdentifier.of(record.kind, record.uuid) }
    /// A moment is named after its main place.
    open var localizedTitle: String? { record.title }
    /// When the title or the contents last changed.
    open var modificationDate: Date? { record.id == 0 ? nil : record.modifiedAt }
    /// Whether this holds assets, as an album does.
    open var canContainAssets: Bool { self is PHAssetCollection }
    /// Whether this holds other collections, as a folder does.
    open var canContainCollections: Bool { self is PHCollectionList }

    /// Whether the collection allows this kind of change. Only albums and folders that a person made can change. Assets
    /// can be deleted from any stored collection.
    open func canPerform(_ anOperation: PHCollectionEditOperation) -> Bool {
        if record.id != 0, record.isUserMade { return true }
        if record.kind == .folder, record.subtype == PHCollectionListSubtype.rootFolder.rawValue {
            return anOperation != .delete && anOperation != .rename
        }
        let holdsOwnAssets =
            [.smartAlbum, .moment].contains(record.kind)
            || (record.kind, record.subtype) == (.album, PHAssetCollectionSubtype.albumImported.rawValue)
        return anOperation == .deleteContent && holdsOwnAssets
    }

    /// The value of a property, by its name.
    open override func value(forKey key: String) -> Any? {
        switch key {
        case "localizedTitle", "title": localizedTitle
        case "modificationDate": modificationDate
        case "uuid": record.uuid
        default: super.value(forKey: key)
        }
    }

    /// A summary of the collection, for debugging.
    open override var description: String {
        let address = Unmanaged.passUnretained(self).toOpaque()
        return
            "<\(type(of: self)): \(address)> \(localIdentifier) \"\(localizedTitle ?? "")\" subtype=\(record.subtype)"
    }

    var isTransient: Bool { snapshot == nil }

    /// The earliest and latest dates of the members. They cost a search, so they are found on first use.
    func dates(or find: () -> (start: Date?, end: Date?)) -> (start: Date?, end: Date?) {
        if let span = record.span { return (span.start, span.end) }
        let dates = knownDates.current ?? find()
        // A missing date may be due to a fault that will pass.
        if dates.start != nil, dates.end != nil { knownDates.withLock { $0 = dates } }
        return dates
    }

    // MARK: Fetching

    /// What a folder holds, in its order, or the moments of a cluster or a year.
    open class func fetchCollections(in collectionList: PHCollectionList, options: PHFetchOptions?)
        -> PHFetchResult<PHCollection>
    {
        collectionList.childFetch(options).result()
    }

    /// The albums and folders that are in no folder, in the person's order.
    open class func fetchTopLevelUserCollections(with options: PHFetchOptions?) -> PHFetchResult<PHCollection> {
        CollectionFetch(options, keys: FilterKey.ofAssetCollections) { try $0.children(of: nil) }.result()
    }
}
