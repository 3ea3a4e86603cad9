import PhotosCore

// The catalog remembers what was purged, so that the next import of a folder does not bring those photos back. It keeps
// hashes, and no names.
extension CatalogReader {
    package func wasPurged(_ hash: ContentHash) throws -> Bool {
        try connection.int("SELECT 1 FROM purged_file WHERE sha256 = \(hash.bytes)") != nil
    }

    /// Whether a purged file came from this very source, which then need not be read.
    package func wasPurged(source: Origin) throws -> Bool {
        try connection.int(
            "SELECT 1 FROM purged_source WHERE (size, modified_at, path_hash) = (\(source.namelessKey))") != nil
    }

    package func unsentPurgedFiles(limit: Int) throws -> [ContentHash] {
        try connection.all("SELECT sha256 FROM purged_file WHERE is_unsent LIMIT \(limit)") {
            ContentHash(bytes: $0.bytes())
        }
    }

    /// Whether the asset with this identifier was purged, and has not come back.
    package func wasPurged(assetUUID uuid: String) throws -> Bool {
        let present = try presentUUID(for: uuid) ?? uuid
        guard try asset(ownUUID: present) == nil else { return false }
        return try connection.int("SELECT 1 FROM tombstone WHERE uuid = \(present)") != nil
    }
}

extension Transaction {
    /// Remembers that another device purged a file, unless this library has it. No sync needs to report it.
    package func rememberPurgeElsewhere(of hash: ContentHash) throws {
        guard try blob(hash) == nil else { return }
        try connection.run("INSERT OR REPLACE INTO purged_file VALUES (\(hash.bytes), 0)")
    }

    package func markPurgeSent(of hash: ContentHash) throws {
        try connection.run("UPDATE purged_file SET is_unsent = 0 WHERE sha256 = \(hash.bytes)")
    }

    /// Records that a file was purged, with the sources that it was imported from.
    func rememberPurge(of blob: BlobRecord, isUnsent: Bool) throws {
        try connection.run("INSERT OR IGNORE INTO purged_file VALUES (\(blob.hash.bytes), \(isUnsent))")
        let sources = try connection.all(
            "SELECT \(raw: Origin.columns) FROM origin WHERE blob_id = \(blob.id)", Origin.init)
        for source in sources {
            try connection.run(
                "INSERT OR REPLACE INTO purged_source VALUES (\(source.namelessKey), \(blob.hash.bytes))")
        }
    }
}

extension Origin {
    /// The size, the time and a hash of the path: enough to know the file again, without telling its name.
    var namelessKey: SQL {
        // This is the 64-bit FNV-1a hash. The catalog stores it, so it never changes.
        let pathHash = path.bytes.reduce(UInt64(0xCBF2_9CE4_8422_2325)) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
        return "\(stamp.size), \(stamp.modified), \(Int(truncatingIfNeeded: pathHash))"
    }
}
