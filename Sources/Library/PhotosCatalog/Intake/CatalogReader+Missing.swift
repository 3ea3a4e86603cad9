import Foundation
import PhotosCore

// A resource with no blob is a file that another library described and did not have.
extension CatalogReader {
    /// Returns the assets that lack a file of either name, or a file of any name while their main one has this size.
    package func assets(lackingFileNamed name: String, or other: String, orSized byteCount: Int) throws -> [AssetRecord]
    {
        guard try connection.int("SELECT 1 FROM resource WHERE blob_id IS NULL") != nil else { return [] }
        return try assets(
            where: """
                id IN (SELECT asset_id FROM resource INDEXED BY resource_missing
                    WHERE blob_id IS NULL AND filename COLLATE NOCASE IN (\(name.composed), \(other.composed))
                UNION SELECT id FROM (SELECT id FROM asset WHERE data_size = \(byteCount) LIMIT 64) a WHERE EXISTS
                    (SELECT 1 FROM resource INDEXED BY resource_by_asset WHERE asset_id = a.id AND blob_id IS NULL))
                """)
    }

    /// Returns the assets whose main file has this size: those of this name, and the first few dozen of any other.
    package func assets(sized byteCount: Int, preferringName name: String) throws -> [AssetRecord] {
        try assets(
            where: """
                id IN (SELECT id FROM (SELECT id FROM asset INDEXED BY asset_by_filename
                    WHERE filename = \(name.composed) AND data_size = \(byteCount) LIMIT 64)
                UNION SELECT id FROM (SELECT id FROM asset WHERE data_size = \(byteCount) LIMIT 64))
                """)
    }

    /// Whether other devices may know this identifier as that of something deleted.
    package func isKnownAsDeleted(_ uuid: String) throws -> Bool {
        guard try setting(Catalog.remoteKey) != nil else { return false }
        // A device that joined after a purge has no tombstone, and only the asset's state.
        return try connection.int("SELECT 1 FROM tombstone WHERE uuid = \(uuid)") != nil
            || (syncState(kind: SyncObject.assetKind, uuid: uuid) != nil && asset(uuid: uuid) == nil)
    }
}
