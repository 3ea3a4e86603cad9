import Photos
import PhotosAnalysis
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// Someone who is in a library's photos, with or without a name.
///
/// A person with a name is also an asset collection of the subtype `albumSyncedFaces`, under the same identifier.
///
/// ```swift
/// if let stranger = try library.people().first(where: { $0.name == nil }) {
///     try library.rename(stranger, to: "Grandma")
/// }
/// ```
public struct Person: Sendable, Identifiable {
    let summary: PersonSummary

    /// The identifier of a person who has been neither named nor changed can change as faces are found.
    public var id: String { LocalIdentifier.of(.album, summary.uuid) }
    /// Nil until the person has been named.
    public var name: String? { summary.album?.title }
    /// A hidden person is in no list of albums and no search. Their photos stay in the library.
    public var isHidden: Bool { summary.album?.isHidden == true }
    /// How many assets show the person, apart from hidden and deleted ones.
    public var assetCount: Int { summary.assets.count }
}

/// A face in an asset.
public struct Face: Sendable {
    /// The asset whose picture, or whose video's poster, has the face.
    public let asset: PHAsset
    /// In fractions of the upright picture, from its top left. Nil if only the person's presence is known.
    public let region: CGRect?
    /// Nil for a face that is like no other, or that is too small to tell.
    public let person: Person?
}

extension PHPhotoLibrary {
    /// The people who are in an asset that is neither hidden nor deleted. Those with names come first, and then those
    /// in the most assets.
    public func people(includingHidden: Bool = false) throws -> [Person] {
        try allPeople().filter { $0.assetCount > 0 && (includingHidden || !$0.isHidden) }.sorted {
            ($0.name == nil ? 1 : 0, -$0.assetCount, $0.name ?? "", $0.id)
                < ($1.name == nil ? 1 : 0, -$1.assetCount, $1.name ?? "", $1.id)
        }
    }

    /// The people whose identifiers begin with some letters, also those who are hidden or in no asset.
    public func people(withIdentifierStart start: String) throws -> [Person] {
        try allPeople().filter { $0.id.hasPrefix(start.uppercased()) }
    }

    /// Fetches a person's assets, by default the newest first.
    public func fetchAssets(of person: Person, options: PHFetchOptions? = nil) -> PHFetchResult<PHAsset> {
        let options = options?.copy() as? PHFetchOptions ?? PHFetchOptions()
        if options.includeAssetSourceTypes.isEmpty {
            options.includeAssetSourceTypes = [.typeUserLibrary, .typeCloudShared, .typeiTunesSynced]
        }
        options.assetRanking = GivenAssets(ids: person.summary.assets)
        return use { PHAsset.fetchAssets(with: options) }
    }

    /// The face that shows a person best. Nil if the person is in no asset.
    public func cover(of person: Person) throws -> Face? {
        try asOwner { library in
            guard let record = try library.read({ try person.summary.cover.flatMap($0.asset) }) else { return nil }
            let region = person.summary.faces[record.id].map(CGRect.init)
            return Face(asset: PHAsset(record, library: self), region: region, person: person)
        }
    }

    /// The faces in an asset from left to right, and then the people who are in it with no face that is known.
    public func faces(in asset: PHAsset) throws -> [Face] {
        let id = asset.record.id
        let regions = try asOwner { try $0.people().faces(in: id) }
        let albums = try asOwner { library in try library.read { try $0.albums(containing: id).map(\.uuid) } }
        let people = try allPeople().filter { $0.summary.faces[id] != nil || albums.contains($0.summary.uuid) }
        let found = regions.map { region in
            Face(asset: asset, region: CGRect(region), person: people.first { $0.summary.faces[id] == region })
        }
        return found + people.filter { $0.summary.faces[id] == nil }.map { Face(asset: asset, region: nil, person: $0) }
    }

    /// Brings the people's collections up to date with the faces that have been found, as after an undo or a sync. A
    /// running ``LibraryAnalyzer`` and each change to a person do this by themselves.
    public func refreshPeople() throws { try asOwner { try $0.people().storeRecognizedAssets(in: $0) } }

    private func allPeople() throws -> [Person] { try asOwner { try $0.people().all().map(Person.init) } }
}

private struct GivenAssets: AssetRanking {
    let ids: [AssetID]

    func best(among query: AssetQuery, limit: Int?, in reader: CatalogReader) -> [AssetID] { ids }
}

extension CGRect {
    fileprivate init(_ region: PictureRegion) {
        self.init(x: region.x, y: region.y, width: region.width, height: region.height)
    }
}
