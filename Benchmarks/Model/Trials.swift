import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// The operations that are timed, on one library, as a client with a grant would call them.
final class Trials: NSObject, PHPhotoLibraryChangeObserver {
    /// Prepares one run, and returns the part to time.
    typealias Trial = () throws -> () throws -> Void

    let library: PHPhotoLibrary
    private var held: PHFetchResult<PHAsset>?
    private let changes = Locked<[PHChange]>([])
    private let arrived = DispatchSemaphore(value: 0)

    init(url: URL) throws { library = try PHPhotoLibrary(url: url, program: "benchmark") }

    func trial(named name: String) throws -> Trial {
        switch name {
        case "fetch": return { self.fetchFirstScreen }
        case "ids": return try readAllIDs()
        case "details": return changeDetails
        case "smart-albums": return { self.countSmartAlbums }
        case "album-add": return addToLargeAlbum
        case "rank", "group-faces", "add-face", "add-copy":
            return try AnalysisTrials(root: FilePath(library.url)).trial(named: name)
        default: throw PhotoError(.internalError, "there is no trial '\(name)'")
        }
    }

    func newestFirst() -> PHFetchResult<PHAsset> {
        let options = PHFetchOptions()
        options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)]
        return PHAsset.fetchAssets(with: options)
    }

    private func fetchFirstScreen() throws {
        let result = newestFirst()
        let dates = (0..<200).compactMap { result[$0].creationDate }
        try require(result.count > 9000 && dates.count == 200 && dates == dates.sorted(by: >), "the fetch is wrong")
    }

    /// The least that an eager fetch could cost: no filter, and nothing but the index.
    private func readAllIDs() throws -> Trial {
        let database = try Database(
            path: library.engine().layout.catalog, files: FileSystem(), durability: .full,
            migrations: Catalog.migrations)
        return {
            {
                let ids = try database.read {
                    try $0.all("SELECT id FROM asset INDEXED BY asset_by_date ORDER BY created_at DESC, id") {
                        $0.int()
                    }
                }
                try require(ids.count > 9000, "the ids are missing")
            }
        }
    }

    /// One asset gets another date, so it changes and moves.
    private func changeDetails() throws -> () throws -> Void {
        if held == nil { library.register(self) }
        let before = held ?? newestFirst()
        let asset = before[.random(in: 0..<before.count)]
        let neighbour = before[.random(in: 0..<before.count)]
        let date = neighbour.creationDate.map { $0 + 0.01 }
        try library.performChangesAndWait { PHAssetChangeRequest(for: asset).creationDate = date }
        arrived.wait()
        let change = changes.withLock { $0.removeFirst() }
        return {
            let details = change.changeDetails(for: before)
            try require(details?.changedObjects.map(\.creationDate) == [date], "the details are wrong")
            self.held = details?.fetchResultAfterChanges
        }
    }

    func photoLibraryDidChange(_ changeInstance: PHChange) {
        changes.withLock { $0.append(changeInstance) }
        arrived.signal()
    }

    private func countSmartAlbums() throws {
        let albums = PHAssetCollection.fetchAssetCollections(with: .smartAlbum, subtype: .any, options: nil)
        let counts = (0..<albums.count).map { PHAsset.fetchAssets(in: albums[$0], options: nil).count }
        try require(counts.count > 20 && counts[0] > 9000, "the counts are wrong")
    }

    private func addToLargeAlbum() throws -> () throws -> Void {
        let options = PHFetchOptions()
        options.predicate = NSPredicate(format: "title == %@", LibraryGenerator.largeAlbumTitle)
        let album = PHAssetCollection.fetchAssetCollections(with: .album, subtype: .any, options: options)[0]
        let asset = PHAsset.fetchAssets(with: nil)[0]
        try library.performChangesAndWait { PHAssetCollectionChangeRequest(for: album)?.removeAssets([asset]) }
        let count = PHAsset.fetchAssets(in: album, options: nil).count
        return {
            try self.library.performChangesAndWait { PHAssetCollectionChangeRequest(for: album)?.addAssets([asset]) }
            try require(PHAsset.fetchAssets(in: album, options: nil).count == count + 1, "the asset was not added")
        }
    }
}

func require(_ condition: Bool, _ fault: String) throws {
    if !condition { throw PhotoError(.internalError, fault) }
}
