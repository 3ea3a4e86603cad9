import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosTestSupport
import Testing

@Suite(.model, .timeLimit(.minutes(10))) struct ObserverTests {
    @Test func anObserverHearsOfAnotherProcess() async throws {
        let asset = try model.add("A")
        let favorites = everyAsset(options("favorite == YES"))
        let listener = Listener()
        #expect(
            try Tool.photokit(["set", asset.localIdentifier, "--favorite", "true"], library: model.app.url).status == 0)
        let change = try await listener.next()
        #expect(change.changeDetails(for: favorites)?.insertedObjects == [asset])
        #expect(change.changeDetails(for: asset)?.objectAfterChanges?.isFavorite == true)
    }

    @Test func observersAreHeldWeaklyAndCanLeave() async throws {
        final class Counter: NSObject, PHPhotoLibraryChangeObserver, PHPhotoLibraryPersistentChangesObserver {
            let library = PHPhotoLibrary.shared()
            let calls = Locked("")
            deinit { library.unregisterChangeObserver(self) }
            func photoLibraryDidChange(_ changeInstance: PHChange) { calls.withLock { $0 += "c" } }
            func photoLibraryPersistentChangesDidUpdate(_ photoLibrary: PHPhotoLibrary) { calls.withLock { $0 += "p" } }
        }
        weak var dropped: Counter?
        do {
            let counter = Counter()
            model.app.register(counter as any PHPhotoLibraryChangeObserver)
            dropped = counter
        }
        #expect(dropped == nil)

        let counter = Counter()
        for _ in 0..<2 { model.app.register(counter as any PHPhotoLibraryChangeObserver) }
        model.app.register(counter as any PHPhotoLibraryPersistentChangesObserver)
        let listener = Listener()
        for name in letters("AB") {
            try model.add(name)
            _ = try await listener.next()
            model.app.unregisterChangeObserver(counter)
        }
        #expect(["cp", "cpp"].contains(counter.calls.current))
    }

    @Test func objectDetailsTellChangeContentAndDeletion() async throws {
        let assets = try model.add(letters("ABC"))
        let album = try makeAlbum("X", assets)
        let bystander = try makeAlbum("Y")
        let listener = Listener()
        let first = try await listener.after {
            PHAssetChangeRequest(for: assets[0]).isFavorite = true
            PHAssetChangeRequest.deleteAssets([assets[1]])
        }
        let changed = try #require(first.changeDetails(for: assets[0]))
        let deleted = try #require(first.changeDetails(for: assets[1]))
        #expect(changed.objectBeforeChanges === assets[0] && !changed.objectWasDeleted && !changed.assetContentChanged)
        #expect(deleted.objectWasDeleted && deleted.objectAfterChanges == nil)
        #expect(first.changeDetails(for: assets[2]) == nil && first.changeDetails(for: bystander) == nil)
        #expect(first.changeDetails(for: album)?.objectAfterChanges?.estimatedAssetCount == 2)

        try model.engine.write { try $0.updateAsset(assets[2].record.id) { $0.contentVersion += 1 } }
        let second = try await listener.next()
        #expect(
            second.changeDetails(for: assets[2])?.assetContentChanged == true
                && second.changeDetails(for: assets[0]) == nil)
        let third = try await listener.after { PHAssetCollectionChangeRequest.deleteAssetCollections([album]) }
        #expect(third.changeDetails(for: album)?.objectWasDeleted == true)
    }

    @Test func indexesReferToTheListsThatAppleNames() async throws {
        let assets = try model.add(letters("ABCDE"))
        let album = try makeAlbum("X", Array(assets[..<4]))
        let before = album.members
        let videos = PHAsset.fetchAssets(with: .video, options: nil)
        let listener = Listener()
        let unwanted = PHAsset.fetchAssets(in: album, options: options { $0.wantsIncrementalChangeDetails = false })
        let change = try await listener.after {
            let request = PHAssetCollectionChangeRequest(for: album)
            request?.removeAssets(at: [1])
            request?.moveAssets(at: [2], to: 0)
            request?.addAssets([assets[4]])
            PHAssetChangeRequest(for: assets[0]).isFavorite = true
        }
        let details = try #require(change.changeDetails(for: before))
        #expect(details.fetchResultBeforeChanges === before && details.fetchResultAfterChanges.names == "DACE")
        #expect((details.removedIndexes, details.insertedIndexes, details.changedIndexes) == ([1], [3], [0]))
        #expect(details.removedObjects == [assets[1]] && details.hasMoves && details.moves == [[2, 0]])
        #expect(change.changeDetails(for: videos) == nil)

        let coarse = try #require(change.changeDetails(for: unwanted))
        #expect(!coarse.hasIncrementalChanges && coarse.fetchResultAfterChanges.names == "DACE")

        let next = try await listener.after { PHAssetChangeRequest(for: assets[2]).isFavorite = true }
        let small = try #require(next.changeDetails(for: details.fetchResultAfterChanges))
        #expect(
            (small.removedIndexes, small.insertedIndexes, small.changedIndexes, small.hasMoves) == (
                nil, nil, [2], false
            ))
    }

    @Test func aVeryLargeChangeHasNoIndexes() async throws {
        let before = everyAsset()
        let videos = PHAsset.fetchAssets(with: .video, options: nil)
        let listener = Listener()
        try model.add((0...10_000).map(String.init)) { $1.captureDate = nil }
        let change = try await listener.next()
        let details = try #require(change.changeDetails(for: before))
        #expect(!details.hasIncrementalChanges && !details.hasMoves && details.fetchResultAfterChanges.count == 10_001)
        #expect((details.removedIndexes, details.insertedIndexes, details.changedIndexes) == (nil, nil, nil))
        #expect(change.changeDetails(for: videos) == nil)
    }

    @Test func listsOfAlbumsHaveDetailsToo() async throws {
        let asset = try model.add("A")
        let albums = try letters("abc").map { try makeAlbum($0) }
        let byTitle = PHAssetCollection.fetchAssetCollections(
            with: .album, subtype: .any, options: options(sort: "title"))
        let smart = PHAssetCollection.fetchAssetCollections(with: .smartAlbum, subtype: .any, options: nil)
        let change = try await Listener().after {
            PHAssetCollectionChangeRequest(for: albums[0])?.title = "z"
            PHAssetCollectionChangeRequest.deleteAssetCollections([albums[1]])
            _ = PHAssetCollectionChangeRequest.creationRequestForAssetCollection(withTitle: "d")
            PHAssetChangeRequest(for: asset).isFavorite = true
        }
        #expect(change.changeDetails(for: byTitle)?.applied(to: byTitle.all).map(\.name) == letters("cdz"))
        #expect(change.changeDetails(for: smart)?.changedObjects.map(\.name) == ["Favorites"])
    }

    @Test func anyTwoResultsCanBeCompared() throws {
        let assets = try model.add(letters("ABCDEFGH"))
        var random = SeededRandom(seed: 1)
        func result() -> PHFetchResult<PHAsset> {
            let some = assets.shuffled(using: &random).prefix(.random(in: 0...8, using: &random))
            return PHAssetCollection.transientAssetCollection(with: Array(some), title: nil).members
        }
        for _ in 0..<150 {
            let old = result()
            let new = result()
            let details = PHFetchResultChangeDetails(from: old, to: new, changedObjects: [assets[0]])
            #expect(details.applied(to: old.all) == new.all, "\(old.names) to \(new.names)")
            #expect(details.changedObjects == (old.contains(assets[0]) && new.contains(assets[0]) ? [assets[0]] : []))
        }
    }

    @Test(arguments: 0..<3 as Range<UInt64>)
    func detailsTurnEachOldListIntoTheNewOne(seed: UInt64) async throws {
        var random = SeededRandom(seed: seed)
        let assets = try model.add((0..<40).map { "\($0)," }) { $1.captureDate = captured(Double($0 % 9)) }
        let album = try makeAlbum("X", Array(assets.shuffled(using: &random).prefix(20)))
        let favorites = try smartAlbum(.smartAlbumFavorites)
        let fetches: [() -> PHFetchResult<PHAsset>] = [
            { everyAsset() }, { everyAsset(options(sort: "-creationDate")) }, { album.members }, { favorites.members },
            {
                everyAsset(
                    options("creationDate > %@ OR favorite == YES", day(4), sort: "favorite -caption creationDate"))
            },
            { everyAsset(options(sort: "-modificationDate") { $0.fetchLimit = 7 }) },
            { PHAsset.fetchAssets(in: album, options: options("rating < 4", sort: "creationDate")) },
            { everyAsset(options(sort: "rating") { $0.searchText = "red" }) },
        ]
        func look(_ assets: [PHAsset]) -> [String] { assets.map { "\($0.name)\($0.record.since)" } }
        let listener = Listener()
        var held = fetches.map { $0() }
        var past: [(unread: PHFetchResult<PHAsset>, look: [String])] = []

        for step in 0..<35 {
            past += fetches.map { ($0(), look($0().all)) }
            try makeRandomChange(to: album, number: step, using: &random)
            let change = try await listener.next()
            // Sometimes a client lets a change go by. The next details then cover both.
            for index in fetches.indices where Int.random(in: 0..<5, using: &random) > 0 {
                let expected = look(fetches[index]().all)
                let details = change.changeDetails(for: held[index])
                #expect(
                    look(details?.applied(to: held[index].all) ?? held[index].all) == expected,
                    "fetch \(index), step \(step)")
                held[index] = details?.fetchResultAfterChanges ?? held[index]
                #expect(look(held[index].all) == expected)
            }
        }
        #expect(past.allSatisfy { look($0.unread.all) == $0.look })
    }

    private func makeRandomChange(to album: PHAssetCollection, number: Int, using random: inout SeededRandom) throws {
        let present = everyAsset(options { $0.includeHiddenAssets = true }).all.shuffled(using: &random)
        let trashed = try smartAlbum(.smartAlbumRecentlyDeleted).members.all
        let plan = present.prefix(.random(in: 1...6, using: &random)).map {
            ($0, Int.random(in: 0..<9, using: &random), Int.random(in: 0..<60, using: &random))
        }
        let memberCount = album.members.count
        try change {
            let membership = PHAssetCollectionChangeRequest(for: album, assets: album.members)
            membership?.title = "Step \(number)"
            if memberCount > 3 {
                membership?.moveAssets(
                    at: [plan[0].2 % memberCount, plan[0].1 % memberCount], to: number % (memberCount - 1))
            }
            for (asset, choice, value) in plan {
                let request = PHAssetChangeRequest(for: asset)
                switch choice {
                case 0: request.isFavorite.toggle()
                case 1: request.isHidden = value % 3 == 0
                case 2: request.creationDate = value % 10 == 9 ? nil : day(Double(value % 10))
                case 3: request.caption = ["red", "green", nil][value % 3]
                case 4: request.rating = PHAsset.Rating(rawValue: value % 6)!
                case 5: PHAssetChangeRequest.deleteAssets([asset])
                case 6: membership?.removeAssets([asset])
                case 7: membership?.insertAssets([asset], at: [0])
                default: membership?.addAssets([asset])
                }
            }
            if number % 4 == 0 { PHAssetChangeRequest.restoreAssets(trashed.suffix(2).map { $0 }) }
            if number % 7 == 3 { PHAssetChangeRequest.purgeAssets(trashed.dropLast(2).map { $0 }) }
            if number % 9 == 0 { _ = PHAssetChangeRequest.creationRequestForAsset(from: smallImage()) }
        }
    }

    @Test func aLibraryThatVanishesIsReported() async throws {
        final class Watcher: NSObject, PHPhotoLibraryAvailabilityObserver {
            let (stream, continuation) = AsyncStream<Void>.makeStream()
            func photoLibraryDidBecomeUnavailable(_ photoLibrary: PHPhotoLibrary) { continuation.yield() }
        }
        let watcher = Watcher()
        model.app.register(watcher)
        #expect(model.app.unavailabilityReason == nil)
        try FileManager.default.moveItem(at: model.app.url, to: model.scratch.url("elsewhere"))
        await watcher.stream.first { true }
        #expect((model.app.unavailabilityReason as? PHPhotosError)?.code == .libraryVolumeOffline)
    }
}
