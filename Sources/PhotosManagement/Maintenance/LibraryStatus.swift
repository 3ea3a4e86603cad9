import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// What a library holds, and the space that it takes.
public struct LibraryStatus: Sendable, Hashable {
    public let formatVersion: Int
    /// These three take in hidden assets and whole bursts, and leave out Recently Deleted.
    public let photos: Int
    public let videos: Int
    public let sounds: Int
    public let favorites: Int
    public let hidden: Int
    public let recentlyDeleted: Int
    public let albums: Int
    public let moments: Int
    /// Originals and edits in the library's own folder.
    public let files: Int
    public let fileBytes: Int
    /// Files whose pixels cannot be read in full.
    public let damagedFiles: Int
    public let catalogBytes: Int
    public let cacheBytes: Int
}

extension PHPhotoLibrary {
    /// Counts assets and measures disk use.
    public func libraryStatus() throws -> LibraryStatus {
        try asOwner { engine in
            try engine.read { reader in
                let kinds = try reader.assetCounts()
                func count(_ test: KindTest, trashed: Bool = false) -> Int {
                    kinds.filter { test.matches($0.kind) && $0.kind.contains(.trashed) == trashed }.map(\.count).reduce(
                        0, +)
                }
                let (managed, catalog) = (try reader.storage(.managed), engine.layout.catalog)
                return LibraryStatus(
                    formatVersion: Catalog.migrations.latest, photos: count(KindTest(.image)),
                    videos: count(KindTest(.video)), sounds: count(KindTest(.audio)),
                    favorites: count(KindTest(with: .favorite)), hidden: count(KindTest(with: .hidden)),
                    recentlyDeleted: count(KindTest(), trashed: true), albums: try reader.collections(of: .album).count,
                    moments: try reader.collections(of: .moment).count, files: managed.files, fileBytes: managed.bytes,
                    damagedFiles: try reader.damagedFileCount(),
                    catalogBytes: engine.files.size(of: catalog) + engine.files.size(of: FilePath("\(catalog)-wal")),
                    cacheBytes: engine.files.size(of: engine.layout.cache))
            }
        }
    }
}

extension FileSystem {
    /// Of a file, or of all the files in a folder. What vanishes meanwhile counts as nothing.
    fileprivate func size(of path: FilePath) -> Int {
        guard let status = try? status(of: path, followingLinks: false) else { return 0 }
        if status.kind == .folder { return ((try? names(in: path)) ?? []).map { size(of: path / $0) }.reduce(0, +) }
        // A link shares the space of its original.
        return status.kind == .file && status.linkCount == 1 ? status.size : 0
    }
}
