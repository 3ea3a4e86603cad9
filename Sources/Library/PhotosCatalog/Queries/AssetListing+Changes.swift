extension AssetListing {
    /// Returns this listing as of a later state, with the edits that lead there. Nil when nothing in it changed.
    ///
    /// - Parameter query: The same fetch as it would be put now. It differs when, say, a moment has grown.
    /// - Returns: The edits are nil when there are too many to be worth listing.
    package func advanced(to later: Snapshot, query: AssetQuery, in reader: CatalogReader) throws
        -> (listing: AssetListing, edits: ListEdits?)?
    {
        guard later.sequence > snapshot.sequence else { return nil }
        let touched = try reader.touchedAssets(after: snapshot.sequence, through: later.sequence, album: query.album)
        if query == self.query {
            if touched.changed.isEmpty, touched.placed.isEmpty { return nil }
            if query.isPatchable { return try patched(to: later, touched: touched, in: reader) }
        }
        let after = try AssetListing(query, at: later, in: reader)
        let edits = ListEdits(
            from: try allIDs(reader).array, to: try after.allIDs(reader).array, isChanged: touched.changed.contains)
        return edits?.isEmpty == true ? nil : (after, edits)
    }

    /// Updates the listing by moving only the assets that changed. It costs a few dozen lookups for each of those,
    /// however long the list is.
    private func patched(
        to later: Snapshot, touched: (changed: Set<AssetID>, placed: Set<AssetID>), in reader: CatalogReader
    ) throws -> (listing: AssetListing, edits: ListEdits?)? {
        var search = try KeySearch(query, at: snapshot.sequence, in: reader)
        let laterRun = try QueryRun(query, at: later.sequence, in: reader)
        let candidates = Array(touched.changed.union(touched.placed))
        var oldKeys = [AssetID: [SQLValue]]()
        var newKeys = [AssetID: [SQLValue]]()
        for start in stride(from: 0, to: candidates.count, by: ListEdits.limit) {
            let batch = Array(candidates[start...].prefix(ListEdits.limit))
            oldKeys.merge(try search.run.keys(among: batch)) { $1 }
            newKeys.merge(try laterRun.keys(among: batch)) { $1 }
            if Set(oldKeys.keys).union(newKeys.keys).count > ListEdits.limit {
                return (try AssetListing(query, at: later, in: reader), nil)
            }
        }
        guard !oldKeys.isEmpty || !newKeys.isEmpty else { return nil }

        var ids = try allIDs(reader)
        let oldIndexes = try oldKeys.mapValues { try search.index(of: $0, in: ids) }
        guard oldIndexes.allSatisfy({ $1 < ids.count && ids[$1] == $0 }) else { throw snapshot.mismatch }
        let leaving = oldIndexes.filter { oldKeys[$0.key] != newKeys[$0.key] }.values.sorted()
        for index in leaving.reversed() { ids.remove(at: index) }

        // What is left has the same sort values in both states.
        let entering = try newKeys.filter { oldKeys[$0.key] != $0.value }
            .sorted { search.precedes($0.value, $1.value) }
            .enumerated().map { (id: $1.key, index: try search.index(of: $1.value, in: ids) + $0) }
        for (id, index) in entering { ids.insert(id, at: index) }

        let newIndexes = Dictionary(uniqueKeysWithValues: entering)
        let shift = IndexShift(removed: leaving, inserted: entering.map(\.index))
        let survivors = oldIndexes.filter { newKeys[$0.key] != nil }.map { id, old in
            ListEdits.Survivor(
                old: old, new: newIndexes[id] ?? shift.newIndex(of: old), mayMove: newIndexes[id] != nil,
                isChanged: touched.changed.contains(id))
        }
        let edits = ListEdits(
            removed: oldIndexes.filter { newKeys[$0.key] == nil }.values.sorted(),
            inserted: entering.filter { oldKeys[$0.id] == nil }.map(\.index), survivors: survivors)
        return edits.isEmpty ? nil : (AssetListing(query, at: later, count: ids.count, ids: ids), edits)
    }
}
