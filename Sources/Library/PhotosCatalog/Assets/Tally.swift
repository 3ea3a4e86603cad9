import Foundation

/// The `tally` table counts assets by kind within a scope: the library (0), an album (its id) or the day of
/// addition (below zero, later days lower).
enum Tally {
    static let library = 0

    /// The rows that the table should have.
    static let recount: SQL = """
        SELECT 0, kind, count(*) FROM asset GROUP BY kind
        UNION ALL SELECT -1 - max(0, CAST((added_at + \(Date.timeIntervalBetween1970AndReferenceDate)) / 86400 AS INTEGER)),
            kind, count(*) FROM asset GROUP BY 1, 2
        UNION ALL SELECT album_id, kind, count(*) FROM member JOIN asset ON id = asset_id GROUP BY 1, 2
        """

    /// Returns the scope that counts the assets added on this date's day in UTC. It is always negative.
    static func scope(addedOn date: Date) -> Int {
        -1 - max(0, Int((date.timeIntervalSince1970 / 86_400).rounded(.down)))
    }
}

extension Transaction {
    /// Moves an asset between the counts of the `tally` table when it is added, changed or purged.
    func updateTallies(from old: AssetRecord?, to new: AssetRecord?) throws {
        guard old?.kind != new?.kind || old?.addedAt != new?.addedAt else { return }
        // A new asset is in no album yet, and a purged one has left them all.
        let albums = try old != nil && new != nil ? albumIDs(containing: old!.id) : []
        for case (let asset?, let step) in [(old, -1), (new, 1)] {
            for scope in [Tally.library, Tally.scope(addedOn: asset.addedAt)] + albums {
                try count(step, of: asset.kind, in: scope)
            }
        }
        if let old, let new, KindTest.visible.matches(old.kind) != KindTest.visible.matches(new.kind) {
            for album in albums { try touchCollection(album) }
        }
    }

    /// Adds `step` to the count of one kind in one scope, and deletes a count that reaches zero.
    func count(_ step: Int, of kind: AssetKind, in scope: Int) throws {
        try connection.run(
            """
            INSERT INTO tally VALUES (\(scope), \(kind.rawValue), \(step))
            ON CONFLICT DO UPDATE SET count = count + excluded.count
            """)
        if step < 0 {
            try connection.run("DELETE FROM tally WHERE scope = \(scope) AND kind = \(kind.rawValue) AND count = 0")
        }
    }
}
