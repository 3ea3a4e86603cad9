import Foundation
import PhotosCore

/// The SQLite file of a library's cache: grid thumbnails, the index of previews, and files that would not decode.
///
/// Everything is keyed by content hash. An edit is rendered to a file of its own, so nothing here goes stale.
package final class RenditionDatabase: Sendable {
    private let database: Database

    package init(path: FilePath, files: FileSystem, readOnlyReason: PhotoError? = nil) throws {
        database = try Database(
            path: path, files: files, durability: .normal, migrations: Self.migrations, readOnlyReason: readOnlyReason)
    }

    private static let migrations = Migrations([
        {
            try $0.runScript(
                """
                CREATE TABLE thumbnail(
                    id INTEGER PRIMARY KEY, sha256 BLOB NOT NULL UNIQUE, renderer INTEGER NOT NULL,
                    alpha BLOB, jpeg BLOB NOT NULL);
                CREATE TABLE failure(
                    sha256 BLOB PRIMARY KEY, decoder INTEGER NOT NULL, reason TEXT NOT NULL, retry_at REAL
                ) WITHOUT ROWID;
                CREATE TABLE preview(
                    sha256 BLOB NOT NULL, renderer INTEGER NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL,
                    bytes INTEGER NOT NULL, used_at REAL NOT NULL, PRIMARY KEY (sha256, renderer, width, height)
                ) WITHOUT ROWID;
                CREATE INDEX preview_by_use ON preview(used_at, bytes);
                """)
        }
    ])

    // A draft has the number of its renderer, and a final thumbnail has that number negated. So a cache from before
    // there were drafts needs no migration, and all of its thumbnails count as drafts.

    package func thumbnail(of hash: ContentHash, renderer: Int) throws -> ThumbnailRecord? {
        try database.read {
            try $0.first(
                "SELECT jpeg, alpha, renderer FROM thumbnail WHERE sha256 = \(hash.bytes) AND abs(renderer) = \(renderer)"
            ) { ThumbnailRecord(jpeg: $0.data(), alphaRuns: $0.optionalBytes(), isDraft: $0.int() > 0) }
        }
    }

    /// Returns the first drafts whose rows come after `row`.
    package func drafts(renderer: Int, after row: Int, limit: Int) throws -> [(row: Int, hash: ContentHash)] {
        if try database.read({ try $0.int("SELECT 1 FROM sqlite_schema WHERE name = 'draft_thumbnail'") }) == nil {
            try database.write {
                try $0.runScript("CREATE INDEX IF NOT EXISTS draft_thumbnail ON thumbnail(id) WHERE renderer > 0")
            }
        }
        return try database.read {
            try $0.all(
                """
                SELECT id, sha256 FROM thumbnail INDEXED BY draft_thumbnail
                WHERE renderer > 0 AND renderer = \(renderer) AND id > \(row) ORDER BY id LIMIT \(limit)
                """
            ) { ($0.int(), ContentHash(bytes: $0.bytes())) }
        }
    }

    /// Makes a thumbnail final. It adds no row, so a file that was purged meanwhile does not get its thumbnail back.
    package func replaceDraft(of hash: ContentHash, with thumbnail: ThumbnailRecord, renderer: Int) throws {
        _ = try database.write {
            try $0.run(
                """
                UPDATE thumbnail
                SET renderer = \(-renderer), alpha = \(thumbnail.alphaRuns), jpeg = \([UInt8](thumbnail.jpeg))
                WHERE sha256 = \(hash.bytes)
                """)
        }
    }

    /// Stores thumbnails in one transaction. Each replaces any that another version of the renderer made.
    package func store(_ thumbnails: [ContentHash: ThumbnailRecord], renderer: Int) throws {
        try database.write { connection in
            for (hash, thumbnail) in thumbnails {
                let mark = thumbnail.isDraft ? renderer : -renderer
                try connection.run(
                    """
                    INSERT OR REPLACE INTO thumbnail(sha256, renderer, alpha, jpeg)
                    VALUES (\(hash.bytes), \(mark), \(thumbnail.alphaRuns), \([UInt8](thumbnail.jpeg)))
                    """)
            }
        }
    }

    /// It is made on first use, and not by a migration, so that an older cache on a read-only disk opens as it is.
    private static let perceptualHashTable =
        "CREATE TABLE IF NOT EXISTS perceptual_hash(sha256 BLOB PRIMARY KEY, bits INTEGER NOT NULL) WITHOUT ROWID"

    /// Returns the perceptual hashes that are stored for some files.
    package func perceptualHashes(of files: [ContentHash]) throws -> [ContentHash: UInt64] {
        try database.read { connection in
            guard try connection.int("SELECT 1 FROM sqlite_schema WHERE name = 'perceptual_hash'") != nil else {
                return [:]
            }
            var hashes: [ContentHash: UInt64] = [:]
            for file in files {
                let bits = try connection.int("SELECT bits FROM perceptual_hash WHERE sha256 = \(file.bytes)")
                hashes[file] = bits.map(UInt64.init(truncatingIfNeeded:))
            }
            return hashes
        }
    }

    package func store(perceptualHashes: [ContentHash: UInt64]) throws {
        try database.write { connection in
            try connection.runScript(Self.perceptualHashTable)
            for (file, bits) in perceptualHashes {
                try connection.run(
                    "INSERT OR REPLACE INTO perceptual_hash VALUES (\(file.bytes), \(Int(truncatingIfNeeded: bits)))")
            }
        }
    }

    /// Returns the recorded failure to decode a file, if there is one.
    package func failure(of hash: ContentHash) throws -> DecodeFailure? {
        try database.read {
            try $0.first("SELECT reason, decoder, retry_at FROM failure WHERE sha256 = \(hash.bytes)") {
                DecodeFailure(reason: $0.text(), decoder: $0.int(), retryAt: $0.optionalDate())
            }
        }
    }

    package func record(_ failure: DecodeFailure, of hash: ContentHash) throws {
        _ = try database.write {
            try $0.run(
                """
                INSERT OR REPLACE INTO failure
                VALUES (\(hash.bytes), \(failure.decoder), \(failure.reason), \(failure.retryAt))
                """)
        }
    }

    /// A file's previews, smallest first, with when each was last used.
    package func previews(of hash: ContentHash, renderer: Int) throws -> [(preview: PreviewRecord, usedAt: Date)] {
        try database.read {
            try $0.all(
                """
                SELECT \(raw: Self.previewColumns), used_at FROM preview
                WHERE sha256 = \(hash.bytes) AND renderer = \(renderer) ORDER BY width, height
                """
            ) { (PreviewRecord(&$0), $0.date()) }
        }
    }

    package func add(_ preview: PreviewRecord, bytes: Int, at date: Date) throws {
        _ = try database.write {
            try $0.run("INSERT OR REPLACE INTO preview VALUES (\(preview.values), \(bytes), \(date))")
        }
    }

    package func noteUse(of preview: PreviewRecord, at date: Date) throws {
        _ = try database.write { try $0.run("UPDATE preview SET used_at = \(date) WHERE \(preview.condition)") }
    }

    /// Returns what SQLite finds wrong with the database's pages and indexes.
    package func structuralFaults() throws -> [String] { try database.read { try $0.structuralFaults() } }

    package func previewBytes() throws -> Int { try database.read(Self.previewBytes) }

    /// Forgets the least recently used previews until the rest fit. `remove` deletes each file first.
    package func trimPreviews(to budget: Int, remove: (PreviewRecord) throws -> Void) throws {
        try database.write { connection in
            var excess = try Self.previewBytes(connection) - budget
            var evicted: [PreviewRecord] = []
            try connection.scan("SELECT \(raw: Self.previewColumns), bytes FROM preview ORDER BY used_at") {
                guard excess > 0 else { return false }
                evicted.append(PreviewRecord(&$0))
                excess -= $0.int()
                return true
            }
            for preview in evicted {
                try remove(preview)
                try connection.run("DELETE FROM preview WHERE \(preview.condition)")
            }
        }
    }

    /// Forgets all that is known of some files. `remove` deletes each preview's file first.
    package func forget(_ hashes: [ContentHash], remove: (PreviewRecord) throws -> Void) throws {
        try database.write { connection in
            try connection.runScript(Self.perceptualHashTable)
            for hash in hashes {
                let previews: SQL = "SELECT \(raw: Self.previewColumns) FROM preview WHERE sha256 = \(hash.bytes)"
                for preview in try connection.all(previews, PreviewRecord.init) { try remove(preview) }
                for table in ["thumbnail", "failure", "preview", "perceptual_hash"] {
                    try connection.run("DELETE FROM \(raw: table) WHERE sha256 = \(hash.bytes)")
                }
            }
        }
        // The WAL would keep the pictures until other pages happen to overwrite them.
        _ = try database.emptyWAL()
    }

    fileprivate static let previewColumns = "sha256, renderer, width, height"

    private static func previewBytes(_ connection: Connection) throws -> Int {
        try connection.int("SELECT sum(bytes) FROM preview") ?? 0
    }
}

extension PreviewRecord {
    fileprivate init(_ row: inout Row) {
        self.init(
            hash: ContentHash(bytes: row.bytes()), renderer: row.int(),
            size: PixelSize(width: row.int(), height: row.int()))
    }

    fileprivate var values: SQL { "\(hash.bytes), \(renderer), \(size.width), \(size.height)" }
    fileprivate var condition: SQL { "(\(raw: RenditionDatabase.previewColumns)) = (\(values))" }
}
