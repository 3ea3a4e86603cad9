import Foundation
import Photos
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosRemote
import PhotosTestSupport
import Testing

/// Some work on a library, which a sweep interrupts at every call.
struct Scenario: Sendable, CustomTestStringConvertible {
    let testDescription: String
    /// Whether it must happen whole or not at all.
    var isAtomic = true
    var prepare: @Sendable (World, Library) throws -> Void = { _, _ in }
    /// The closure gets the name of each asset that is acknowledged before the end.
    let act: @Sendable (World, Library, (String) -> Void) throws -> Void
    /// Anything more that must hold. It learns whether the work was acknowledged.
    var check: @Sendable (World, Library, _ isDone: Bool) throws -> Bool = { _, _, _ in true }

    static let all = [importing, changeBlock, edit, purge, eviction, download, sync, encryptedPrune]

    static let importing = Scenario(testDescription: "import", isAtomic: false) { world, library, acknowledge in
        try world.add(["c.jpg", "a.jpg", "d.jpg"], to: library, imported: acknowledge)
    }

    static let changeBlock = Scenario(
        testDescription: "change block",
        prepare: { world, _ in try world.scratch.write("moved.jpg", World.photo("moved.jpg")) },
        act: { world, library, _ in
            let photos = library.photos
            let known = photos.use { PHAsset.fetchAssets(with: nil) }
            guard known.count == 2 else { throw PhotoError(.internalError, "the fetch failed") }
            try photos.performChangesAndWait {
                let request = PHAssetCreationRequest.forAsset()
                let options = PHAssetResourceCreationOptions()
                options.shouldMoveFile = true
                request.addResource(with: .photo, fileURL: world.scratch.url("moved.jpg"), options: options)
                let album = PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: "New")
                album.addAssets([request.placeholderForCreatedAsset!, known[0]] as NSArray)
                PHAssetChangeRequest(for: known[0]).isFavorite = true
                PHAssetChangeRequest.deleteAssets([known[1]] as NSArray)
            }
        },
        check: { world, library, _ in
            FileSystem().exists(world.scratch.path / "moved.jpg") || (try? library.asset("moved.jpg")) != nil
        })

    static let edit = Scenario(
        testDescription: "edit", prepare: { _, library in try library.edit("a.jpg", into: "first.jpg") },
        act: { _, library, _ in try library.edit("a.jpg", into: "second.jpg") })

    /// The purged asset shares a file with the one that stays.
    static let purge = Scenario(
        testDescription: "purge",
        prepare: { _, library in
            try library.edit("a.jpg", into: "b.jpg")
            try library.change("a.jpg") { $0.trashedAt = Date() }
        },
        act: { _, library, _ in
            let id = try library.asset("a.jpg").id
            try library.write { try $0.purgeAsset(id) }
        })

    static let eviction = Scenario(
        testDescription: "eviction", prepare: publish, act: { _, library, _ in try evictAll(library) },
        check: { _, library, isDone in try !isDone || library.read { try $0.storage(.managed).files } == 0 })

    static let download = Scenario(
        testDescription: "download",
        prepare: { world, library in
            try publish(world, library)
            try evictAll(library)
            try library.setStorageBudget(nil)
        },
        act: { _, library, _ in
            // A fetch that fails is empty, and only a checked one says so.
            let assets = try PHPhotoLibrary.checkingReads { library.photos.use { PHAsset.fetchAssets(with: nil) } }
            let report = try library.photos.downloadOriginals(of: assets)
            if let problem = report.problems.first { throw PhotoError(.network, problem) }
        },
        check: { _, library, isDone in try !isDone || library.read { try $0.storage(.managed).files } == 2 })

    static let sync = Scenario(
        testDescription: "sync", isAtomic: false,
        prepare: { world, library in
            try publish(world, library)
            let elsewhere = try World()
            let other = try world.join(in: elsewhere.root)
            try elsewhere.add(["theirs.jpg"], to: other)
            try other.change("a.jpg") { $0.isFavorite = true }
            _ = try other.sync()
            try world.add(["ours.jpg"], to: library)
            try library.addAlbum("Trip", with: ["b.jpg", "ours.jpg"])
        },
        act: { _, library, _ in
            if let problem = try library.sync().problems.first { throw PhotoError(.network, problem) }
        },
        check: { world, library, isDone in
            let elsewhere = try Scratch()
            // Whatever a new device is told of must be there for it.
            let theirs = try world.join(in: elsewhere.path).contents()
            return try !isDone || theirs == library.contents()
        })

    /// It also sends a new photo, so that every kind of object is written, replaced and deleted.
    static let encryptedPrune = Scenario(
        testDescription: "encrypted prune", isAtomic: false,
        prepare: { world, library in
            try library.setRemote(StoreAddress(world.remote.description), setup: .forTests(encrypting: true))
            _ = try library.sync()
            try evictAll(library)
            try library.setStorageBudget(nil)
            let id = try library.asset("a.jpg").id
            try library.write { try $0.purgeAsset(id) }
            try world.add(["ours.jpg"], to: library)
        },
        act: { _, library, _ in
            var options = SyncOptions()
            options.pruning = .now
            options.sweeps = true
            let outcome = try library.sync(options)
            if let problem = (outcome.problems + outcome.pruned.obstacles).first { throw PhotoError(.network, problem) }
        },
        check: { world, library, isDone in
            let theirs = try world.contentsOfRemote()
            guard isDone else { return theirs.contains { $0.hasPrefix("b.jpg") } }
            return try theirs == library.contents() && library.remote().connect().keys(prefix: "blobs/").count == 2
        })

    private static func publish(_ world: World, _ library: Library) throws {
        try library.setRemote(StoreAddress(world.remote.description))
        _ = try library.sync()
    }

    private static func evictAll(_ library: Library) throws {
        try library.setStorageBudget(0)
        guard try library.optimizeStorage().remainingBytes == 0 else {
            throw PhotoError(.internalError, "some files stayed")
        }
    }
}
