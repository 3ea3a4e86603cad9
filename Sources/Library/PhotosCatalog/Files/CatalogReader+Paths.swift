import PhotosCore

extension CatalogReader {
    /// The path of every copy of this kind.
    package func paths(of kind: BlobLocation.Kind) throws -> [FilePath] {
        try connection.all("SELECT path FROM location WHERE kind = \(kind.rawValue)") { FilePath(bytes: $0.bytes()) }
    }

    /// The files in synced folders. When one of them changes or is deleted, its asset follows.
    package func syncedSourcePaths() throws -> [FilePath] {
        try connection.all(
            """
            SELECT folder, name FROM asset a CROSS JOIN resource r ON asset_id = a.id JOIN origin USING (blob_id)
            WHERE a.kind & \(AssetKind.sources(AssetSource.synced.rawValue).rawValue) != 0
            """
        ) { FilePath(bytes: $0.bytes()) / FilePath(bytes: $0.bytes()) }
    }
}
