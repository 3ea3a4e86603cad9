import Foundation

extension Transaction {
    /// Mends all that ``inconsistencies()`` finds. A file whose rows go stays on disk.
    package func rebuildDerivedRows() throws {
        try rebuildTextIndex()
        for link in BrokenLink.all {
            let action = link.correction.map { "UPDATE \(link.table) SET \($0)" } ?? "DELETE FROM \(link.table)"
            try connection.run("\(raw: action) WHERE \(raw: link.condition)")
        }
        try connection.run("DELETE FROM tally")
        try connection.run("INSERT INTO tally \(Tally.recount)")
        let dates = try connection.all(
            """
            SELECT created_at FROM asset WHERE created_at IS NOT NULL
            UNION SELECT start_at FROM collection WHERE start_at IS NOT NULL
            """
        ) { $0.date() }
        pendingUpdates.momentDates.formUnion(dates)
        hasChanges = true
    }

    /// Prepares an older copy of a catalog, or an empty one, to stand in for one that was lost.
    package func restartHistory() throws {
        for table in ["past_asset", "past_member", "change", "revision", "undo_step", "undo_collection"] {
            try connection.run("DELETE FROM \(raw: table)")
        }
        // Clients hold change tokens of the lost catalog. Those must expire, and never name a new revision.
        let beyondReach = max(sequence, Int(date.timeIntervalSinceReferenceDate * 1e6))
        try connection.run("INSERT INTO revision VALUES (\(beyondReach), \(date), \(clock), \(libraryAge))")
        // Any of these may have been restored since, so their thirty days start again.
        try connection.run("UPDATE asset SET trashed_at = \(date) WHERE trashed_at IS NOT NULL")
        try connection.run("INSERT OR REPLACE INTO trash_timer SELECT id, NULL FROM asset WHERE trashed_at IS NOT NULL")
    }
}
