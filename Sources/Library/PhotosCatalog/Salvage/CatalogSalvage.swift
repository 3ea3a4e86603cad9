import Foundation
import PhotosCore

/// Brings a backup, or an empty catalog, up to date with what can still be read from the damaged catalog.
///
/// A table that reads whole replaces the backup's. The rows that read of any other table replace the backup's rows with
/// the same keys, which works because row numbers mean the same in a catalog and in its backups.
package struct CatalogSalvage {
    private let damaged: DamagedDatabase

    /// These are made again from the others. Of `garbage` a damaged row could name a file that is in use.
    private static let derivedTables: Set = [
        "tally", "garbage", "change", "past_asset", "past_member", "undo_step", "undo_collection",
    ]
    /// What sync knows of the remote must be of one moment, so it stays as in the backup. The next sync reads the rest
    /// from the remote's logs.
    private static let syncTables: Set = [
        "sync_object", "sync_cursor", "sealed_segment", "thumbnail_pack", "early_member", "prunable", "listed_copy",
    ]

    /// Copies the damaged catalog into `folder`. Nil if nothing can be read from it.
    ///
    /// - Parameter model: Any sound catalog.
    package init?(of path: FilePath, workingIn folder: FilePath, model: FilePath, files: FileSystem) throws {
        guard let damaged = try DamagedDatabase(copying: path, into: folder, model: model, files: files) else {
            return nil
        }
        self.damaged = damaged
    }

    /// Takes the readable rows into the catalog of `transaction`.
    ///
    /// - Returns: The tables that could not be read whole. Nil, with nothing changed, if the damaged catalog is not a
    ///   later state of that one.
    package func apply(to transaction: Transaction) throws -> [String]? {
        let connection = transaction.connection
        guard try descends(from: transaction) else { return nil }
        let lastKnownSequence = try transaction.latestSequence()
        // The triggers would delete rows of other tables along with the ones that are only being replaced.
        let triggers = try connection.all("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'") {
            (name: $0.text(), sql: $0.text())
        }
        for trigger in triggers { try connection.run("DROP TRIGGER \(raw: trigger.name)") }
        let syncSettings = try connection.all("SELECT key, value FROM setting WHERE key GLOB 'sync-*'") {
            (key: $0.text(), value: $0.text())
        }
        let tables = try connection.ordinaryTables().filter {
            !Self.derivedTables.contains($0) && !Self.syncTables.contains($0)
        }
        let incomplete = try tables.filter { try !copyRows(of: $0, to: connection) }
        try copyRowCounters(to: connection)
        try connection.run("DELETE FROM setting WHERE key GLOB 'sync-*'")
        for setting in syncSettings { try transaction.setSetting(setting.key, to: setting.value) }
        for trigger in triggers { try connection.runScript(trigger.sql) }

        try transaction.reconcileSalvagedRows()
        if try transaction.setting(Catalog.remoteKey) != nil { try transaction.queueChanges(after: lastKnownSequence) }
        // The caller starts the history afresh, so this is no revision.
        transaction.hasChanges = false
        return incomplete
    }

    /// Whether nothing that can be read says that the damaged catalog is older than this one, or of another line.
    private func descends(from catalog: CatalogReader) throws -> Bool {
        if case .integer(let last) = damaged.value("SELECT max(sequence) FROM revision"),
            try last < catalog.latestSequence()
        {
            return false
        }
        // After an earlier restore, an older backup's last row numbers may have been given out again.
        return try ["asset", "collection"].allSatisfy { table in
            let rows = try catalog.connection.all("SELECT id, uuid FROM \(raw: table) ORDER BY id DESC LIMIT 100") {
                (id: $0.int(), uuid: $0.text())
            }
            return rows.allSatisfy { row in
                // A merge of two assets changes an identifier too, and leaves the former one as an alias.
                damaged.value("SELECT 1 FROM \(raw: table) WHERE id = \(row.id) AND uuid != \(row.uuid)") == nil
                    || damaged.value("SELECT 1 FROM alias WHERE former = \(row.uuid)") != nil
            }
        }
    }

    /// Copies a table's readable rows, and returns whether that was all of them.
    private func copyRows(of table: String, to connection: Connection) throws -> Bool {
        // A catalog of an older format lacks some tables and columns.
        let columns = try connection.columns(of: table).filter(damaged.columns(of: table).contains)
        guard !columns.isEmpty else { return false }
        let isWhole = try damaged.scan(table, columns: columns) { _ in }
        // An entry too many in the outbox does no harm, and one too few would keep a change from being sent.
        if isWhole, table != "outbox" { try connection.run("DELETE FROM \(raw: table)") }
        let action = table == "outbox" ? "IGNORE" : "REPLACE"
        let wanted = table == "outbox" ? Array(columns.dropFirst()) : columns
        let insert = "INSERT OR \(action) INTO \(table)(\(wanted.joined(separator: ", ")))"
        let required = try connection.all("SELECT name FROM pragma_table_info(\(table)) WHERE \"notnull\"") {
            $0.text()
        }
        try damaged.scan(table, columns: columns) { values in
            let row = Array(values.suffix(wanted.count))
            // A row that lacks a value which it must have is damaged, and is left out.
            guard !zip(wanted, row).contains(where: { required.contains($0) && $1 == .null }) else { return }
            try connection.run("\(raw: insert) VALUES \(list: row)")
        }
        return isWhole
    }

    /// Keeps the numbers of deleted rows from being given out again.
    private func copyRowCounters(to connection: Connection) throws {
        try damaged.scan("sqlite_sequence", columns: ["name", "seq"]) { row in
            try connection.run("UPDATE sqlite_sequence SET seq = max(seq, \(row[1])) WHERE name = \(row[0])")
        }
    }
}

extension Transaction {
    /// Makes rows that date from two moments fit together.
    fileprivate func reconcileSalvagedRows() throws {
        try connection.run("DELETE FROM collection WHERE uuid IN (SELECT uuid FROM tombstone)")
        try connection.run(
            """
            DELETE FROM asset
            WHERE uuid IN (SELECT uuid FROM tombstone) AND id NOT IN (SELECT asset_id FROM resource)
            """)
        // A file that has been replaced since the backup has a later row in the same role, and no hash any more.
        try connection.run(
            """
            DELETE FROM resource WHERE blob_id NOT IN (SELECT id FROM blob) AND EXISTS (
                SELECT 1 FROM resource later
                WHERE later.asset_id = resource.asset_id AND later.role = resource.role AND later.id > resource.id)
            """)
        // An asset whose files are unknown waits for its original, which the repair then finds among the strays.
        for id in try connection.all(
            "SELECT id FROM asset WHERE id NOT IN (SELECT asset_id FROM resource)", { $0.int() })
        {
            guard let asset = try asset(id) else { continue }
            let role: ResourceRole = asset.mediaType == .video ? .video : asset.mediaType == .audio ? .audio : .photo
            let original = ResourceRecord(
                role: role, filename: asset.filename, contentType: asset.contentType, size: asset.size,
                duration: asset.duration, blob: nil)
            try add(original, to: id)
        }
        try rebuildDerivedRows()
    }

    /// Puts what has changed after a revision in the outbox, since nothing says whether it was sent.
    fileprivate func queueChanges(after sequence: Int) throws {
        guard try connection.int("SELECT 1 FROM sync_object LIMIT 1") != nil else { return try addEverythingToOutbox() }
        let clock = try connection.int("SELECT clock FROM revision WHERE sequence = \(sequence)") ?? 0
        try connection.run(
            """
            INSERT INTO outbox(uuid, is_asset, since)
            SELECT uuid, is_asset, \(clock + 1) FROM (
                SELECT uuid, 0 is_asset FROM collection WHERE since > \(sequence)
                    AND kind IN \(list: [CollectionKind.album.rawValue, CollectionKind.folder.rawValue])
                UNION SELECT uuid, 1 FROM asset
                    WHERE since > \(sequence) OR uuid IN (SELECT uuid FROM field_clock WHERE clock > \(clock)))
            WHERE true ON CONFLICT DO UPDATE SET since = min(since, excluded.since)
            """)
    }
}
