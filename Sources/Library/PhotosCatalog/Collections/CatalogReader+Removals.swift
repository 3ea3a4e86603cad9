extension CatalogReader {
    /// Whether this library once had an album or a folder with this identifier, and deleted it.
    package func wasCollectionDeleted(_ uuid: String) throws -> Bool {
        try connection.int("SELECT 1 FROM tombstone WHERE uuid = \(uuid)") != nil
    }

    /// Returns whether an asset that is not in the album has been in it, and was taken out.
    package func wasRemoved(_ asset: AssetRecord, from album: CollectionRecord) throws -> Bool {
        try wasChanged(Field.Family.album[album.uuid], of: asset)
    }
}
