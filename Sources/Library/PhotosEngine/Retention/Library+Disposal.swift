import Foundation
import PhotosCatalog
import PhotosCore

// The two ways by which a file leaves the originals.
extension Library {
    /// Moves a file to `lost+found`, because it may be somebody's only copy. Returns its new path.
    @discardableResult
    func moveToLostAndFound(_ path: FilePath) throws -> FilePath {
        try files.makeFolder(layout.lostAndFound, durably: true)
        var destination = layout.lostAndFound / path.name
        if (try? files.status(of: destination, followingLinks: false)) != nil {
            destination = layout.lostAndFound / UUID().uuidString / path.name
            try files.makeFolder(destination.parent, durably: true)
        }
        try files.rename(path, to: destination)
        for folder in [destination.parent, path.parent] { try files.syncFolder(folder) }
        return destination
    }

    /// Deletes the files that committed transactions gave up. Names are never reused, so a repeat is harmless.
    package func collectGarbage() throws {
        let garbage = try read { try $0.garbage() }
        for (path, _) in garbage { try files.remove(layout.root / path) }
        // The folders are flushed first, or a power cut could bring a file back after its row has been deleted.
        for folder in Set(garbage.map { layout.root / $0.path.parent }) where try files.isPresent(folder) {
            try files.syncFolder(folder)
        }
        // A purged photo must not live on as a thumbnail, or in what was found in it.
        let stale = try read { try $0.staleRenditions() }
        let gone = try read { reader in try stale.filter { try reader.blob($0) == nil } }
        try renditions().discard(gone)
        try analysisResults().discard(gone)
        try catalog.write(at: now()) { transaction in
            for (path, _) in garbage { try transaction.forgetGarbage(path) }
            for hash in stale { try transaction.forgetStaleRenditions(of: hash) }
        }
    }
}
