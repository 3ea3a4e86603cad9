import Photos
import PhotosCatalog
import PhotosCore
import PhotosTestSupport
import Testing

@Suite(.model) struct FetchTests {
    @Test func objectsAreImmutableAndEqualByIdentifier() throws {
        let old = try #require(model.add("A").refetched)
        try change { PHAssetChangeRequest(for: old).isFavorite = true }
        let new = try #require(old.refetched)
        #expect(!old.isFavorite && new.isFavorite)
        #expect(old == new && old.hashValue == new.hashValue && old !== new)
        #expect(try #require(new.modificationDate) > #require(old.modificationDate))
        #expect(try old != model.add("B"))
    }

    @Test func identifiersHaveApplesShapeAndLast() throws {
        let asset = try model.add("A")
        let album = try makeAlbum("X")
        #expect(asset.localIdentifier.wholeMatch(of: #/[0-9A-F-]{36}/L0/001/#) != nil)
        #expect(album.localIdentifier.hasSuffix("/L0/040"))
        #expect(try PHPhotoLibrary(url: model.app.url).use { everyAsset()[0].localIdentifier } == asset.localIdentifier)
        let bare = String(asset.localIdentifier.prefix(36))
        #expect(
            PHAsset.fetchAssets(withLocalIdentifiers: [bare.lowercased(), "", "nonsense"], options: nil).all == [asset])
        let legacy = try #require(URL(string: "assets-library://asset/asset.JPG?id=\(bare)&ext=JPG"))
        #expect(PHAsset.fetchAssets(withALAssetURLs: [legacy, model.app.url], options: nil).all == [asset])
        let group = try #require(URL(string: "assets-library://group/?id=\(album.localIdentifier.prefix(36))"))
        #expect(PHAssetCollection.fetchAssetCollections(withALAssetGroupURLs: [group], options: nil).all == [album])
    }

    @Test func theDescriptionAndPrivateKeysAreApples() throws {
        let asset = try model.add("IMG_1.JPG") { $0.isFavorite = true }
        #expect(
            asset.description.hasSuffix(
                """
                \(asset.localIdentifier) mediaType=1/0, sourceType=1, (400x300), \
                creationDate=2024-06-01 12:00:00 +0000, location=0, hidden=0, favorite=1
                """))
        #expect(asset.value(forKey: "filename") as? String == "IMG_1.JPG")
        #expect(asset.value(forKey: "isCloudPlaceholder") as? Bool == false)
        #expect(asset.value(forKey: "pixelWidth") as? Int == 400)
        #expect(asset.value(forKey: "noSuchKey") == nil)
        try change { _ = PHAssetChangeRequest.creationRequestForAsset(from: smallImage()) }
        #expect((everyAsset()[1].value(forKey: "directory") as? String)?.hasPrefix("originals/") == true)
    }

    @Test func optionsHaveApplesDefaultsAndAreCopied() throws {
        let defaults = PHFetchOptions()
        #expect(
            !defaults.includeHiddenAssets && !defaults.includeAllBurstAssets && defaults.includeAssetSourceTypes.isEmpty
        )
        #expect(defaults.fetchLimit == 0 && defaults.wantsIncrementalChangeDetails)
        try model.add(letters("ABC"))
        let limited = options(sort: "-creationDate") { $0.fetchLimit = 2 }
        let result = everyAsset(limited)
        let copy = try #require(limited.copy() as? PHFetchOptions)
        limited.fetchLimit = 1
        #expect(result.names == "CB" && everyAsset(copy).names == "CB")
        #expect(everyAsset(options("duration > 5")).count == 0)
    }

    @Test func sourcesDependOnTheFetch() throws {
        let assets = try model.add(letters("USI")) { $1.source = [.userLibrary, .cloudShared, .synced][$0] }
        #expect(everyAsset().names == "U" && PHAsset.fetchAssets(with: .image, options: nil).names == "U")
        #expect(
            everyAsset(options { $0.includeAssetSourceTypes = [.typeCloudShared, .typeiTunesSynced] }).names == "SI")
        #expect(PHAsset.fetchAssets(withLocalIdentifiers: assets.map(\.localIdentifier), options: nil).names == "USI")
        #expect(try model.addCollection("Shared", subtype: .albumCloudShared, [assets[1]]).members.names == "S")
    }

    @Test func hiddenAssetsNeedAskingFor() throws {
        let assets = try model.add(letters("AH")) { $1.isHidden = $0 == 1 }
        let album = try makeAlbum("X", assets)
        let withHidden = options { $0.includeHiddenAssets = true }
        #expect(everyAsset().names == "A" && everyAsset(withHidden).names == "AH")
        #expect(album.members.names == "A" && PHAsset.fetchAssets(in: album, options: withHidden).names == "AH")
        #expect(assets[1].refetched != nil)
        #expect(try smartAlbum(.smartAlbumAllHidden).members.names == "H")
    }

    @Test func aBurstShowsItsRepresentativeAndPicks() throws {
        let shots = try model.add(letters("ABCD")) { $1.burstIdentifier = "burst" }
        try change { PHAssetChangeRequest(for: shots[2]).setPickedFromBurst(true) }
        #expect(everyAsset().names == "AC" && everyAsset()[0].representsBurst)
        #expect(everyAsset()[1].burstSelectionTypes == .userPick)
        #expect(PHAsset.fetchAssets(withBurstIdentifier: "burst", options: nil).names == "AC")
        #expect(
            PHAsset.fetchAssets(withBurstIdentifier: "burst", options: options { $0.includeAllBurstAssets = true })
                .names == "ABCD")

        try change { PHAssetChangeRequest.deleteAssets([shots[0], shots[2]]) }
        #expect(everyAsset().names == "B", "the rest of a burst must not vanish with its representative")
    }

    @Test func theDefaultOrderIsOfAdditionWhichAlsoBreaksTies() throws {
        for (name, day) in [("A", 5.0), ("B", 1), ("C", nil), ("D", 5)] { try model.add(name, day: day) }
        #expect(try everyAsset().names == "ABCD" && smartAlbum(.smartAlbumUserLibrary).members.names == "ABCD")
        #expect(everyAsset(options(sort: "creationDate")).names == "CBAD")
        #expect(everyAsset(options(sort: "-creationDate")).names == "ADBC")
        #expect(everyAsset(options(sort: "-creationDate -filename")).names == "DABC")
        #expect(
            everyAsset(
                options { $0.sortDescriptors = [NSSortDescriptor(keyPath: \PHAsset.creationDate, ascending: true)] }
            ).names == "CBAD")
        let reversed = everyAsset().all.reversed()
        #expect(
            PHAsset.fetchAssets(withLocalIdentifiers: reversed.map(\.localIdentifier), options: nil).names == "ABCD")
        let sorted = NSArray(array: Array(reversed)).sortedArray(using: [
            NSSortDescriptor(key: "filename", ascending: true)
        ])
        #expect(sorted as? [PHAsset] == everyAsset().all)
    }

    @Test func keyAssetsAreTheCoverOrTheNewestThree() throws {
        let assets = try model.add(letters("ABCDE"))
        let album = try makeAlbum("X", assets)
        #expect(PHAsset.fetchKeyAssets(in: album, options: nil)?.names == "EDC")
        try change { PHAssetCollectionChangeRequest(for: album)?.setKeyAsset(assets[1]) }
        #expect(PHAsset.fetchKeyAssets(in: album, options: nil)?.names == "B")
        try change { PHAssetChangeRequest.deleteAssets([assets[1]]) }
        #expect(PHAsset.fetchKeyAssets(in: album, options: nil)?.names == "EDC")
        #expect(try PHAsset.fetchKeyAssets(in: smartAlbum(.smartAlbumVideos), options: nil)?.count == 0)
    }

    @Test func accessorsFollowNSArray() throws {
        let empty = everyAsset()
        let assets = try model.add(letters("ABCD")) { $1.mediaType = $0 == 1 ? .video : .image }
        let result = everyAsset()
        let stranger = try model.add("E")
        #expect(empty.firstObject == nil && empty.lastObject == nil && empty.index(of: stranger) == NSNotFound)
        #expect(result.firstObject == assets[0] && result.lastObject == assets[3] && result[2] == assets[2])
        #expect(result.objects(at: [3, 1]) == [assets[1], assets[3]])
        #expect(result.index(of: assets[2]) == 2 && result.contains(assets[2]) && !result.contains(stranger))
        #expect(
            result.index(of: assets[2], in: NSRange(0..<2)) == NSNotFound
                && result.index(of: assets[2], in: NSRange(1..<4)) == 2)
        #expect([.image, .video, .audio].map(result.countOfAssets(with:)) == [3, 1, 0])

        let firstTwo = everyAsset(options { $0.fetchLimit = 2 })
        #expect(firstTwo.countOfAssets(with: .image) == 1 && !firstTwo.contains(assets[2]))

        var seen = ""
        result.enumerateObjects { asset, index, stop in
            seen += "\(asset.name)\(index)"
            stop.pointee = ObjCBool(index == 1)
        }
        result.enumerateObjects(options: .reverse) { asset, _, _ in seen += asset.name }
        result.enumerateObjects(at: [0, 2]) { asset, _, _ in seen += asset.name }
        #expect(seen == "A0B1DCBAAC")

        try change { PHAssetChangeRequest.deleteAssets(result) }
        #expect(everyAsset().names == "E")
    }

    @Test func aResultThatWasNeverReadOutlivesAPurgeAndTheHistory() throws {
        let assets = try model.add((0..<500).map { "\($0)," })
        let album = try makeAlbum("X", assets.reversed())
        let library = everyAsset(options(sort: "-creationDate"))
        let members = album.members
        try change { PHAssetChangeRequest.deleteAssets(assets) }
        try change { PHAssetChangeRequest.purgeAssets(assets) }
        try change { PHAssetCollectionChangeRequest.deleteAssetCollections([album]) }
        for name in ["later", "much later"] {
            model.wait(days: 40)
            try model.add(name)
        }
        #expect(library.lastObject == assets[0] && library[250] == assets[249] && library.index(of: assets[7]) == 492)
        #expect(library.all == assets.reversed() && members.all == assets.reversed())
        #expect(library.countOfAssets(with: .image) == 500 && library[0].extendedMetadata.trashedDate == nil)
    }

    @Test func aLargeResultReadsTheSameFromAnyThreadInAnyOrder() throws {
        let assets = try model.add((0..<5000).map(String.init)) { $1.captureDate = captured(Double($0 / 7) / 100) }
        let expected = assets.enumerated().sorted { ($1.offset / 7, $0.offset) < ($0.offset / 7, $1.offset) }.map(
            \.element)
        let result = everyAsset(options(sort: "-creationDate"))
        let wrong = Locked(0)
        DispatchQueue.concurrentPerform(iterations: 4) { thread in
            var random = SeededRandom(seed: UInt64(thread))
            for index in (0..<200).map({ _ in Int.random(in: 0..<5000, using: &random) })
            where result[index] != expected[index] {
                wrong.withLock { $0 += 1 }
            }
        }
        #expect(wrong.current == 0 && result.all == expected)
    }

    @Test func classesCanBeSubclassedForMocks() {
        final class Video: PHAsset, @unchecked Sendable {
            override var mediaType: PHAssetMediaType { .video }
            override var localIdentifier: String { "mock" }
        }
        final class Result: PHFetchResult<PHAsset>, @unchecked Sendable {
            override var count: Int { 2 }
            override func object(at index: Int) -> PHAsset { index == 0 ? PHAsset() : Video() }
        }
        #expect(Result().countOfAssets(with: .video) == 1 && Result().index(of: Video()) == 1)
        #expect(PHAssetCollection().members.count == 0 && PHAsset() != PHAsset())
        #expect(NSPredicate(format: "mediaType == 2").evaluate(with: Video()))
    }
}
