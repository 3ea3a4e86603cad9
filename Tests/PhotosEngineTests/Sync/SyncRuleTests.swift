import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote
import Testing

@Suite struct SyncRuleTests {
    let cloud: Cloud

    init() throws { cloud = try Cloud() }

    @Test func theLastWriterWinsEachField() throws {
        let (first, second) = try cloud.pair(with: "a")
        try first.change("a") {
            $0.title = "early"
            $0.isFavorite = true
        }
        second.wait(days: 0.01)
        try second.change("a") {
            $0.title = "late"
            $0.rating = 4
        }
        try cloud.settle(second, first)
        let asset = try first.asset("a")
        #expect(asset.title == "late" && asset.isFavorite && asset.rating == 4)
    }

    @Test func aLocationChosenElsewhereCountsAsChosen() throws {
        let (first, second) = try cloud.pair(with: "a", "b")
        try first.change("a") { $0.location = Coordinate(latitude: 48.86, longitude: 2.35) }
        try cloud.settle(first, second)
        let assets = try second.assets()
        #expect(
            try second.library.read { reader in try assets.map { try reader.wasChanged(.location, of: $0) } } == [
                true, false,
            ])
        #expect(assets[0].placeName != nil)
    }

    @Test func aChangeBeatsWhatItsAuthorSawWhateverTheClocks() throws {
        let (first, second) = try cloud.pair(with: "a")
        first.setClock(wrongByDays: 400)
        try first.change("a") { $0.title = "from the future" }
        try first.sync()
        #expect(try second.sync().warnings.first?.contains("is ahead of this one's") == true)
        try second.change("a") { $0.title = "corrected" }
        try cloud.settle(second, first)
        #expect(try first.asset("a").title == "corrected")
    }

    @Test func aSlowClockDoesNotEmptyRecentlyDeleted() throws {
        let (first, second) = try cloud.pair(with: "a")
        second.setClock(wrongByDays: -4000)
        try second.trash("a")
        try cloud.settle(second, first)
        #expect(try first.asset("a").trashedAt != nil)
    }

    @Test func changesOutliveTheChangeLog() throws {
        let (first, second) = try cloud.pair(with: "a", "b")
        try first.change("a") { $0.isFavorite = true }
        for device in [first, second] { device.wait(days: 90) }
        try first.change("b") { $0.rating = 1 }
        try cloud.settle(first, second)
        #expect(try second.asset("a").isFavorite)
    }

    @Test func whatALibraryHeldBeforeItsRemoteIsSent() throws {
        let first = try Device("first", in: cloud.scratch)
        for name in ["a", "b"] { try first.add(name) }
        try first.make(.album, "album")
        try first.place("b", "a", in: "album")
        try first.edit(first.asset("a"), to: "sepia")
        try first.trash("b")
        #expect(try !first.library.read { try $0.hasOutbox() })
        let before = try first.contents()
        try first.library.setRemote(.folder(cloud.folder))
        try cloud.settle(first, cloud.device("second"))
        #expect(try first.contents() == before)
    }

    @Test func membershipAndOrderMerge() throws {
        let (first, second) = try cloud.pair(with: "a", "b", "c", "d", "e")
        try first.make(.album, "album")
        try first.place("a", "b", "c", in: "album")
        try cloud.settle(first, second)
        try first.place("c", in: "album", before: "a")
        try first.place("d", in: "album")
        try second.place("e", in: "album")
        let b = try second.asset("b").id
        let album = try second.collection("album").id
        try second.library.write { try $0.remove(b, fromAlbum: album) }
        try cloud.settle(first, second)
        #expect(["cade", "caed"].contains(try second.names(inAlbum: album).joined()))
    }

    @Test func theFolderMovedLastLeavesACycle() throws {
        let (first, second) = try cloud.pair()
        for title in ["x", "y"] { try first.make(.folder, title) }
        try cloud.settle(first, second)
        try first.move("x", into: "y")
        second.wait(days: 0.01)
        try second.move("y", into: "x")
        try cloud.settle(first, second)
        #expect(try second.collection("y").parent == nil)
        #expect(try second.collection("x").parent == second.collection("y").id)
    }

    @Test func anAlbumMovedIntoADeletedFolderSurvives() throws {
        let (first, second) = try cloud.pair()
        try first.make(.folder, "folder")
        try first.make(.album, "album")
        try cloud.settle(first, second)
        try second.move("album", into: "folder")
        let folder = try first.collection("folder").id
        try first.library.write { try $0.deleteCollection(folder) }
        try cloud.settle(first, second)
        #expect(try second.collections().map(\.title) == ["album"])
    }

    @Test func theEditThatLosesIsKeptInRecentlyDeleted() throws {
        let (first, second) = try cloud.pair(with: "a")
        try first.edit(first.asset("a"), to: "sepia")
        second.wait(days: 0.01)
        try second.edit(second.asset("a"), to: "noir")
        try cloud.settle(second, first)
        let files = try second.assets().map { try second.resources(of: $0).map(second.download) }
        #expect(files == [["a", "noir render", "noir recipe"], ["a", "sepia render", "sepia recipe"]])
        #expect(try second.assets().map { $0.trashedAt != nil } == [false, true])
    }

    @Test func aRenderOfTwoAssetsOutlastsItsReplacementInEachOnAnotherDevice() throws {
        let (first, second) = try cloud.pair(with: "a", "b")
        for name in ["a", "b"] { try first.edit(first.asset(name), to: "sepia") }
        try cloud.settle(first, second)
        try first.edit(first.asset("a"), to: "noir", because: .replaced)
        try second.edit(second.asset("b"), to: "vivid", because: .replaced)
        try cloud.settle(first, second)
        for device in [first, second] {
            #expect(try device.assets().flatMap(device.resources).map(device.download).contains("sepia render"))
        }
    }

    @Test func editsInTurnLeaveNoCopy() throws {
        let (first, second) = try cloud.pair(with: "a")
        for (device, name) in [(first, "sepia"), (second, "noir"), (first, nil)] {
            let version = try second.asset("a").contentVersion
            try device.edit(device.asset("a"), to: name)
            try cloud.settle(first, second)
            #expect(try second.assets().map(\.adjustment?.formatIdentifier) == [name])
            #expect(try second.asset("a").contentVersion > version)
        }
        #expect(try cloud.device("third").sync().received > 0)
    }

    @Test func aPurgeReachesEveryDeviceAndLeavesTheRemoteItsWaitingTime() throws {
        let (first, second) = try cloud.pair(with: "a")
        try second.trash("a")
        try second.purge("a")
        try cloud.settle(second, first)
        #expect(try first.assets().isEmpty && first.library.read { try $0.storage(.managed).files } == 0)
        #expect(try cloud.keys("blobs/").count == 1)
        try first.add("a")
        try cloud.settle(first, second)
        #expect(try second.asset("a").trashedAt == nil)
    }

    @Test func aRestoreBeatsALaterPurgeThatHadNotSeenIt() throws {
        let (first, second) = try cloud.pair(with: "a")
        try first.make(.album, "album")
        try first.place("a", in: "album")
        try first.trash("a")
        try cloud.settle(first, second)
        try second.change("a") { $0.trashedAt = nil }
        first.wait(days: 0.01)
        try first.purge("a")
        try cloud.settle(first, second)
        #expect(try first.asset("a").trashedAt == nil)
        #expect(try first.resources(of: first.asset("a")).map(first.download) == ["a"])
        #expect(try first.names(inAlbum: first.collection("album").id) == ["a"])
    }

    @Test func aPurgeNeverTakesAnOriginalThatItHadNotSeen() throws {
        let (first, second) = try cloud.pair(with: "a")
        try second.join("movie", to: second.asset("a"))
        try first.trash("a")
        try first.purge("a")
        try cloud.settle(first, second)
        #expect(try first.resources(of: first.asset("a")).map(first.download) == ["a", "movie"])
    }

    @Test func catchingUpOnOldTrashLosesNoUnsentFile() throws {
        let (first, second) = try cloud.pair(with: "a")
        try first.trash("a")
        try first.sync()
        try first.change("a") { $0.trashedAt = nil }
        try first.sync()
        try second.join("movie", to: second.asset("a"))
        for device in [first, second] { device.wait(days: 40) }
        try cloud.settle(second, first)
        #expect(try first.resources(of: first.asset("a")).map(first.download) == ["a", "movie"])
    }

    @Test func aRepairFindsAFileThatHasBeenPutBack() throws {
        let (_, second) = try cloud.pair(with: "a")
        let path = try cloud.folder / cloud.keys("blobs/")[0]
        let aside = cloud.scratch.path / "aside"
        try FileSystem().rename(path, to: aside)
        try second.repair()
        try FileSystem().rename(aside, to: path)
        try second.repair()
        #expect(try second.resources(of: second.asset("a")).map(second.download) == ["a"])
    }

    /// Which identifier wins, and in which order the logs are read, is up to chance.
    @Test(arguments: 0..<8) func theSameFileImportedTwiceIsOneAssetWithBothIdentifiers(round: Int) throws {
        let (first, second) = try cloud.pair()
        try first.add("a")
        try first.change("a") { $0.title = "chosen" }
        try second.add("a") { $0.title = "from the file" }
        try second.join("movie", to: second.asset("a"))
        try second.make(.album, "album")
        try second.place("a", in: "album")
        let uuids = try [first, second].map { try $0.asset("a").uuid }
        let third = try cloud.device("third")
        try cloud.settle(first, second, third)
        for device in [first, second, third] {
            let asset = try device.asset("a")
            #expect(try device.assets().count == 1 && asset.title == "chosen" && asset.subtypes.contains(.live))
            #expect(try uuids.map { uuid in try device.library.read { try $0.asset(uuid: uuid) } } == [asset, asset])
            #expect(try device.names(inAlbum: device.collection("album").id) == ["a"])
        }
        #expect(try second.resources(of: second.asset("a")).allSatisfy { $0.blob?.location?.kind == .managed })
        #expect(try second.photoStream() == [] && third.photoStream() == ["a"])
    }

    @Test func aCopyMadeOnPurposeStaysAnAsset() throws {
        let (first, second) = try cloud.pair(with: "a")
        try first.add("a", isImport: false)
        try cloud.settle(first, second)
        #expect(try second.assets().count == 2 && cloud.keys("blobs/").count == 1)
    }

    @Test func filesJoinedOnTwoDevicesAreAllKept() throws {
        let (first, second) = try cloud.pair(with: "a")
        try first.join("movie", to: first.asset("a"))
        try second.join("raw", as: .alternatePhoto, to: second.asset("a"))
        try cloud.settle(first, second)
        #expect(try first.resources(of: first.asset("a")).map(first.download) == ["a", "raw", "movie"])
        #expect(try second.asset("a").subtypes.contains(.live))
    }

    @Test func myPhotoStreamHoldsThirtyDaysOfArrivals() throws {
        let (first, second) = try cloud.pair(with: "old")
        for device in [first, second] { device.wait(days: 20) }
        try first.add("new")
        try second.add("own")
        try cloud.settle(first, second)
        #expect(try second.photoStream() == ["old", "new"] && first.photoStream() == ["own"])
        second.wait(days: 11)
        try second.sync()
        #expect(try second.photoStream() == ["new"])
    }
}
