import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote
import Testing

@Suite struct SyncSafetyTests {
    let cloud: Cloud

    init() throws { cloud = try Cloud() }

    // MARK: Purges

    @Test(arguments: [true, false]) func anEditOutlivesAPurgeThatHadNotSeenIt(purgeIsSentFirst: Bool) throws {
        let (first, second) = try cloud.pair(with: "a")
        try first.change("a") { $0.caption = "known only to the first" }
        try first.sync()
        try first.trash("a")
        try first.purge("a")
        try second.edit(second.asset("a"), to: "sepia")
        try purgeIsSentFirst ? cloud.settle(first, second) : cloud.settle(second, first)
        let asset = try first.asset("a")
        #expect(try first.resources(of: asset).map(first.download) == ["a", "sepia render", "sepia recipe"])
        #expect(asset.trashedAt == nil && asset.caption == "known only to the first")
    }

    @Test func aPurgeThatHadSeenTheEditTakesIt() throws {
        let (first, second) = try cloud.pair(with: "a")
        try second.edit(second.asset("a"), to: "sepia")
        try cloud.settle(second, first)
        try first.trash("a")
        try first.purge("a")
        try cloud.settle(first, second)
        #expect(try second.assets().isEmpty)
        #expect(try second.library.read { try $0.storage(.managed).files } == 0)
    }

    @Test func anImportOfAKnownFileOutlivesAPurgeThatHadNotSeenIt() throws {
        let (first, second) = try cloud.pair(with: "a")
        try first.trash("a")
        try first.purge("a")
        let known = try second.asset("a")
        try second.library.write { try $0.recordReimport(known) }
        try cloud.settle(first, second)
        #expect(try first.asset("a").trashedAt == nil)
    }

    @Test func aRestoreCountsEvenIfTheAssetIsDeletedAgainBeforeTheSync() throws {
        let (first, second) = try cloud.pair(with: "a")
        try first.trash("a")
        try cloud.settle(first, second)
        try first.purge("a")
        try second.change("a") { $0.trashedAt = nil }
        second.wait(days: 0.01)
        try second.trash("a")
        try cloud.settle(first, second)
        #expect(try second.asset("a").trashedAt != nil)
    }

    @Test(arguments: [0.0, 3650], [0.0, -3650])
    func aNewDevicesImportOfADeletedFileStays(deletersError: Double, importersError: Double) throws {
        let first = try cloud.device("first")
        try first.add("a")
        try first.sync()
        first.setClock(wrongByDays: deletersError)
        try first.trash("a")
        try first.sync()
        let second = try cloud.device("second")
        second.setClock(wrongByDays: importersError)
        second.wait(days: 29)
        first.wait(days: 29)
        try second.add("a")
        try cloud.settle(second, first, cloud.device("third"))
        #expect(try second.assets().map { $0.trashedAt == nil } == [true])
    }

    @Test func anEditThatArrivesInRecentlyDeletedHasItsOwnThirtyDays() throws {
        let (first, second) = try cloud.pair(with: "a", "b")
        try first.trash("a")
        for device in [first, second] { device.wait(days: 29) }
        try second.edit(second.asset("a"), to: "sepia")
        try cloud.settle(second, first)
        first.wait(days: 29)
        try first.change("b") { $0.rating = 1 }
        #expect(try first.resources(of: first.asset("a")).count == 3)
        first.wait(days: 2)
        try first.change("b") { $0.rating = 2 }
        #expect(try first.assets().map(\.filename) == ["b"])
    }

    @Test func everyDeviceRemembersAPurgeAndKeepsNoWordOfIt() throws {
        let (first, second) = try cloud.pair(with: "secret-name", "b")
        try first.change("secret-name") { $0.caption = "secret caption" }
        try cloud.settle(first, second)
        try first.trash("secret-name")
        try first.purge("secret-name")
        func expectForgotten(by device: Device) throws {
            #expect(try device.library.erasePurgeTraces())
            #expect(try device.library.read { try $0.wasPurged(SHA256.hash(Data("secret-name".utf8))) })
            for suffix in ["", "-wal"] {
                let bytes = try Data(contentsOf: URL(fileURLWithPath: "\(device.library.layout.catalog)\(suffix)"))
                #expect(bytes.firstRange(of: Data("secret".utf8)) == nil)
            }
        }
        try expectForgotten(by: first)
        let third = try cloud.device("third")
        try cloud.settle(first, second, third)
        try [first, second, third].forEach(expectForgotten)
    }

    // MARK: Clocks

    @Test(arguments: [-3650.0, 3650]) func aWrongClockEmptiesRecentlyDeletedNowhere(days: Double) throws {
        let (first, second) = try cloud.pair(with: "before", "during", "b")
        try first.trash("before")
        first.setClock(wrongByDays: days)
        try first.trash("during")
        try cloud.settle(first, second)
        first.setClock(wrongByDays: 0)
        for device in [first, second] { try device.change("b") { $0.rating += 1 } }
        try cloud.settle(first, second)
        #expect(try second.assets().count == 3)
    }

    @Test func aClockThatWasAheadOnceWinsNoLaterConflict() throws {
        let (first, second) = try cloud.pair(with: "a")
        first.setClock(wrongByDays: 3650)
        try first.change("a") { $0.title = "under the wrong clock" }
        first.setClock(wrongByDays: 0)
        func wait() { for device in [first, second] { device.wait(days: 0.01) } }
        wait()
        try first.change("a") { $0.caption = "early" }
        try second.change("a") { $0.rating = 1 }
        wait()
        try second.change("a") { $0.title = "late" }
        try second.change("a") { $0.caption = "late" }
        try first.change("a") { $0.rating = 5 }
        wait()
        try cloud.settle(second, first)
        let asset = try first.asset("a")
        #expect(asset.title == "late" && asset.caption == "late" && asset.rating == 5)
    }

    @Test(arguments: [true, false]) func aChangeSentFromTheFutureWinsNoLaterConflict(firstIsLater: Bool) throws {
        let (first, second) = try cloud.pair(with: "a")
        first.setClock(wrongByDays: 3650)
        try first.change("a") { $0.title = "from the future" }
        try first.sync()
        first.setClock(wrongByDays: 0)
        try second.change("a") { $0.title = "unaware, and later" }
        try cloud.settle(second, first)
        #expect(try first.asset("a").title == "unaware, and later")

        // The field's clock is now ten years ahead, and must still put later changes in their order.
        for (device, title) in zip(firstIsLater ? [second, first] : [first, second], ["early", "late"]) {
            for device in [first, second] { device.wait(days: 0.01) }
            try device.change("a") { $0.title = title }
        }
        try cloud.settle(first, second)
        #expect(try first.asset("a").title == "late")
    }
}
