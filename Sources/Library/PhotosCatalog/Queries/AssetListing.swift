import PhotosCore

/// The assets that a query matched at one moment. They never change, and are read only as they are wanted.
///
/// The first pages are read straight from an index. Once that has cost about as much as reading every id, every
/// id is read and kept, at eight bytes each.
package final class AssetListing: Sendable {
    package let query: AssetQuery
    package let snapshot: Snapshot
    package let count: Int

    private let state: Locked<(ids: ChunkedIDs?, pagesRead: Int)>

    /// Lists the state that `snapshot` holds, or else the present one.
    package convenience init(_ query: AssetQuery, at snapshot: Snapshot? = nil, in reader: CatalogReader) throws {
        let snapshot = try snapshot ?? reader.snapshot()
        let run = try QueryRun(query, at: snapshot.sequence, in: reader)
        if let count = try run.quickCount() {
            guard (0...Int(Int32.max)).contains(count) else { throw snapshot.mismatch }
            self.init(query, at: snapshot, count: count, ids: count == 0 ? ChunkedIDs() : nil)
        } else {
            let ids = try run.ids()
            self.init(query, at: snapshot, count: ids.count, ids: ids)
        }
    }

    init(_ query: AssetQuery, at snapshot: Snapshot, count: Int, ids: ChunkedIDs?) {
        self.query = query
        self.snapshot = snapshot
        self.count = count
        state = Locked((ids, 0))
    }

    /// Returns the assets at these indexes, as they were at the listing's snapshot.
    package func records(in range: Range<Int>) throws -> [AssetRecord] {
        try snapshot.catalog.read { reader in
            let records = try reader.assets(ids(in: range, reader), at: snapshot.sequence)
            guard records.count == range.count else { throw snapshot.mismatch }
            return records
        }
    }

    package func allIDs() throws -> ChunkedIDs { try state.current.ids ?? snapshot.catalog.read(allIDs) }

    package func index(of id: AssetID) throws -> Int? {
        try snapshot.catalog.read { reader in
            guard query.givenOrder == nil else { return try allIDs(reader).array.firstIndex(of: id) }
            var search = try KeySearch(query, at: snapshot.sequence, in: reader)
            guard let key = try search.run.keys(among: [id])[id] else { return nil }
            let ids = try allIDs(reader)
            let index = try search.index(of: key, in: ids)
            return index < ids.count ? index : nil
        }
    }

    package func contains(_ id: AssetID) throws -> Bool {
        guard query.limit == nil else { return try index(of: id) != nil }
        return try snapshot.catalog.read {
            try !QueryRun(query, at: snapshot.sequence, in: $0).keys(among: [id]).isEmpty
        }
    }

    package func count(matching test: KindTest) throws -> Int {
        try snapshot.catalog.read { reader in
            var narrowed = query
            if query.limit != nil { narrowed.require(ids: try allIDs(reader).array) }
            narrowed.require(test)
            return try AssetListing(narrowed, at: snapshot, in: reader).count
        }
    }

    func allIDs(_ reader: CatalogReader) throws -> ChunkedIDs {
        if let known = state.current.ids { return known }
        let ids = try QueryRun(query, at: snapshot.sequence, in: reader).ids()
        guard ids.count == count else { throw snapshot.mismatch }
        state.withLock { $0.ids = ids }
        return ids
    }

    /// Returns the ids at these indexes. The first few calls read only a page, and later ones use the whole list.
    private func ids(in range: Range<Int>, _ reader: CatalogReader) throws -> [AssetID] {
        let pageAllowance = query.hasIndexedOrder ? 16 : 2
        let readsPage = state.withLock { state in
            state.pagesRead += 1
            return state.ids == nil && state.pagesRead <= pageAllowance
        }
        guard readsPage else { return Array(try allIDs(reader)[range]) }
        let run = try QueryRun(query, at: snapshot.sequence, in: reader)
        guard query.limit == nil, range.lowerBound > count / 2 else { return try run.ids(in: range).array }
        return try run.ids(in: count - range.upperBound..<count - range.lowerBound, reversed: true).array.reversed()
    }
}

extension Snapshot {
    /// The error for counts and indexes that disagree with the assets. SQLite does not notice such damage, since each
    /// page is sound by itself.
    var mismatch: PhotoError {
        .damagedDatabase(at: catalog.database.path, "its counts and indexes do not match its assets")
    }
}

/// A binary search of sorted ids that reads only the sort values it looks at, so that none need be kept.
struct KeySearch {
    let run: QueryRun
    private let order: [AssetQuery.Sort]
    private var known: [AssetID: [SQLValue]] = [:]

    init(_ query: AssetQuery, at sequence: Int, in reader: CatalogReader) throws {
        run = try QueryRun(query, at: sequence, in: reader)
        order = query.order
    }

    /// Returns whether the sort values on the left come before those on the right in the query's order.
    func precedes(_ left: [SQLValue], _ right: [SQLValue]) -> Bool { AssetQuery.precedes(left, right, in: order) }

    /// Returns the index where an asset with these sort values is, or would go.
    mutating func index(of key: [SQLValue], in ids: ChunkedIDs) throws -> Int {
        try ids.partitionPoint { id in
            let other = try known[id] ?? run.key(of: id)
            known[id] = other
            return !precedes(other, key)
        }
    }
}
