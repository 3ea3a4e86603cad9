import Foundation

/// What a row of the change log is about. Except for `membership`, the raw values are `PHObjectType`'s.
package enum ChangeSubject: Int, Sendable {
    case membership, asset, album, folder
}

/// What one transaction did to one object. An asset in Recently Deleted does not count as existing.
package struct LoggedChange: Sendable {
    package let id: Int
    package let uuid: String
    package let existed: Bool
    package let exists: Bool
}

extension CatalogReader {
    /// The oldest state from which every later change is still known.
    package func oldestSequence() throws -> Int { (try connection.int("SELECT min(sequence) FROM revision") ?? 1) - 1 }

    /// Returns the changes that one transaction made to objects of one sort.
    package func changes(to subject: ChangeSubject, in sequence: Int) throws -> [LoggedChange] {
        try connection.all(
            """
            SELECT object_id, uuid, existed, exists_now FROM change
            WHERE sequence = \(sequence) AND subject = \(subject.rawValue)
            """
        ) { LoggedChange(id: $0.int(), uuid: $0.text(), existed: $0.bool(), exists: $0.bool()) }
    }

    /// The date of the transaction with this clock value, and the library's age then. Nil if it has left the history.
    package func revision(withClock clock: Int) throws -> (date: Date, age: TimeInterval)? {
        let sequences = try oldestSequence() + 1..<latestSequence() + 1
        let found = try sequences.partitionPoint { sequence in
            try connection.int("SELECT clock FROM revision WHERE sequence = \(sequence)") ?? 0 >= clock
        }
        return try connection.first("SELECT made_at, age FROM revision WHERE sequence = \(found) AND clock = \(clock)")
        {
            ($0.date(), $0.double())
        }
    }

    /// The transactions in a range that changed an asset, an album or a folder.
    package func sequencesWithChanges(after start: Int, through end: Int) throws -> [Int] {
        try connection.all(
            """
            SELECT sequence FROM revision WHERE sequence > \(start) AND sequence <= \(end)
            AND EXISTS (SELECT 1 FROM change WHERE change.sequence = revision.sequence) ORDER BY sequence
            """
        ) { $0.int() }
    }

    /// The assets that changed, and those that joined, left or moved within `album`.
    func touchedAssets(after start: Int, through end: Int, album: CollectionID?) throws
        -> (changed: Set<AssetID>, placed: Set<AssetID>)
    {
        var changed = Set<AssetID>()
        var placed = Set<AssetID>()
        try connection.scan(
            """
            SELECT subject, object_id FROM change WHERE sequence > \(start) AND sequence <= \(end)
            AND (subject = \(ChangeSubject.asset.rawValue) OR album_id = \(album))
            """
        ) { row in
            if row.int() == ChangeSubject.asset.rawValue { changed.insert(row.int()) } else { placed.insert(row.int()) }
            return true
        }
        return (changed, placed)
    }
}

extension Transaction {
    /// Adds a row to the change log. Further changes to the object in this transaction only update `exists`.
    func log(
        _ subject: ChangeSubject, _ id: Int, album: CollectionID = 0, uuid: String? = nil, existed: Bool, exists: Bool
    ) throws {
        hasChanges = true
        try connection.run(
            """
            INSERT INTO change VALUES (\(sequence), \(subject.rawValue), \(album), \(id), \(uuid), \(existed), \(exists))
            ON CONFLICT DO UPDATE SET exists_now = excluded.exists_now
            """)
    }

    /// Forgets the changes that are older than `period`, except what a live snapshot in any process still needs.
    ///
    /// Only a transaction with changes may call it, so that one revision always remains.
    package func trimHistory(olderThan period: TimeInterval) throws {
        // Stops at the first recent revision, so it costs only what there is to trim.
        let firstKept =
            try connection.int(
                "SELECT sequence FROM revision WHERE age >= \(libraryAge - period) ORDER BY sequence LIMIT 1")
            ?? sequence
        guard try firstKept - 1 > oldestSequence() else { return }
        let floor = try catalog.leases.oldest(below: firstKept - 1)
        try connection.run("DELETE FROM past_asset WHERE until <= \(floor)")
        try connection.run("DELETE FROM past_member WHERE until <= \(floor)")
        try connection.run("DELETE FROM change WHERE sequence <= \(floor)")
        try connection.run("DELETE FROM revision WHERE sequence <= \(floor)")
        try forgetUndoSteps(where: "sequence <= \(floor)")
    }
}
