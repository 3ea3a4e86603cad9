extension Catalog {
    /// The setting that holds the remote's address.
    package static let remoteKey = "remote"
}

// The outbox names the objects that changed here and that sync has not looked at yet. Unlike the change log, it is
// never trimmed. It stays empty in a library without a remote.
extension CatalogReader {
    /// Returns the UUIDs of the assets in the outbox, or else of the collections, oldest first.
    package func outbox(assets: Bool, limit: Int = -1) throws -> [String] {
        try connection.all("SELECT uuid FROM outbox WHERE is_asset = \(assets) ORDER BY id LIMIT \(limit)") {
            $0.text()
        }
    }

    /// The fields of an object that this device has set since its clock had some value.
    package func fields(of uuid: String, setAfter clock: Int) throws -> [Field] {
        try connection.all("SELECT field FROM field_clock WHERE uuid = \(uuid) AND clock > \(clock)") {
            Field(stored: $0.text())
        }
    }

    package func hasOutbox() throws -> Bool { try connection.int("SELECT 1 FROM outbox LIMIT 1") != nil }
}

extension Transaction {
    func addToOutbox(_ uuid: String, isAsset: Bool) throws {
        guard !isMerging, try hasRemote.get() else { return }
        try connection.run("INSERT OR IGNORE INTO outbox(uuid, is_asset, since) VALUES (\(uuid), \(isAsset), \(clock))")
    }

    /// Tells other devices that a person has imported this asset's file again, which counts as a restore. A deletion or
    /// purge that they made without knowing of it then has no effect.
    package func recordReimport(_ asset: AssetRecord) throws {
        guard try hasRemote.get() else { return }
        for field in [Field.trashed, .restored] { try stamp(field, of: asset.uuid) }
        try addToOutbox(asset.uuid, isAsset: true)
        hasChanges = true
    }

    package func addEverythingToOutbox() throws {
        try connection.run(
            """
            INSERT OR IGNORE INTO outbox(uuid, is_asset, since) SELECT uuid, 0, 0 FROM collection
            WHERE kind IN \(list: [CollectionKind.album.rawValue, CollectionKind.folder.rawValue]) ORDER BY id
            """)
        // Other devices' imports must not bring back an album that was deleted before there was a remote.
        try connection.run(
            """
            INSERT OR IGNORE INTO outbox(uuid, is_asset, since) SELECT uuid, 0, 0 FROM tombstone
            WHERE subject != \(ChangeSubject.asset.rawValue)
            """)
        try connection.run(
            "INSERT OR IGNORE INTO outbox(uuid, is_asset, since) SELECT uuid, 1, 0 FROM asset ORDER BY id")
    }

    /// Removes an object from the outbox, and gives the clock of each field set since it entered. Nil if it is not in.
    package func takeFromOutbox(_ uuid: String, isAsset: Bool) throws -> [Field: Int]? {
        guard let since = try connection.int("SELECT since FROM outbox WHERE uuid = \(uuid) AND is_asset = \(isAsset)")
        else { return nil }
        try connection.run("DELETE FROM outbox WHERE uuid = \(uuid)")
        let clocks = try connection.all(
            "SELECT field, clock FROM field_clock WHERE uuid = \(uuid) AND clock >= \(since)"
        ) { (Field(stored: $0.text()), $0.int()) }
        return Dictionary(clocks) { $1 }
    }

    /// Runs `body` with ``isMerging`` set.
    package func merging(_ body: () throws -> Void) rethrows {
        let before = isMerging
        isMerging = true
        defer { isMerging = before }
        try body()
    }
}
