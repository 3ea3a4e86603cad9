import Foundation
import PhotosCatalog
import PhotosCore

/// Fetched assets, made into objects a page at a time. Only the pages used last are kept.
final class AssetContents: FetchContents {
    private struct Page {
        let start: Int
        let assets: [PHAsset]
    }

    let fetch: AssetFetch
    let listing: AssetListing
    /// Kept once they have been counted, and passed on to the later states.
    let knownDays: Locked<[PHAssetDay]?>
    /// The page used last comes last.
    private let pages = Locked<[Page]>([])

    private static let pageSize = 100
    private static let pageLimit = 20

    init(fetch: AssetFetch, listing: AssetListing, days: [PHAssetDay]? = nil) {
        self.fetch = fetch
        self.listing = listing
        knownDays = Locked(days)
    }

    var count: Int { listing.count }
    var wantsEdits: Bool { fetch.criteria.wantsEdits }

    func object(at index: Int) -> PHObject {
        var isNextToKnownPage = false
        let known = pages.withLock { pages -> PHAsset? in
            guard let place = pages.lastIndex(where: { $0.assets.indices.contains(index - $0.start) }) else {
                isNextToKnownPage = pages.contains { index == $0.start - 1 || index == $0.start + $0.assets.count }
                return nil
            }
            if place != pages.count - 1 { pages.append(pages.remove(at: place)) }
            return pages[pages.count - 1].assets[index - pages[pages.count - 1].start]
        }
        if let known { return known }

        // A client may want only one asset, as for a poster. Reading its neighbour next is taken as the start of a
        // scan.
        let start = index - index % Self.pageSize
        let scanned = isNextToKnownPage ? try? page(start..<min(count, start + Self.pageSize)) : nil
        // One damaged row must not take its neighbours with it. The result has promised its count, so an asset that
        // cannot be read is an empty one. That is not kept, since the fault may pass.
        let page: Page
        do { page = try scanned ?? read { try self.page(index..<index + 1) } } catch {
            return PHAsset(readFault: PhotoError(error))
        }
        pages.withLock { $0 = $0.suffix(Self.pageLimit - 1) + [page] }
        return page.assets[index - page.start]
    }

    func index(of object: PHObject) -> Int? { id(of: object).flatMap { id in try? read { try listing.index(of: id) } } }
    func contains(_ object: PHObject) -> Bool {
        id(of: object).flatMap { id in try? read { try listing.contains(id) } } ?? false
    }
    func count(of type: MediaType) -> Int { (try? read { try listing.count(matching: KindTest(type)) }) ?? 0 }
    var ids: [AssetID] { (try? read { try listing.allIDs().array }) ?? [] }

    func advanced(by change: PHChange) -> (contents: any FetchContents, edits: ListEdits?)? {
        guard change.library?.root == fetch.library.root, let later = change.after else { return nil }
        return fetch.library.read { try listing.advanced(to: later, query: fetch.query(in: $0), in: $0) }
            .map { (makeUpdatedContents($0.listing, after: $0.edits), $0.edits) }
    }

    func refreshed() throws -> AssetContents {
        let (later, edits, isSame) = try fetch.library.engine().read { reader in
            let now = try reader.snapshot()
            let query = try fetch.query(in: reader)
            if let (later, edits) = try listing.advanced(to: now, query: query, in: reader) {
                return (later, edits, false)
            }
            // A new listing is made even so, because the old one would keep the history from being trimmed.
            return (try AssetListing(query, at: now, in: reader), nil, query == listing.query)
        }
        return isSame
            ? AssetContents(fetch: fetch, listing: later, days: knownDays.current)
            : makeUpdatedContents(later, after: edits)
    }

    private func makeUpdatedContents(_ later: AssetListing, after edits: ListEdits?) -> AssetContents {
        let days = edits.flatMap { try? knownDays.current?.applying($0, toReach: later) }
        return AssetContents(fetch: fetch, listing: later, days: days)
    }

    private func id(of object: PHObject) -> AssetID? {
        if let asset = object as? PHAsset, asset.library?.root == fetch.library.root { return asset.record.id }
        return fetch.library.read { try $0.asset(uuid: LocalIdentifier.uuid(in: object.localIdentifier))?.id }
    }

    private func page(_ range: Range<Int>) throws -> Page {
        Page(
            start: range.lowerBound, assets: try listing.records(in: range).map { PHAsset($0, library: fetch.library) })
    }

    /// A result's accessors cannot throw. So this retries a failed read briefly, and then reports the error to the
    /// library.
    private func read<Value>(_ body: () throws -> Value) throws -> Value {
        var pauses = fetch.library.settings.current.failure == nil ? [0.001, 0.01, 0.1] : []
        while true {
            do { return try body() } catch {
                guard !pauses.isEmpty, !PhotoError(error).isDatabaseDamage else {
                    fetch.library.becameUnavailable(because: error)
                    throw error
                }
                Thread.sleep(forTimeInterval: pauses.removeFirst())
            }
        }
    }
}

extension PHFetchResult<PHAsset> {
    var assetIDs: [AssetID] { (contents as? AssetContents)?.ids ?? allObjects.map(\.record.id) }
}
