import PhotosCore

private let remote = BlobLocation.Kind.remote.rawValue

extension CatalogReader {
    /// The key of a file's copy in the remote. Nil when none is recorded.
    package func publishedKey(of hash: ContentHash) throws -> String? { try remoteCopy(of: hash)?.path.description }

    /// Returns the first file after a blob's id that has a copy in the remote, with that copy.
    package func nextRemoteCopy(after blobID: Int) throws -> (BlobRecord, BlobLocation)? {
        let hash = try connection.first(
            """
            SELECT sha256 FROM blob WHERE id > \(blobID)
                AND EXISTS (SELECT 1 FROM location WHERE blob_id = id AND kind = \(remote)) ORDER BY id LIMIT 1
            """
        ) { ContentHash(bytes: $0.bytes()) }
        guard let hash, let blob = try blob(hash), let copy = try remoteCopy(of: hash) else { return nil }
        return (blob, copy)
    }

    /// Returns the UUIDs of the assets that have a file here which the remote lacks, the newest first, with the size of
    /// those files. It looks only at what waits for a sync, so it is quick in a large library.
    package func assetsAwaitingUpload() throws -> [(uuid: String, byteCount: Int)] {
        try connection.all(
            """
            SELECT (SELECT uuid FROM asset WHERE id = asset_id), total(size)
            FROM resource CROSS JOIN blob ON blob.id = blob_id
            WHERE asset_id IN (
                    SELECT id FROM asset WHERE uuid IN (
                        SELECT uuid FROM outbox UNION SELECT uuid FROM sync_object WHERE is_unsent)
                    UNION SELECT asset_id FROM lost_copy CROSS JOIN resource USING (blob_id))
                AND EXISTS (SELECT 1 FROM location l WHERE l.blob_id = blob.id AND kind != \(remote))
                AND (blob.id IN (SELECT blob_id FROM lost_copy)
                    OR NOT EXISTS (SELECT 1 FROM location l WHERE l.blob_id = blob.id AND kind = \(remote)))
            GROUP BY asset_id ORDER BY asset_id DESC
            """
        ) { (uuid: $0.text(), byteCount: $0.int()) }
    }

    /// The entity tag that an object had when it was verified to have these bytes.
    package func entityTag(of blob: BlobRecord, at key: String) throws -> String? {
        try connection.first("SELECT tag FROM remote_tag WHERE blob_id = \(blob.id) AND object_key = \(key)") {
            $0.text()
        }
    }
}

extension Transaction {
    /// Records bytes that another device has, and of which no copy is known yet.
    package func addBlobWithoutCopy(_ hash: ContentHash, byteCount: Int) throws {
        try connection.run("INSERT OR IGNORE INTO blob(sha256, size) VALUES (\(hash.bytes), \(byteCount))")
    }

    /// Replaces the record of a file's remote copy. Nil says that the remote has lost it. It does nothing for bytes
    /// that no asset has.
    package func setPublishedKey(_ key: String?, of hash: ContentHash) throws {
        if key == nil { try markRemoteCopyLost(of: hash) }
        guard try publishedKey(of: hash) != key,
            let id = try connection.int("SELECT id FROM blob WHERE sha256 = \(hash.bytes)")
        else { return }
        try connection.run("DELETE FROM location WHERE blob_id = \(id) AND kind = \(remote)")
        if let key { try connection.run("INSERT INTO location VALUES (\(id), \(remote), \(Array(key.utf8)), \(date))") }
    }

    package func setEntityTag(_ tag: String, of hash: ContentHash, at key: String) throws {
        try connection.run(
            "INSERT OR REPLACE INTO remote_tag SELECT id, \(key), \(tag) FROM blob WHERE sha256 = \(hash.bytes)")
    }

    package func forgetEntityTags() throws { try connection.run("DELETE FROM remote_tag") }

    /// Forgets the remote copy of every file that is also on this machine, and every recorded entity tag.
    package func forgetSpareRemoteCopies() throws {
        try forgetEntityTags()
        try connection.run(
            """
            DELETE FROM location WHERE kind = \(remote)
            AND EXISTS (SELECT 1 FROM location near WHERE near.blob_id = location.blob_id AND near.kind != \(remote))
            """)
    }
}
