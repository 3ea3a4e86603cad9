import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote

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
    /// The remote's address. Nil when there is none.
    public let remote: String?
    /// Files that are only in the remote.
    public let remoteFiles: Int
    public let remoteBytes: Int
    /// Files that are not on this machine, and that the remote is known to have lost. A sync names them.
    public let lostFiles: Int
    /// Files that the remote does not have yet. Zero when there is no remote.
    public let waitingFiles: Int
    public let waitingBytes: Int
    /// How many bytes of originals this machine keeps. Nil for all.
    public let storageBudget: Int?
}

extension PHPhotoLibrary {
    /// Counts assets and measures disk use.
    public func libraryStatus() throws -> LibraryStatus {
        try asOwner { engine in
            let remote = try engine.remote().address()
            let budget = try engine.storageBudget()
            return try engine.read { reader in
                let kinds = try reader.assetCounts()
                func count(_ test: KindTest, trashed: Bool = false) -> Int {
                    kinds.filter { test.matches($0.kind) && $0.kind.contains(.trashed) == trashed }.map(\.count).reduce(
                        0, +)
                }
                let managed = try reader.storage(.managed)
                let catalog = engine.layout.catalog
                let only = remote == nil ? nil : try reader.unmirroredStorage()
                return LibraryStatus(
                    formatVersion: Catalog.migrations.latest, photos: count(KindTest(.image)),
                    videos: count(KindTest(.video)), sounds: count(KindTest(.audio)),
                    favorites: count(KindTest(with: .favorite)), hidden: count(KindTest(with: .hidden)),
                    recentlyDeleted: count(KindTest(), trashed: true), albums: try reader.collections(of: .album).count,
                    moments: try reader.collections(of: .moment).count, files: managed.files, fileBytes: managed.bytes,
                    damagedFiles: try reader.damagedFileCount(),
                    catalogBytes: engine.files.size(of: catalog) + engine.files.size(of: DatabaseFiles(catalog).wal),
                    cacheBytes: engine.files.size(of: engine.layout.cache), remote: remote?.description,
                    remoteFiles: only?.remote.files ?? 0, remoteBytes: only?.remote.bytes ?? 0,
                    lostFiles: try reader.lostFiles().count,
                    waitingFiles: only?.local.files ?? 0, waitingBytes: only?.local.bytes ?? 0, storageBudget: budget)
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
