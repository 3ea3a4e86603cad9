import PhotosCore

extension CatalogReader {
    /// The path of every copy that is kept in one way.
    package func paths(of kind: BlobLocation.Kind) throws -> [FilePath] {
        try connection.all("SELECT path FROM location WHERE kind = \(kind.rawValue)") { FilePath(bytes: $0.bytes()) }
    }

    /// The files in synced folders. Their assets change and go with them.
    package func syncedSourcePaths() throws -> [FilePath] {
        try connection.all(
            """
            SELECT folder, name FROM asset a CROSS JOIN resource r ON asset_id = a.id JOIN origin USING (blob_id)
            WHERE a.kind & \(AssetKind.sources(AssetSource.synced.rawValue).rawValue) != 0
            """
        ) { FilePath(bytes: $0.bytes()) / FilePath(bytes: $0.bytes()) }
    }
}
