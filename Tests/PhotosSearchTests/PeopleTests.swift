import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosPixels
import PhotosSearch
import PhotosTestSupport
import Testing

@Suite struct PeopleTests {
    let bench: AnalyzedLibrary
    var library: PHPhotoLibrary { bench.library }

    init() throws { bench = try AnalyzedLibrary() }

    @Test func aNamedGroupIsACollectionThatNewPhotosJoin() throws {
        let first = try bench.addPhotos(3, of: [1])
        _ = try bench.addPhotos(2, of: [2])
        try bench.addPhoto(of: [3])
        #expect(try library.people().map(\.assetCount) == [3, 2], "a face that is seen once is nobody")
        #expect(bench.collections().isEmpty)

        let group = try bench.person(in: first[0])
        #expect(try library.rename(group, to: " Ada Quill ") == group.id)
        let later = try bench.addPhoto(of: [2, 1])
        #expect(bench.collections() == ["Ada Quill": (first + [later]).ids])
        #expect(bench.search("ada") == (first + [later]).ids)
        #expect(try library.searchTerms(in: "ada beach").map(\.category) == [.person, .text])
        #expect(try library.cover(of: bench.person(in: later, face: 1))?.region != nil)

        try library.undoLastChange()
        #expect(try library.people().map(\.name) == [nil, nil])
        #expect(bench.search("ada").isEmpty)
    }

    @Test func aNameWithNoRegionGoesToTheFaceThatIsAlwaysThere() throws {
        let together = try bench.addPhotos(3, of: [1, 2])
        let child = try bench.addPhotos(2, of: [1])
        let parent = try bench.addPhotos(2, of: [2])
        try library.add(together, toPersonNamed: "Bo")
        #expect(try bench.assets(of: "Bo") == together.ids, "it could be either face")
        try library.add([parent[0]], toPersonNamed: "Bo")
        #expect(try bench.assets(of: "Bo") == (together + parent).ids)
        #expect(try bench.person(in: child[0]).name == nil)
    }

    @Test func aTagOfSomeoneWhoseBackIsTurnedDoesNotTakeAnothersPhotos() throws {
        let own = try bench.addPhotos(3, of: [1])
        let others = try bench.addPhotos(8, of: [2])
        try library.add(own + [others[0]], toPersonNamed: "Bo")
        #expect(try bench.assets(of: "Bo") == (own + [others[0]]).ids)
    }

    @Test func anImportedRegionSaysWhichFaceIsMeant() throws {
        let together = try bench.addPhotos(2, of: [1, 2])
        let alone = try bench.addPhoto(of: [2])
        try library.add([together[0]], toPersonNamed: "Bo")
        try bench.engine.write { transaction in
            try transaction.updateAsset(together[0].record.id) {
                $0.people = [try #require(PersonTag(name: "Bo", region: AnalyzedLibrary.region(1)))]
            }
        }
        #expect(try bench.assets(of: "Bo") == (together + [alone]).ids)
        try library.rename(bench.person(in: alone), to: "Bodil")
        #expect(try bench.engine.read { try $0.asset(together[0].record.id) }?.people.map(\.name) == ["Bodil"])
    }

    @Test(arguments: Orientation.allCases) func aStoredRegionTurnsAsItsPixelsDo(_ orientation: Orientation) throws {
        let upright = PixelRect(x: 10, y: 20, width: 30, height: 15)
        let stored = upright.stored(in: PixelSize(width: 100, height: 100), orientation: orientation)
        func region(_ rect: PixelRect) -> PictureRegion? {
            let sides = [rect.x, rect.y, rect.width, rect.height].map { Double($0) / 100 }
            return PictureRegion(x: sides[0], y: sides[1], width: sides[2], height: sides[3])
        }
        #expect(region(stored)?.upright(from: orientation) == region(upright))
    }

    @Test func aRemovedPhotoStaysOutAndASplitMakesAnotherPerson() throws {
        let photos = try bench.addPhotos(6, of: [1])
        try library.rename(bench.person(in: photos[0]), to: "Ada")
        let recognized = try bench.addPhoto(of: [1])
        try library.remove([recognized], from: bench.person(in: recognized))
        try library.split(Array(photos[4...]), from: bench.person(in: photos[0]), toPersonNamed: "Twin")
        let people = bench.collections()
        #expect(people["Ada"] == photos[..<4].ids)
        #expect(people["Twin"] == photos[4...].ids)

        try library.rename(bench.person(in: photos[5]), to: "ada")
        #expect(bench.collections() == ["Ada": photos.ids], "the same name merges, and the refusal holds")
    }

    @Test func oneFaceCanBeGivenToAnotherPerson() throws {
        let photos = try bench.addPhotos(7, of: [1, 2])
        try library.rename(bench.person(in: photos[0]), to: "Ada")
        try library.name(library.faces(in: photos[0])[0], as: "Cy")
        #expect(try library.faces(in: photos[0]).map(\.person?.name) == ["Cy", nil])
        #expect(bench.collections() == ["Ada": photos[1...].ids, "Cy": [photos[0]].ids])
    }

    @Test func hiddenPeopleAndPhotosDoNotShow() throws {
        let photos = try bench.addPhotos(2, of: [1])
        try library.rename(bench.person(in: photos[0]), to: "Ada")
        let later = try bench.addPhoto(of: [1])
        try bench.change {
            PHAssetChangeRequest(for: later).isHidden = true
            PHAssetChangeRequest.deleteAssets([photos[1]])
        }
        #expect(try bench.assets(of: "Ada") == [photos[0]].ids)
        #expect(bench.collections() == ["Ada": [photos[0]].ids])
        #expect(try library.cover(of: bench.person(in: photos[0]))?.asset.localIdentifier == photos[0].localIdentifier)

        try library.setHidden(true, of: bench.person(in: photos[0]))
        #expect(try library.people().isEmpty)
        #expect(bench.collections().isEmpty && bench.search("ada").isEmpty)
        #expect(try library.searchSuggestions(for: "ad").isEmpty)
        try library.undoLastChange()
        #expect(try library.people().map(\.name) == ["Ada"])
    }

    @Test func aPurgeRemovesTheFaces() throws {
        let photos = try bench.addPhotos(3, of: [1])
        try bench.change { PHAssetChangeRequest.deleteAssets([photos[0]]) }
        try bench.change { PHAssetChangeRequest.purgeAssets([photos[0]]) }
        #expect(try bench.engine.analysisResults()[.faces].use { try $0.files { _ in false } }.count == 2)
        #expect(try library.people().map(\.assetCount) == [2])
    }

    @Test(arguments: ["sync", "export"]) func decisionsReachAnotherLibraryAndItsOwnAnalysis(way: String) throws {
        let ada = try bench.addPhotos(6, of: [1])
        let stranger = try bench.addPhotos(2, of: [2])
        try library.rename(bench.person(in: ada[0]), to: "Ada")
        try library.remove([ada[5]], from: bench.person(in: ada[0]))
        try library.setHidden(true, of: bench.person(in: stranger[0]))

        let other = try AnalyzedLibrary()
        let scratch = try Scratch()
        if way == "sync" {
            for each in [library, other.library] {
                try each.setRemote(scratch.url("remote").path)
                _ = try LibrarySync(library: each).run()
            }
        } else {
            _ = try PhotoExporter(library: library).run(
                library.use { PHAsset.fetchAssets(with: nil) }, to: scratch.url("out"))
            _ = try PhotoImporter(library: other.library).run([scratch.url("out")]) { _ in }
        }
        #expect(other.collections() == ["Ada": ada[..<5].ids])
        for asset in other.library.use({ PHAsset.fetchAssets(with: nil).allObjects }) {
            try other.plant([ada.ids.contains(asset.localIdentifier) ? 1 : 2], in: asset)
        }
        // Without dates of their own, these would be the same files as the first library's first two.
        let later = try other.addPhoto(date: Date(timeIntervalSinceReferenceDate: 1))
        try other.plant([1], in: later)
        try other.plant([2], in: other.addPhoto(date: Date(timeIntervalSinceReferenceDate: 2)))
        #expect(other.collections() == ["Ada": (ada[..<5] + [later]).ids])
        #expect(try other.library.people().map(\.name) == ["Ada"])
    }
}
