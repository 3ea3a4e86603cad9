import Foundation

// Each asset in Recently Deleted has a timer, which holds the library's age at which its 30 days began. The date of
// the deletion is only for show, since it comes from a clock that may be wrong.
extension Transaction {
    func updateTrashTimer(from old: AssetRecord?, to new: AssetRecord?) throws {
        guard old?.trashedAt != new?.trashedAt, let id = (new ?? old)?.id else { return }
        if new?.trashedAt == nil {
            try connection.run("DELETE FROM trash_timer WHERE asset_id = \(id)")
        } else {
            try connection.run("INSERT OR REPLACE INTO trash_timer VALUES (\(id), NULL)")
        }
    }

    /// Restarts an asset's 30 days in Recently Deleted. Call it when the asset gains something that nobody has yet seen
    /// there.
    package func restartTrashTimer(of id: AssetID) throws {
        if try connection.run("UPDATE trash_timer SET age = NULL WHERE asset_id = \(id)") > 0 { hasChanges = true }
    }

    /// Starts the timers that this transaction set or restarted.
    package func startTrashTimers() throws {
        try connection.run("UPDATE trash_timer SET age = \(libraryAge) WHERE age IS NULL")
    }

    /// The assets that have been in Recently Deleted for `period`. It leaves out those with unsent changes, whose
    /// files may be nowhere else.
    package func assetIDs(trashedForAtLeast period: TimeInterval) throws -> [AssetID] {
        try connection.all(
            """
            SELECT id FROM trash_timer CROSS JOIN asset ON id = asset_id
            WHERE age <= \(libraryAge - period) AND trashed_at IS NOT NULL AND NOT EXISTS
                (SELECT 1 FROM sync_object s WHERE s.kind = \(SyncObject.assetKind) AND s.uuid = asset.uuid AND s.is_unsent)
            """
        ) { $0.int() }
    }
}
