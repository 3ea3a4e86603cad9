import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// One call to a fetch method of ``PHAsset``, kept so that it can be run again after a change.
struct AssetFetch: Sendable {
    enum Scope {
        case library
        case media(MediaType)
        case uuids([String])
        case burst(String)
        case collection(CollectionRecord)
        case transient([AssetID])
    }

    let library: PHPhotoLibrary
    let criteria: FetchCriteria
    var wantsKeyAssets = false
    private let scope: Scope

    private static let keyAssetLimit = 3

    init(_ scope: Scope, _ options: PHFetchOptions?, in library: PHPhotoLibrary = .shared()) {
        self.scope = scope
        self.library = library
        criteria = FetchCriteria(options, keys: FilterKey.ofAssets, library: library)
    }

    func result() -> PHFetchResult<PHAsset> {
        library.request(.readWrite)
        let listing = library.read { try AssetListing(query(in: $0), in: $0) }
        return listing.map { PHFetchResult(AssetContents(fetch: self, listing: $0)) } ?? PHFetchResult()
    }

    func query(in reader: CatalogReader) throws -> AssetQuery {
        var query = AssetQuery()
        for sort in criteria.sorts { query.sort(by: sort.key, ascending: sort.isAscending) }
        query.limit = criteria.limit
        if wantsKeyAssets { query.sort(by: .creationDate, ascending: false) }

        let (concealed, sources) = try applyScope(to: &query, in: reader)
        query.require(KindTest(without: concealed.subtracting(criteria.revealed)))
        query.require(
            anyOf: .sources(Int(truncatingIfNeeded: (criteria.sources.isEmpty ? sources : criteria.sources).rawValue)))
        if let filter = criteria.filter { query.require(try filter.resolvingFormerIdentifiers(in: reader)) }
        if let text = criteria.searchText { try library.narrow(&query, toSearch: text, in: reader) }
        try library.access(in: reader).restrict(&query, in: reader)
        if let ranking = criteria.ranking {
            let chosen = try ranking.best(among: query.unordered, limit: criteria.limit, in: reader)
            if criteria.sorts.isEmpty { query.require(inOrder: chosen) } else { query.require(ids: chosen) }
        }
        return wantsKeyAssets ? try keyAssets(of: query, in: reader) : query
    }

    /// Returns what the scope leaves out, and the sources that it shows, unless the options say otherwise.
    private func applyScope(to query: inout AssetQuery, in reader: CatalogReader) throws -> (
        AssetKind, PHAssetSourceType
    ) {
        let usual = KindTest.visible.mask
        switch scope {
        case .library: return (usual, .typeUserLibrary)
        case .media(let type):
            query.require(KindTest(type))
            return (usual, .typeUserLibrary)
        case .uuids(let uuids):
            query.require(uuids: try reader.addingPresentUUIDs(to: uuids))
            return (.trashed, .all)
        case .transient(let ids):
            query.require(inOrder: ids)
            return (.trashed, .all)
        case .burst(let identifier): query.require(burst: identifier)
        case .collection(let record) where record.kind == .album:
            let recognized = record.isPerson ? try reader.recognizedAssets(of: record.id) : []
            if recognized.isEmpty {
                query.album = record.id
            } else {
                query.require(inOrder: try reader.members(of: record.id) + recognized)
            }
        case .collection(let record) where record.kind == .moment:
            if let span = try reader.collection(record.id)?.span {
                query.require(moment: span)
            } else {
                query.require(ids: [])
            }
            query.sort(by: .creationDate, ascending: true)
        case .collection(let record):
            guard let album = SmartAlbum(rawValue: record.subtype) else {
                query.require(ids: [])
                break
            }
            query.require(album.test)
            if album == .recentlyAdded {
                query.require(addedOnOrAfterDayOf: try library.engine().now() - Library.retention)
            }
            return (album.concealed, album == .userLibrary ? .typeUserLibrary : [.typeUserLibrary, .typeiTunesSynced])
        }
        return (usual, .all)
    }

    /// Narrows a query to the album's cover if that is among its results, and otherwise to the newest few.
    private func keyAssets(of members: AssetQuery, in reader: CatalogReader) throws -> AssetQuery {
        var members = members
        members.requireOriginal()
        if case .collection(let record) = scope, let cover = try reader.collection(record.id)?.cover {
            var chosen = members
            chosen.require(ids: [cover])
            if try AssetListing(chosen, in: reader).count > 0 { return chosen }
        }
        var newest = members
        newest.limit = min(criteria.limit ?? .max, Self.keyAssetLimit)
        return newest
    }
}

extension PHAssetSourceType {
    fileprivate static let all: Self = [.typeUserLibrary, .typeCloudShared, .typeiTunesSynced]
}
