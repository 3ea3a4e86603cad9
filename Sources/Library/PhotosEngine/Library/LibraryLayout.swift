import Foundation
import PhotosCatalog
import PhotosCore

/// Where things are in a library's folder.
package struct LibraryLayout: Sendable {
    package let root: FilePath

    package init(root: FilePath) { self.root = root }

    /// A file of this name makes a folder a library. It holds the format version.
    package static let markerName = "photokit-library"
    /// The folder of managed files, relative to ``root``.
    package static let originalsName = "originals"

    package var marker: FilePath { root / Self.markerName }
    package var catalog: FilePath { root / "catalog.sqlite" }
    package var originals: FilePath { root / Self.originalsName }
    /// Files on their way in, one folder for each process.
    package var staging: FilePath { root / "staging" }
    /// Everything here can be deleted at any time.
    package var cache: FilePath { root / "cache" }
    /// What models have found in the pictures. It can be made again, but that takes hours.
    package var analysis: FilePath { root / "analysis" }
    package var lostAndFound: FilePath { root / "lost+found" }
    package var backups: FilePath { root / "backups" }
    var previews: FilePath { cache / "previews" }
    var downloads: FilePath { cache / "downloads" }
    /// Where a program can put files that it is about to import, on the library's disk.
    package var uploads: FilePath { cache / "uploads" }
    /// The gallery's converted videos, named `<asset>.<the first 16 digits of the movie's hash>.mp4`.
    package var videoCopies: FilePath { cache / "videos" }
    /// Links that give originals the names that they came with.
    var namedLinks: FilePath { cache / "names" }
    /// Present once a sync has put the remote's thumbnails in the cache.
    var syncedThumbnailsMark: FilePath { cache / "synced" }
    var leases: FilePath { root / "leases" }
    var reserve: FilePath { root / "reserve" }
    var syncLock: FilePath { root / "sync-lock" }
    /// The keys of encrypted remotes.
    var remoteKeys: FilePath { root / "remote-keys" }
    var signal: FilePath { root / "signal" }

    /// Whether a folder holds the library's internal files, such as databases, locks and previews. The files in any
    /// other folder are a person's ordinary files.
    package func holdsInternalFiles(in folder: FilePath) -> Bool {
        folder.isWithin(root) && ![originals, lostAndFound, uploads].contains(where: folder.isWithin)
    }

    /// Where a copy is on this machine. Nil for a remote one.
    package func path(of location: BlobLocation) -> FilePath? {
        switch location.kind {
        case .managed: root / location.path
        case .referenced: location.path
        case .remote: nil
        }
    }

    /// Makes sure that the folder is a library. With `creating`, a missing or empty folder becomes one.
    ///
    /// A library of a newer format, and a folder with other things in it, are refused before anything is written.
    func claim(with files: FileSystem, creating: Bool, migrations: Migrations) throws {
        if try files.isPresent(marker) { return try migrations.refuseNewer(markedVersion(with: files), at: root) }
        guard creating else {
            let cause =
                try files.isPresent(root) ? "it has no file named \(Self.markerName)" : "there is no such folder"
            throw PhotoError(.libraryUnavailable, "\(root) is not a photo library: \(cause)")
        }
        try files.makeFolder(root, durably: true)
        // Another process may be making the same library right now. Its marker comes first.
        let names = try files.names(in: root).map(\.description)
        let isOccupied = names.contains { !$0.hasPrefix(Self.markerName) && $0 != lostAndFound.name }
        if isOccupied, !files.exists(marker) {
            throw PhotoError(.libraryUnavailable, "\(root) is not a photo library, and is not empty")
        }
        try markPresentFormat(with: files, migrations: migrations)
    }

    /// Writes the marker, unless it has the present format already.
    func markPresentFormat(with files: FileSystem, migrations: Migrations) throws {
        let version = try files.isPresent(marker) ? markedVersion(with: files) : 0
        try migrations.refuseNewer(version, at: root)
        guard version < migrations.latest else { return }

        let draft = root / "\(Self.markerName).\(UUID().uuidString)"
        let file = try files.create(draft)
        defer { try? files.remove(draft) }
        try file.write(Array("OpenPhotoKit library, format \(migrations.latest)\n".utf8), at: 0)
        try file.sync()
        try files.rename(draft, to: marker, replacing: true)
        try files.syncFolder(root)
    }

    /// The format version in the marker file. Zero for a marker that cannot be understood, which does no harm, since
    /// the catalog has the version too.
    private func markedVersion(with files: FileSystem) throws -> Int {
        let text = String(decoding: try files.open(marker).read(count: 100, at: 0), as: UTF8.self)
        return text.split(whereSeparator: \.isWhitespace).lazy.compactMap { Int($0) }.first ?? 0
    }
}
