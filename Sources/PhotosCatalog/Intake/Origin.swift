import Foundation
import PhotosCore

/// Where an imported file was found, and how it looked then.
///
/// It lets a later import pair a file with its namesake, and pass an unchanged file without reading it.
package struct Origin: Sendable {
    /// Absolute, with links resolved.
    package let folder: FilePath
    package let name: FilePath
    package let status: FileStatus

    package init(folder: FilePath, name: FilePath, status: FileStatus) {
        (self.folder, self.name, self.status) = (folder, name, status)
    }

    fileprivate var inode: Int { Int(truncatingIfNeeded: status.identity.inode) }
}

extension CatalogReader {
    /// The bytes last imported from there, if the file's size, time and inode are still the same.
    package func blob(unchangedAt origin: Origin) throws -> BlobRecord? {
        try connection.first(
            """
            SELECT sha256 FROM origin o JOIN blob ON blob.id = blob_id
            WHERE folder = \(origin.folder.bytes) AND name = \(origin.name.bytes) AND o.size = \(origin.status.size)
                AND modified_at = \(origin.status.modified) AND inode = \(origin.inode)
            """
        ) { ContentHash(bytes: $0.bytes()) }.flatMap(blob)
    }

    package func assets(importedFrom folder: FilePath, stem: String) throws -> [AssetRecord] {
        try assets(
            where: """
                id IN (SELECT asset_id FROM origin INDEXED BY origin_by_stem JOIN resource USING (blob_id)
                    WHERE folder = \(folder.bytes) AND stem = \(stem))
                """)
    }

    package func wasImported(_ asset: AssetID, from folder: FilePath) throws -> Bool {
        try connection.int(
            """
            SELECT 1 FROM resource CROSS JOIN origin INDEXED BY origin_by_blob USING (blob_id)
            WHERE asset_id = \(asset) AND folder = \(folder.bytes)
            """) != nil
    }
}

extension Transaction {
    /// The blob must be recorded already.
    package func record(_ origin: Origin, stem: String, of hash: ContentHash) throws {
        try connection.run(
            """
            INSERT OR REPLACE INTO origin(folder, name, stem, size, modified_at, inode, blob_id)
            SELECT \(origin.folder.bytes), \(origin.name.bytes), \(stem), \(origin.status.size),
                \(origin.status.modified), \(origin.inode), id
            FROM blob WHERE sha256 = \(hash.bytes)
            """)
    }
}
