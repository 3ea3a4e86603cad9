import Foundation
import PhotosCore

/// Where an imported file was found, and how it looked then.
///
/// It lets a later import pair a file with another of the same stem, and skip an unchanged file without reading it.
package struct Origin: Sendable {
    /// Absolute, with links resolved.
    package let folder: FilePath
    package let name: FilePath
    package let stamp: FileStamp

    package init(folder: FilePath, name: FilePath, status: FileStatus) {
        self.folder = folder
        self.name = name
        stamp = FileStamp(status)
    }

    init(_ row: inout Row) {
        folder = FilePath(bytes: row.bytes())
        name = FilePath(bytes: row.bytes())
        stamp = FileStamp(&row)
    }

    package var path: FilePath { folder / name }

    /// Whether a file of the same size and time is still there.
    package func isCurrent(in files: FileSystem) -> Bool {
        (try? files.status(of: path)).map { FileStamp($0).resembles(stamp) } ?? false
    }

    static let columns = "folder, name, size, modified_at, inode"
    var values: SQL { "\(folder.bytes), \(name.bytes), \(stamp.size), \(stamp.modified), \(stamp.inode)" }
    var key: SQL { "folder = \(folder.bytes) AND name = \(name.bytes)" }
}

/// A file's size, modification time and inode, by which a change to it is noticed.
package struct FileStamp: Hashable, Sendable {
    package let size: Int
    package let modified: Date
    let inode: Int

    init(_ status: FileStatus) {
        size = status.size
        modified = status.modified
        inode = Int(truncatingIfNeeded: status.identity.inode)
    }

    init(_ row: inout Row) {
        size = row.int()
        modified = row.date()
        inode = row.int()
    }

    /// Whether the size and the time are equal. It ignores the inode, which a memory card makes up anew each time that
    /// it is mounted.
    package func resembles(_ other: FileStamp) -> Bool { size == other.size && modified == other.modified }
}

extension CatalogReader {
    /// The bytes last imported from that path, whatever is there now.
    package func blob(importedFrom origin: Origin) throws -> BlobRecord? {
        try connection.first("SELECT sha256 FROM origin JOIN blob ON blob.id = blob_id WHERE \(origin.key)") {
            ContentHash(bytes: $0.bytes())
        }.flatMap(blob)
    }

    /// Some of the places that these bytes came from. One icon can be in thousands of folders.
    package func origins(of blob: BlobRecord) throws -> [Origin] {
        try connection.all(
            "SELECT \(raw: Origin.columns) FROM origin WHERE blob_id = \(blob.id) LIMIT 16", Origin.init)
    }

    /// Returns the origins of the files with this stem that were imported from a folder.
    package func origins(in folder: FilePath, stem: String) throws -> [Origin] {
        try connection.all(
            """
            SELECT \(raw: Origin.columns) FROM origin INDEXED BY origin_by_stem
            WHERE folder = \(folder.bytes) AND stem = \(stem)
            """, Origin.init)
    }

    package func origin(in folder: FilePath, named name: FilePath) throws -> Origin? {
        try connection.first(
            "SELECT \(raw: Origin.columns) FROM origin WHERE folder = \(folder.bytes) AND name = \(name.bytes)",
            Origin.init)
    }

    /// The folders at and under `root` from which files were imported.
    package func originFolders(under root: FilePath) throws -> [FilePath] {
        let low = (root / "").bytes
        let high = Array(low.dropLast()) + [UInt8(ascii: "/") + 1]
        return try connection.all(
            """
            SELECT DISTINCT folder FROM origin WHERE folder >= \(root.bytes) AND folder < \(high)
            """
        ) { FilePath(bytes: $0.bytes()) }.filter { $0 == root || $0.bytes.starts(with: low) }
    }

    package func assets(importedFrom folder: FilePath, stem: String) throws -> [AssetRecord] {
        try assets(
            where: """
                id IN (SELECT asset_id FROM origin INDEXED BY origin_by_stem JOIN resource USING (blob_id)
                    WHERE folder = \(folder.bytes) AND stem = \(stem))
                """)
    }

    /// The assets with a file from a folder whose stem is one of `stems`, or is `base` followed by a dash or a full
    /// stop.
    package func assets(importedFrom folder: FilePath, stems: [String], orExtending base: String) throws
        -> [AssetRecord]
    {
        let files: SQL = """
            SELECT asset_id FROM origin INDEXED BY origin_by_stem JOIN resource USING (blob_id)
            WHERE folder = \(folder.bytes)
            """
        // In ASCII the dash, the full stop and the slash follow each other.
        return try assets(
            where: """
                id IN (\(files) AND stem IN \(list: stems)
                    UNION ALL \(files) AND stem > \(base + "-") AND stem < \(base + "/"))
                """)
    }

    package func wasImported(_ asset: AssetID, from folder: FilePath) throws -> Bool {
        try connection.int(
            """
            SELECT 1 FROM resource CROSS JOIN origin INDEXED BY origin_by_blob USING (blob_id)
            WHERE asset_id = \(asset) AND folder = \(folder.bytes)
            """) != nil
    }

    /// Returns some of the person's own files that have these bytes, or had them when last seen.
    package func references(to hash: ContentHash) throws -> [BlobLocation] {
        try connection.all(
            """
            SELECT path FROM blob JOIN location ON blob_id = id
            WHERE sha256 = \(hash.bytes) AND kind = \(BlobLocation.Kind.referenced.rawValue) LIMIT 16
            """
        ) { BlobLocation(.referenced, FilePath(bytes: $0.bytes())) }
    }

    package func isReferenced(_ blob: BlobRecord, at path: FilePath) throws -> Bool {
        try connection.int(
            """
            SELECT 1 FROM location
            WHERE blob_id = \(blob.id) AND kind = \(BlobLocation.Kind.referenced.rawValue) AND path = \(path.bytes)
            """) != nil
    }
}

extension Transaction {
    /// Records where a file was imported from. The blob must be recorded already. If other bytes were referenced at
    /// that path, that reference is dropped.
    package func record(_ origin: Origin, stem: String, of hash: ContentHash) throws {
        try connection.run(
            """
            DELETE FROM location WHERE kind = \(BlobLocation.Kind.referenced.rawValue) AND path = \(origin.path.bytes)
            AND blob_id = (SELECT blob_id FROM origin JOIN blob ON blob.id = blob_id
                WHERE \(origin.key) AND sha256 != \(hash.bytes))
            """)
        try connection.run("DELETE FROM side_file WHERE \(origin.key)")
        try connection.run(
            """
            INSERT OR REPLACE INTO origin(\(raw: Origin.columns), stem, blob_id)
            SELECT \(origin.values), \(stem), id FROM blob WHERE sha256 = \(hash.bytes)
            """)
    }

    /// Forgets that some bytes are at a path, as a source and as a copy.
    package func forget(_ origin: Origin, of blob: BlobRecord) throws {
        try connection.run("DELETE FROM origin WHERE \(origin.key)")
        try forget(BlobLocation(.referenced, origin.path), of: blob)
    }
}
