import PhotosCore

// The albums that mirror source folders. A folder has at most one of each subtype, and folders can share one.
extension CatalogReader {
    /// Returns the album of this subtype that stands for a folder on disk, if there is one.
    package func album(mirroring folder: FilePath, subtype: Int) throws -> CollectionID? {
        try connection.int("SELECT album_id FROM folder_album WHERE folder = \(folder.bytes) AND subtype = \(subtype)")
    }

    /// Whether an album mirrors a folder that still has a file of the asset.
    package func album(_ album: CollectionID, mirrorsAFolderOf asset: AssetID) throws -> Bool {
        try connection.int(
            """
            SELECT 1 FROM resource r CROSS JOIN origin o INDEXED BY origin_by_blob ON o.blob_id = r.blob_id
            CROSS JOIN folder_album f ON f.folder = o.folder WHERE r.asset_id = \(asset) AND f.album_id = \(album)
            """) != nil
    }

    /// Returns the first collection of that title in a folder, or with nil in the top level.
    package func collection(titled title: String, kind: CollectionKind, subtype: Int, in parent: CollectionID?) throws
        -> CollectionID?
    {
        try connection.int(
            """
            SELECT min(id) FROM collection
            WHERE parent_id IS \(parent) AND kind = \(kind.rawValue) AND subtype = \(subtype) AND title = \(title.composed)
            """)
    }
}

extension Transaction {
    package func setAlbum(_ album: CollectionID, mirroring folder: FilePath, subtype: Int) throws {
        try connection.run("INSERT OR REPLACE INTO folder_album VALUES (\(folder.bytes), \(subtype), \(album))")
    }
}
