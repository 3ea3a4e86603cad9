import Foundation
import PhotosCatalog
import PhotosCore

/// A folder, a cluster of moments or a year of moments.
///
/// ```swift
/// let folders = PHCollectionList.fetchCollectionLists(with: .folder, subtype: .any, options: nil)
/// if let folder = folders.firstObject { print(PHCollection.fetchCollections(in: folder, options: nil).count) }
/// ```
open class PHCollectionList: PHCollection, @unchecked Sendable {
    private let transientChildren: [PHCollection]

    /// Makes an empty list that belongs to no library, as the base of a mock.
    public override init() {
        transientChildren = []
        super.init()
    }

    init(_ record: CollectionRecord, library: PHPhotoLibrary, snapshot: Snapshot?, children: [PHCollection] = []) {
        transientChildren = children
        super.init(record, library: library, snapshot: snapshot)
    }

    /// Whether this is a folder, a smart folder or a list of moments.
    open var collectionListType: PHCollectionListType { record.listType }
    /// The exact kind of list, such as a year of moments.
    open var collectionListSubtype: PHCollectionListSubtype { record.listSubtype }

    /// The earliest creation date of an asset anywhere inside.
    open var startDate: Date? { dates(or: findDates).start }
    /// The latest creation date of an asset anywhere inside.
    open var endDate: Date? { dates(or: findDates).end }
    /// The towns of a list of moments, the most photographed first.
    open var localizedLocationNames: [String] { record.span?.placeNames ?? [] }

    /// The value of a property, by its name.
    open override func value(forKey key: String) -> Any? {
        switch key {
        case "startDate": startDate
        case "endDate": endDate
        case "localizedLocationNames": localizedLocationNames
        default: super.value(forKey: key)
        }
    }

    func childFetch(_ options: PHFetchOptions?) -> CollectionFetch {
        CollectionFetch(
            options, keys: FilterKey.ofAssetCollections, in: library, given: transientChildren, source: children)
    }

    @Sendable func children(in reader: CatalogReader) throws -> [CollectionRecord] {
        guard !isTransient else { return try reader.collections(uuids: transientChildren.map(\.record.uuid)) }
        return switch record.listSubtype {
        case .rootFolder: try reader.children(of: nil)
        case .momentListYear: try reader.children(of: record.id).flatMap { try reader.children(of: $0.id) }
        case .smartFolderEvents, .smartFolderFaces: try reader.albums(inSmartFolder: record.listSubtype)
        default: try reader.children(of: record.id)
        }
    }

    private func findDates() -> (start: Date?, end: Date?) {
        var pending = library == nil ? [] : [self as PHCollection]
        var dates = [Date]()
        while let next = pending.popLast() {
            if let list = next as? PHCollectionList { pending += list.childFetch(nil).objects() ?? [] }
            if let album = next as? PHAssetCollection { dates += [album.startDate, album.endDate].compactMap { $0 } }
        }
        return (dates.min(), dates.max())
    }

    // MARK: Fetching

    /// The root folder, which holds the top level, comes only when its subtype is asked for.
    open class func fetchCollectionLists(
        with collectionListType: PHCollectionListType, subtype: PHCollectionListSubtype, options: PHFetchOptions?
    ) -> PHFetchResult<PHCollectionList> {
        fetch(options) { reader in
            let lists =
                switch collectionListType {
                case .folder: try subtype == .rootFolder ? [.builtIn(.rootFolder)] : reader.collections(of: .folder)
                case .momentList: try reader.collections(of: .momentCluster) + reader.collections(of: .momentYear)
                case .smartFolder: try reader.smartFolders()
                }
            return lists.filter { subtype == .any || $0.listSubtype == subtype }
        }
    }

    /// Fetches the folders and other lists that have these identifiers.
    open class func fetchCollectionLists(withLocalIdentifiers identifiers: [String], options: PHFetchOptions?)
        -> PHFetchResult<PHCollectionList>
    {
        let uuids = identifiers.map(LocalIdentifier.uuid)
        return fetch(options) { reader in
            try reader.collections(uuids: uuids).filter { !$0.kind.holdsAssets }
                + ([.builtIn(.rootFolder)] + reader.smartFolders()).filter { uuids.contains($0.uuid) }
        }
    }

    /// The folder that an album or a folder is in, or the cluster and the year of a moment.
    open class func fetchCollectionListsContaining(_ collection: PHCollection, options: PHFetchOptions?)
        -> PHFetchResult<PHCollectionList>
    {
        fetch(options, in: collection.library) { try $0.lists(containing: collection.record.id) }
    }

    /// Clusters or years, oldest first.
    open class func fetchMomentLists(with momentListSubtype: PHCollectionListSubtype, options: PHFetchOptions?)
        -> PHFetchResult<PHCollectionList>
    {
        fetchCollectionLists(with: .momentList, subtype: momentListSubtype, options: options)
    }

    /// The cluster or the year of a moment.
    open class func fetchMomentLists(
        with momentListSubtype: PHCollectionListSubtype, containingMoment moment: PHAssetCollection,
        options: PHFetchOptions?
    ) -> PHFetchResult<PHCollectionList> {
        fetch(options, in: moment.library) { reader in
            try reader.lists(containing: moment.record.id).filter {
                $0.listType == .momentList && (momentListSubtype == .any || $0.listSubtype == momentListSubtype)
            }
        }
    }

    /// A list that lives in memory only, and keeps the order given.
    open class func transientCollectionList(with collections: [PHCollection], title: String?) -> PHCollectionList {
        PHCollectionList(
            CollectionRecord(kind: .folder, subtype: CollectionRecord.regularFolder, title: title),
            library: collections.first?.library ?? .shared(), snapshot: nil, children: collections.withoutRepeats)
    }

    /// A list in memory of the collections that a result holds now.
    open class func transientCollectionList(
        withCollectionsFetchResult fetchResult: PHFetchResult<PHCollection>, title: String?
    ) -> PHCollectionList {
        transientCollectionList(with: fetchResult.allObjects, title: title)
    }

    private static func fetch(
        _ options: PHFetchOptions?, in library: PHPhotoLibrary? = nil, source: @escaping CollectionFetch.Source
    ) -> PHFetchResult<PHCollectionList> {
        CollectionFetch(options, keys: FilterKey.ofCollections, in: library, source: source).result()
    }
}

extension CollectionRecord {
    fileprivate var listSubtype: PHCollectionListSubtype { PHCollectionListSubtype(rawValue: subtype) ?? .any }

    fileprivate var listType: PHCollectionListType {
        guard kind == .folder else { return .momentList }
        return listSubtype == .smartFolderEvents || listSubtype == .smartFolderFaces ? .smartFolder : .folder
    }

    /// A list that has no row, because what it holds follows from its subtype.
    fileprivate static func builtIn(_ subtype: PHCollectionListSubtype, title: String? = nil) -> CollectionRecord {
        let uuid = String(format: "00000000-0000-4000-8001-%012ld", subtype.rawValue)
        return CollectionRecord(uuid: uuid, kind: .folder, subtype: subtype.rawValue, title: title)
    }
}

extension CatalogReader {
    fileprivate func smartFolders() throws -> [CollectionRecord] {
        try [
            CollectionRecord.builtIn(.smartFolderEvents, title: "Events"), .builtIn(.smartFolderFaces, title: "Faces"),
        ]
        .filter { try !albums(inSmartFolder: $0.listSubtype).isEmpty }
    }

    fileprivate func albums(inSmartFolder folder: PHCollectionListSubtype) throws -> [CollectionRecord] {
        let subtype: PHAssetCollectionSubtype = folder == .smartFolderEvents ? .albumSyncedEvent : .albumSyncedFaces
        return try collections(of: .album).filter { $0.isListed && $0.subtype == subtype.rawValue }
    }

    fileprivate func lists(containing id: CollectionID) throws -> [CollectionRecord] {
        guard let child = try collection(id), let parent = try child.parent.flatMap(collection) else { return [] }
        return try child.kind == .moment ? [parent] + lists(containing: parent.id) : [parent]
    }
}
