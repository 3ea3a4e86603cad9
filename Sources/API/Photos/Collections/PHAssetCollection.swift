import Foundation
import PhotosCatalog
import PhotosCore

/// An album, a smart album or a moment.
///
/// ```swift
/// let albums = PHAssetCollection.fetchAssetCollections(with: .album, subtype: .any, options: nil)
/// if let album = albums.firstObject { print(PHAsset.fetchAssets(in: album, options: nil).count) }
/// ```
open class PHAssetCollection: PHCollection, @unchecked Sendable {
    private let transientMembers: [AssetID]

    /// Makes an empty collection that belongs to no library, as the base of a mock.
    public override init() {
        transientMembers = []
        super.init()
    }

    init(_ record: CollectionRecord, library: PHPhotoLibrary, snapshot: Snapshot?, members: [AssetID] = []) {
        transientMembers = members
        super.init(record, library: library, snapshot: snapshot)
    }

    /// Whether this is an album, a smart album or a moment.
    open var assetCollectionType: PHAssetCollectionType {
        PHAssetCollectionType(rawValue: record.kind.rawValue) ?? .album
    }
    /// The exact kind of collection, such as the Favorites smart album.
    open var assetCollectionSubtype: PHAssetCollectionSubtype {
        PHAssetCollectionSubtype(rawValue: record.subtype) ?? .any
    }

    /// Exact for albums and moments. `NSNotFound` for a smart album, as on an iPhone: count a fetch, which is as quick.
    open var estimatedAssetCount: Int { record.assetCount ?? NSNotFound }

    /// The earliest creation date of a member.
    open var startDate: Date? { dates(or: findDates).start }
    /// The latest creation date of a member.
    open var endDate: Date? { dates(or: findDates).end }

    /// The centre of a moment's photos. Nil for other collections.
    open var approximateLocation: CLLocation? {
        record.span.flatMap { span in span.location.map { CLLocation($0, timestamp: span.start) } }
    }

    /// A moment's towns, the most photographed first.
    open var localizedLocationNames: [String] { record.span?.placeNames ?? [] }

    /// The value of a property, by its name.
    open override func value(forKey key: String) -> Any? {
        switch key {
        case "estimatedAssetCount": NSNumber(value: estimatedAssetCount)
        case "assetCollectionType": NSNumber(value: assetCollectionType.rawValue)
        case "assetCollectionSubtype": NSNumber(value: assetCollectionSubtype.rawValue)
        case "startDate": startDate
        case "endDate": endDate
        case "localizedLocationNames": localizedLocationNames
        default: super.value(forKey: key)
        }
    }

    func fetch(_ options: PHFetchOptions?) -> AssetFetch {
        AssetFetch(isTransient ? .transient(transientMembers) : .collection(record), options, in: library ?? .shared())
    }

    private func findDates() -> (start: Date?, end: Date?) {
        guard let library else { return (nil, nil) }
        let members = fetch(nil)
        func date(ascending: Bool) -> Date? {
            library.read { reader in
                var query = try members.query(in: reader)
                query.requireDate()
                query.sort(by: .creationDate, ascending: ascending)
                query.limit = 1
                let listing = try AssetListing(query, at: snapshot, in: reader)
                return try listing.records(in: 0..<listing.count).first?.captureDate?.instant
            }
        }
        return (date(ascending: true), date(ascending: false))
    }

    // MARK: Fetching

    /// `smartAlbum` with `albumRegular` gives every smart album, as on an iPhone. Other mismatches give none.
    open class func fetchAssetCollections(
        with type: PHAssetCollectionType, subtype: PHAssetCollectionSubtype, options: PHFetchOptions?
    ) -> PHFetchResult<PHAssetCollection> {
        let takesAll = subtype == .any || (type == .smartAlbum && subtype == .albumRegular)
        let kind = CollectionKind(rawValue: type.rawValue) ?? .album
        let subtype = subtype.rawValue
        return fetch(options) { reader in
            try reader.collections(of: kind).filter { $0.isListed && (takesAll || $0.subtype == subtype) }
        }
    }

    /// Fetches the albums, smart albums and moments that have these identifiers.
    open class func fetchAssetCollections(withLocalIdentifiers identifiers: [String], options: PHFetchOptions?)
        -> PHFetchResult<PHAssetCollection>
    {
        fetch(options) { try $0.collections(uuids: identifiers.map(LocalIdentifier.uuid)).filter(\.kind.holdsAssets) }
    }

    /// Takes `assets-library://group/` URLs.
    open class func fetchAssetCollections(withALAssetGroupURLs assetGroupURLs: [URL], options: PHFetchOptions?)
        -> PHFetchResult<PHAssetCollection>
    {
        let uuids = assetGroupURLs.compactMap(LocalIdentifier.uuid(inLegacyURL:))
        return fetchAssetCollections(withLocalIdentifiers: uuids, options: options)
    }

    /// The albums or the moment that an asset is in. Smart albums give none, as on an iPhone.
    open class func fetchAssetCollectionsContaining(
        _ asset: PHAsset, with type: PHAssetCollectionType, options: PHFetchOptions?
    ) -> PHFetchResult<PHAssetCollection> {
        fetch(options, in: asset.library) { reader in
            guard let present = try reader.asset(asset.record.id) else { return [] }
            return switch type {
            case .album:
                try (reader.albums(containing: present.id) + reader.recognizedPeople(in: present.id)).filter(\.isListed)
            case .moment: try reader.moment(containing: present).map { [$0] } ?? []
            case .smartAlbum: []
            }
        }
    }

    /// Every moment, oldest first.
    open class func fetchMoments(with options: PHFetchOptions?) -> PHFetchResult<PHAssetCollection> {
        fetchAssetCollections(with: .moment, subtype: .any, options: options)
    }

    /// The moments of a cluster or a year, oldest first.
    open class func fetchMoments(inMomentList momentList: PHCollectionList, options: PHFetchOptions?)
        -> PHFetchResult<PHAssetCollection>
    {
        fetch(options, in: momentList.library) { try momentList.children(in: $0).filter { $0.kind == .moment } }
    }

    /// A collection that lives in memory only, and keeps the order given.
    open class func transientAssetCollection(with assets: [PHAsset], title: String?) -> PHAssetCollection {
        transient(assets.map(\.record.id), title: title, library: assets.first?.library)
    }

    /// A collection in memory of the assets that a result holds now.
    open class func transientAssetCollection(withAssetFetchResult fetchResult: PHFetchResult<PHAsset>, title: String?)
        -> PHAssetCollection
    {
        transient(fetchResult.assetIDs, title: title, library: fetchResult.firstObject?.library)
    }

    private static func transient(_ ids: [AssetID], title: String?, library: PHPhotoLibrary?) -> PHAssetCollection {
        let members = ids.withoutRepeats
        var record = CollectionRecord(kind: .album, subtype: CollectionRecord.regularAlbum, title: title)
        record.assetCount = members.count
        return PHAssetCollection(record, library: library ?? .shared(), snapshot: nil, members: members)
    }

    private static func fetch(
        _ options: PHFetchOptions?, in library: PHPhotoLibrary? = nil, source: @escaping CollectionFetch.Source
    ) -> PHFetchResult<PHAssetCollection> {
        CollectionFetch(options, keys: FilterKey.ofAssetCollections, in: library, source: source).result()
    }
}

extension CollectionKind {
    var holdsAssets: Bool { self == .album || self == .smartAlbum || self == .moment }
}
