import PhotosCatalog
import PhotosCore

/// The SQLite file of the cache.
typealias CacheDatabase = DerivedDatabase<RenditionDatabase>

extension DerivedDatabase where Contents == RenditionDatabase {
    convenience init(library: Library) {
        let path = library.layout.cache / "thumbnails.sqlite"
        self.init(at: path, in: library) {
            [layout = library.layout, files = library.files, readOnlyReason = library.readOnlyReason] isNew in
            // Previews that no index names would never be evicted.
            if isNew { try? files.removeTree(layout.previews) }
            return try RenditionDatabase(path: path, files: files, readOnlyReason: readOnlyReason)
        }
    }
}
