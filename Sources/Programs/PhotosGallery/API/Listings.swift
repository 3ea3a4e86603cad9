import Photos
import PhotosSearch

/// Pages of assets. Each comes from a snapshot, a fetch result kept under an ID, so that pages fit together while
/// the library changes.
final class Listings: @unchecked Sendable {
    private struct Query: Equatable {
        let album: String?
        let burst: String?
        let search: String?
        let person: String?
        let place: String?
        let content: ContentSearch

        /// Whether the result can change with no change to the library, as the analysis gets further.
        var dependsOnAnalysis: Bool { search != nil || person != nil || content.example != nil }
    }

    private struct Day: Encodable {
        let date: String?
        let count: Int
    }

    private final class Snapshot {
        let id = UUID().uuidString
        let query: Query
        let token: PHPersistentChangeToken
        let assets: PHFetchResult<PHAsset>
        var outcome = ContentSearch.Outcome()
        var usedAt = Date()

        init(_ query: Query, token: PHPersistentChangeToken, assets: PHFetchResult<PHAsset>) {
            self.query = query
            self.token = token
            self.assets = assets
        }
    }

    private struct AssetPage: Encodable {
        let snapshot: String
        let total: Int
        let offset: Int
        let index: Int?
        let ranked: Bool?
        let notice: String?
        var assets: [AssetSummary]?
        var ids: [String]?
    }

    private struct DayPage: Encodable {
        let total: Int
        let offset: Int
        let days: [Day]
    }

    private let library: PHPhotoLibrary
    private let lock = NSLock()
    /// Ordered from the least to the most recently used.
    private var snapshots: [Snapshot] = []

    init(library: PHPhotoLibrary) { self.library = library }

    /// Answers with one page of assets, or of their IDs. With `around`, it is the page that holds that asset.
    func assets(for request: Request) throws -> Response {
        guard [nil, "ids"].contains(request["only"]) else { throw HTTPError(400, "only must be ids") }
        let snapshot = try snapshot(for: request)
        let wantsIDs = request["only"] != nil
        let assets = snapshot.assets
        let most = wantsIDs ? Limits.ids : Limits.assetsInPage
        var range = try request.page(of: assets.count, atMost: most)
        let index = request["around"].flatMap { PHAsset.existing([$0]).first }.map(assets.index(of:))
            .flatMap { $0 == NSNotFound ? nil : $0 }
        if let index {
            let limit = try request.limit(atMost: most)
            range = index - index % limit..<min(assets.count, index - index % limit + limit)
        }
        var page = AssetPage(
            snapshot: snapshot.id, total: assets.count, offset: range.lowerBound, index: index,
            ranked: snapshot.outcome.isRanked ? true : nil, notice: snapshot.outcome.notice)
        if wantsIDs { page.ids = range.map { assets[$0].id } } else { page.assets = range.map { .init(assets[$0]) } }
        return try Response(json: page)
    }

    /// Answers with one page of a listing's days, each with its number of assets.
    func days(for request: Request) throws -> Response {
        try Self.days(of: snapshot(for: request).assets, for: request)
    }

    static func days(of assets: PHFetchResult<PHAsset>, for request: Request) throws -> Response {
        let days = try assets.days()
        let range = try request.page(of: days.count, atMost: Limits.daysInPage)
        let page = days[range].map { Day(date: $0.date, count: $0.indexes.count) }
        return try Response(json: DayPage(total: days.count, offset: range.lowerBound, days: page))
    }

    /// Drops the snapshots that no request has used for `Limits.snapshotIdleSeconds`.
    func dropIdle() {
        lock.withLock { snapshots.removeAll { $0.usedAt.timeIntervalSinceNow < -Limits.snapshotIdleSeconds } }
    }

    /// Drops the snapshots from before the last change. A browser that asks for one starts again.
    func dropOutdated() {
        let token = library.currentChangeToken
        lock.withLock { snapshots.removeAll { $0.token != token } }
    }

    /// The snapshot that a request names, or else an up-to-date one for its query.
    private func snapshot(for request: Request) throws -> Snapshot {
        if let id = request["snapshot"] {
            guard let kept = use(where: { $0.id == id }) else { throw HTTPError(410, "the snapshot has expired") }
            return kept
        }
        let query = Query(
            album: request["album"], burst: request["burst"], search: request["search"], person: request["person"],
            place: request["place"], content: try ContentSearch(request))
        let token = library.currentChangeToken
        if !query.dependsOnAnalysis, let kept = use(where: { $0.query == query && $0.token == token }) { return kept }
        // Smart albums give the longest lists. Refreshing an earlier result avoids counting their days again.
        let isLong =
            !query.dependsOnAnalysis && query.burst == nil && query.place == nil
            && PHCollection.smartAlbums.contains { $0.id == query.album ?? "library" }
        let earlier = isLong ? lock.withLock { snapshots.last { $0.query == query } } : nil
        let fresh =
            try earlier.map { Snapshot(query, token: token, assets: try $0.assets.refreshed()) }
            ?? fetch(query, token: token)
        // A result that is empty because of a fault must not answer later requests.
        try PHPhotoLibrary.checkReads()
        lock.withLock { snapshots = snapshots.suffix(Limits.snapshots - 1) + [fresh] }
        return fresh
    }

    /// Finds a snapshot, and marks it as the most recently used.
    private func use(where test: (Snapshot) -> Bool) -> Snapshot? {
        lock.withLock {
            guard let place = snapshots.lastIndex(where: test) else { return nil }
            let snapshot = snapshots.remove(at: place)
            snapshot.usedAt = Date()
            snapshots.append(snapshot)
            return snapshot
        }
    }

    private func fetch(_ query: Query, token: PHPersistentChangeToken) throws -> Snapshot {
        let options = PHFetchOptions()
        if let search = query.search, !search.allSatisfy(\.isWhitespace) {
            try SearchHelp.checkLength(of: search)
            options.searchText = search
        }
        options.predicate = try query.place.map { try PlaceChoice($0).predicate(in: .shared()) }
        if let burst = query.burst {
            options.includeAllBurstAssets = true
            options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: true)]
            return Snapshot(
                query, token: token, assets: PHAsset.fetchAssets(withBurstIdentifier: burst, options: options))
        }
        if let person = try query.person.map(library.person) {
            options.sortDescriptors = [NSSortDescriptor(key: "knownCreationDate", ascending: false)]
            return Snapshot(query, token: token, assets: library.fetchAssets(of: person, options: options))
        }
        let album = try PHCollection.album(query.album ?? "library")
        if album.assetCollectionType == .smartAlbum {
            let key = album.assetCollectionSubtype == .smartAlbumRecentlyAdded ? "addedDate" : "knownCreationDate"
            options.sortDescriptors = [NSSortDescriptor(key: key, ascending: false)]
        }
        let outcome = try query.content.apply(to: options, in: library)
        let snapshot = Snapshot(query, token: token, assets: PHAsset.fetchAssets(in: album, options: options))
        snapshot.outcome = outcome
        return snapshot
    }
}
