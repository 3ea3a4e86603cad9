import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote

/// What a library holds, and the space that it takes.
///
/// ```swift
/// let status = try library.libraryStatus()
/// print(status.photos, status.fileBytes)
/// ```
public struct LibraryStatus: Sendable, Hashable {
    /// The version of the library's format on disk.
    public let formatVersion: Int
    /// The number of photos, with hidden ones and every shot of a burst, and without those in Recently Deleted.
    public let photos: Int
    /// The number of videos, counted as ``photos`` is.
    public let videos: Int
    /// The number of sounds, counted as ``photos`` is.
    public let sounds: Int
    /// The number of favorites, without those in Recently Deleted.
    public let favorites: Int
    /// The number of hidden assets, without those in Recently Deleted.
    public let hidden: Int
    /// The number of assets in Recently Deleted.
    public let recentlyDeleted: Int
    /// The number of albums, without smart albums.
    public let albums: Int
    /// The number of moments.
    public let moments: Int
    /// Originals and edits in the library's own folder.
    public let files: Int
    /// The size of ``files``.
    public let fileBytes: Int
    /// Files whose pixels cannot be read in full.
    public let damagedFiles: Int
    /// Assets that lack an original, without those in Recently Deleted.
    public let missingOriginals: Int
    /// The size of the catalog, with its write-ahead log.
    public let catalogBytes: Int
    /// The size of the cache, which holds thumbnails and previews.
    public let cacheBytes: Int
    /// The remote's address. Nil when there is none.
    public let remote: String?
    /// Whether the remote is encrypted.
    public let isRemoteEncrypted: Bool
    /// Files that are only in the remote.
    public let remoteFiles: Int
    /// The size of ``remoteFiles``.
    public let remoteBytes: Int
    /// Files that are not on this machine, and that the remote is known to have lost. A sync names them.
    public let lostFiles: Int
    /// Files that the remote does not have yet. Zero when there is no remote.
    public let waitingFiles: Int
    /// The size of ``waitingFiles``.
    public let waitingBytes: Int
    /// How many bytes of originals this machine keeps. Nil for all.
    public let storageBudget: Int?
}

extension PHPhotoLibrary {
    /// Counts assets and measures disk use.
    public func libraryStatus() throws -> LibraryStatus {
        try asOwner { engine in
            let remote = try engine.remote().address()
            let isEncrypted = try engine.remote().isEncrypted()
            let budget = try engine.storageBudget()
            let missing = try engine.assetsWithMissingOriginals().count { $0.trashedAt == nil }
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
                    damagedFiles: try reader.damagedFileCount(), missingOriginals: missing,
                    catalogBytes: engine.files.size(of: catalog) + engine.files.size(of: DatabaseFiles(catalog).wal),
                    cacheBytes: engine.files.size(of: engine.layout.cache), remote: remote?.description,
                    isRemoteEncrypted: isEncrypted,
                    remoteFiles: only?.remote.files ?? 0, remoteBytes: only?.remote.bytes ?? 0,
                    lostFiles: try reader.lostFiles().count,
                    waitingFiles: only?.local.files ?? 0, waitingBytes: only?.local.bytes ?? 0, storageBudget: budget)
            }
        }
    }
}

extension FileSystem {
    /// The size of a file, or of all the files in a folder. A file that vanishes meanwhile counts as zero.
    fileprivate func size(of path: FilePath) -> Int {
        guard let status = try? status(of: path, followingLinks: false) else { return 0 }
        if status.kind == .folder { return ((try? names(in: path)) ?? []).map { size(of: path / $0) }.reduce(0, +) }
        // A hard link takes no space beyond its original's, so it is not counted.
        return status.kind == .file && status.linkCount == 1 ? status.size : 0
    }
}
