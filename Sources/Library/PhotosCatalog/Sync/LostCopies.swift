import PhotosCore

/// A file of which neither this machine nor the remote has a sound copy.
package struct LostFile: Sendable {
    package let filename: String
    package let assetFilename: String
    package let assetUUID: String
}

/// A file that is only in the remote, by the catalog's account.
package struct EvictedFile: Sendable {
    package let hash: ContentHash
    package let byteCount: Int
    package let key: String
}

extension CatalogReader {
    /// Returns the SQL condition that a blob has no copy on this machine.
    private static func lacksLocalCopy(_ blobID: String) -> SQL {
        "NOT EXISTS (SELECT 1 FROM location near WHERE near.blob_id = \(raw: blobID) AND near.kind != 'remote')"
    }

    /// The files whose remote copy is known to be missing or damaged, whether this machine has them or not.
    package func blobsWithLostCopies() throws -> [BlobRecord] {
        try connection.all("SELECT sha256 FROM lost_copy CROSS JOIN blob ON id = blob_id") {
            ContentHash(bytes: $0.bytes())
        }.compactMap(blob)
    }

    /// The files that are lost in the remote and not on this machine, once for each asset that has them.
    package func lostFiles() throws -> [LostFile] {
        try connection.all(
            """
            SELECT r.filename, a.filename, a.uuid
            FROM lost_copy l CROSS JOIN resource r ON r.blob_id = l.blob_id JOIN asset a ON a.id = r.asset_id
            WHERE \(Self.lacksLocalCopy("l.blob_id")) ORDER BY a.id, r.role
            """
        ) { LostFile(filename: $0.text(), assetFilename: $0.text(), assetUUID: $0.text()) }
    }

    /// The files that are only in the remote and not known to be lost.
    ///
    /// - Parameter onlyUnlisted: Whether to leave out those that ``Transaction/noteListed(_:byteCount:at:)`` has seen.
    package func evictedFiles(onlyUnlisted: Bool = false) throws -> [EvictedFile] {
        try connection.all(
            """
            SELECT sha256, size, path FROM blob CROSS JOIN location ON blob_id = id AND kind = 'remote'
            WHERE \(Self.lacksLocalCopy("blob.id")) AND id NOT IN (SELECT blob_id FROM lost_copy)
                \(raw: onlyUnlisted ? "AND id NOT IN (SELECT blob_id FROM listed_copy)" : "")
            """
        ) { EvictedFile(hash: ContentHash(bytes: $0.bytes()), byteCount: $0.int(), key: $0.text()) }
    }
}

extension Transaction {
    /// Records that a file's remote copy is missing or damaged. Each sync then tries to repair the copy, and fails for
    /// as long as no sound copy can be found.
    package func markRemoteCopyLost(of hash: ContentHash) throws {
        let id: SQL = "SELECT id FROM blob WHERE sha256 = \(hash.bytes)"
        try connection.run("INSERT OR IGNORE INTO lost_copy \(id)")
        try connection.run("DELETE FROM remote_tag WHERE blob_id = (\(id))")
    }

    /// Records that the remote's listing has an object, if that is a file's copy and of the right length.
    package func noteListed(_ hash: ContentHash, byteCount: Int, at key: String) throws {
        try connection.run(
            """
            INSERT OR IGNORE INTO listed_copy SELECT id FROM blob CROSS JOIN location ON blob_id = id
            WHERE sha256 = \(hash.bytes) AND size = \(byteCount) AND kind = 'remote' AND path = \(Array(key.utf8))
            """)
    }

    package func forgetListedCopies() throws { try connection.run("DELETE FROM listed_copy WHERE true") }

    package func unmarkRemoteCopyLost(of blob: BlobRecord) throws {
        try connection.run("DELETE FROM lost_copy WHERE blob_id = \(blob.id)")
    }

    /// Makes the next push publish the assets that have these bytes, and with them a copy of the file.
    package func markAssetsUnsent(of blob: BlobRecord) throws {
        try connection.run(
            """
            UPDATE sync_object SET is_unsent = 1 WHERE kind = \(SyncObject.assetKind)
            AND uuid IN (SELECT uuid FROM resource JOIN asset ON asset.id = asset_id WHERE blob_id = \(blob.id))
            """)
    }
}
