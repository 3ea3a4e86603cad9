import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote
import PhotosTestSupport
import Testing

@Suite struct PruningTests {
    let cloud: Cloud

    init() throws { cloud = try Cloud() }

    /// Two devices that both know that "secret" is purged, and still have "kept".
    private func pairAfterAPurge() throws -> (Device, Device) {
        let (first, second) = try cloud.pair(with: "secret", "kept")
        try first.purge("secret")
        try cloud.settle(first, second)
        return (first, second)
    }

    @Test func aSyncPrunesAfterThirtyRealDays() throws {
        let (first, _) = try pairAfterAPurge()
        first.wait(days: 29)
        first.setClock(wrongByDays: 400)
        #expect(try first.sync().pruned.isWaitingForTime)
        #expect(try cloud.mentions("secret") && cloud.keys("blobs/").count == 2)
        first.wait(days: 2)
        #expect(try first.sync().pruned.removedFiles == 1)
        #expect(try !cloud.mentions("secret"))
        #expect(try cloud.filesOfANewDevice() == ["kept"])
    }

    @Test func aFileWaitsForADeviceThatIsAwayAndItsWordsDoNot() throws {
        let (first, second) = try cloud.pair(with: "a")
        try first.change("a") { $0.caption = "secret" }
        try first.trash("a")
        try cloud.settle(first, second)
        try second.change("a") { $0.trashedAt = nil }
        try first.purge("a")
        try first.sync()
        first.wait(days: 365)
        for outcome in [try first.sync(), try first.prune()] {
            #expect(outcome.pruned.obstacles.map { $0.contains("second on ") } == [true])
        }
        #expect(try !cloud.mentions("secret") && cloud.keys("blobs/").count == 1)

        try cloud.settle(second, first)
        #expect(try first.prune().pruned.obstacles == [])
        #expect(try first.asset("a").caption == "secret" && cloud.filesOfANewDevice() == ["a"])
    }

    @Test func aCopyMadeOfflineOfAnEvictedFileKeepsIt() throws {
        let (first, second) = try cloud.pair(with: "a")
        try second.duplicate(second.asset("a"))
        try first.purge("a")
        try first.prune()
        try cloud.settle(second, first)
        try first.prune()
        #expect(try cloud.filesOfANewDevice() == ["a"])
    }

    @Test func aForgottenDeviceNoLongerHoldsFilesBackAndSendsWhatItHas() throws {
        let (first, second) = try cloud.pair(with: "a")
        try first.edit(first.asset("a"), to: "sepia")
        try second.purge("a")
        try second.prune()
        let away = try #require(second.library.devices().first { !$0.isThisDevice })
        try second.library.forgetDevice(String(away.identifier.prefix(12)))
        #expect(try second.prune().pruned.removedFiles == 1)

        #expect(try first.sync().warnings.first?.contains("had forgotten this device") == true)
        try cloud.settle(first, second)
        #expect(try cloud.filesOfANewDevice() == ["a", "sepia recipe", "sepia render"])
    }

    /// The other device imports and sends the same bytes before each request of the prune in turn.
    @Test(arguments: [true, false]) func theSameBytesImportedMeanwhileSurvive(byFirstUploader: Bool) throws {
        try eachMoment { cloud, interrupt in
            let (first, second) = try cloud.pair(with: "a")
            try first.purge("a")
            try cloud.settle(first, second)
            let (importer, pruner) = byFirstUploader ? (first, second) : (second, first)
            interrupt(pruner) {
                try importer.add("a")
                try importer.sync()
            }
            try pruner.prune()
            guard try !importer.assets().isEmpty else { return }
            #expect(try cloud.filesOfANewDevice() == ["a"])
        }
    }

    /// The file is up and its entry is not, for as long as the importing device is stopped at a request.
    @Test func aPruneInTheMiddleOfAnImportsSyncTakesNothingOfIt() throws {
        try eachMoment { cloud, interrupt in
            let (first, second) = try cloud.pair(with: "a")
            try first.purge("a")
            try cloud.settle(first, second)
            try first.add("a")
            interrupt(first) { try second.prune() }
            try first.sync()
            #expect(try cloud.filesOfANewDevice() == ["a"])
        }
    }

    @Test func twoDevicesPruneAtOnce() throws {
        try eachMoment { cloud, interrupt in
            let (first, second) = try cloud.pair(with: "secret", "kept")
            try first.purge("secret")
            try cloud.settle(first, second)
            try second.add("new")
            interrupt(first) { try second.prune() }
            try first.prune()
            try second.sync()
            #expect(try cloud.filesOfANewDevice() == ["kept", "new"])
        }
    }

    @Test func aDeviceJoinsWhileTheLogsAreCompacted() throws {
        try eachMoment { cloud, interrupt in
            let first = try cloud.device("first")
            for name in ["secret", "other secret", "kept"] { try first.add(name) }
            try first.purge("other secret")
            try first.repair()
            try first.purge("secret")
            let late = try cloud.device("late")
            interrupt(late) { try first.prune() }
            let outcome = try late.sync()
            #expect(outcome.problems + outcome.warnings == [])
            try late.expectEveryCopyToExist()
            try cloud.settle(first, late)
        }
    }

    @Test(arguments: [false, true]) func aPruneThatIsKilledAtAnyRequestIsCarriedOnFrom(losesAnswer: Bool) throws {
        for count in 0... {
            let cloud = try Cloud()
            let first = try cloud.device("first")
            for name in ["secret", "kept"] { try first.add(name) }
            try first.sync()
            try first.purge("secret")
            try first.sync()
            first.faults.withLock {
                $0.requestsLeft = count
                $0.losesAnswer = losesAnswer
            }
            let hasEnded = (try? first.prune()) != nil
            try first.restart()
            #expect(try cloud.filesOfANewDevice() == ["kept"])
            try first.prune()
            #expect(try !cloud.mentions("secret"), "killed at request \(count)")
            if hasEnded { return #expect(count > 20) }
        }
    }

    @Test func whatWasPurgedBeforeItsFirstSyncIsNeverSent() throws {
        let (first, _) = try cloud.pair(with: "kept")
        try first.add("secret")
        try first.purge("secret")
        try first.sync()
        #expect(try !cloud.mentions("secret"))
    }

    /// The sync is killed after the file, the segment or the head has gone up.
    @Test(arguments: 3..<6) func whatAKilledSyncHasLeftOfAPurgedPhotoGoesToo(requests: Int) throws {
        let first = try cloud.device("first")
        try first.add("kept")
        try first.sync()
        try first.add("secret") { $0.caption = "words" }
        first.faults.withLock { $0.requestsLeft = requests }
        #expect(throws: StoreError.self) { try first.sync() }
        try first.restart()
        let hadWords = try cloud.mentions("words")
        try cloud.scratch.write("remote/.drafts/left", Data("secret".utf8))
        try first.purge("secret")
        try first.sync()
        #expect(try cloud.mentions("words") == hadWords)
        #expect(try first.prune().pruned.obstacles == [])
        #expect(try !cloud.mentions("secret") && !cloud.mentions("words"))
        #expect(try first.library.devices().count == 1 && cloud.filesOfANewDevice() == ["kept"])
    }

    @Test func everyEarlierEditAndBothDevicesCopiesGoButASharedFileStays() throws {
        let (first, second) = try cloud.pair(with: "shared")
        for device in [first, second] { try device.add("secret") }
        try cloud.settle(first, second)
        for name in ["secret one", "secret two"] {
            try first.edit(first.asset("secret"), to: name)
            try first.sync()
        }
        try first.duplicate(first.asset("shared"))
        try first.sync()
        for name in ["secret", "shared"] { try first.purge(name) }
        try cloud.settle(first, second)
        try second.prune()
        #expect(try !cloud.mentions("secret") && cloud.filesOfANewDevice() == ["shared"])
    }

    @Test func aPhotoThatBothDevicesEditedAndPurgedGoes() throws {
        let (first, second) = try cloud.pair(with: "secret")
        try second.edit(second.asset("secret"), to: "secret edit")
        try second.sync()
        try second.purge("secret")
        try first.join("secret movie", to: first.asset("secret"))
        first.faults.withLock { $0.requestsLeft = 2 }
        _ = try? first.sync()
        try first.restart()
        try first.purge("secret")
        try cloud.settle(first, second)
        for asset in try first.assets() { try first.library.write { try $0.purgeAsset(asset.id) } }
        try cloud.settle(first, second)
        try first.prune()
        #expect(try !cloud.mentions("secret"))
    }

    @Test func theLogStopsGrowingAndADeviceFarBehindCatchesUp() throws {
        let (first, second) = try cloud.pair(with: "a")
        first.options.snapshotInterval = 4
        for number in 0..<30 {
            try first.change("a") { $0.title = "title \(number)" }
            try first.sync()
        }
        #expect(try cloud.keys("log/").count <= 8 && cloud.keys("snapshots/").count == 1)
        #expect(try cloud.keys("states/").count == 1)
        try second.add("b")
        let outcome = try second.sync()
        #expect(outcome.problems + outcome.warnings == [])
        try cloud.settle(first, second)
        #expect(try second.asset("a").title == "title 29")
    }

    /// Some tools copy no empty file. The owner has also forgotten the lost machine, so no record tells of its log.
    @Test(arguments: [false, true]) func aLogThatHasLostItsHeadIsNotTakenForLeftovers(hasSnapshot: Bool) throws {
        let lost = try cloud.device("lost")
        for name in ["a", "b"] {
            try lost.add(name)
            try lost.sync()
        }
        if hasSnapshot {
            try lost.add("secret")
            try lost.sync()
            try lost.purge("secret")
            try lost.prune()
        }
        for key in try cloud.keys("heads/") { try FileSystem().remove(cloud.folder / key) }
        let new = try cloud.device("new")
        for _ in 0..<3 { #expect(try new.prune().pruned.removedFiles == 0) }
        #expect(try new.assets().count == 2 && cloud.filesOfANewDevice() == ["a", "b"])
    }

    @Test func aNewDevicePutsLostHeadsBack() throws {
        _ = try cloud.pair(with: "a", "b")
        for key in try cloud.keys("heads/") where !key.hasSuffix(".record") {
            try FileSystem().remove(cloud.folder / key)
        }
        let new = try cloud.device("new")
        #expect(try new.sync().warnings.map { $0.contains("have been put back") } == [true])
        #expect(try new.assets().count == 2 && new.sync().warnings == [])
    }

    @Test func aSecondPurgeHasAWaitingTimeOfItsOwn() throws {
        let (first, second) = try pairAfterAPurge()
        try first.add("secret")
        try cloud.settle(first, second)
        first.wait(days: 29)
        try first.purge("secret")
        try cloud.settle(first, second)
        first.wait(days: 2)
        #expect(try first.sync().pruned.removedFiles == 0)
        first.wait(days: 29)
        #expect(try first.sync().pruned.removedFiles == 2)
    }

    @Test func aSecondDeviceDoesNotCompactAgain() throws {
        let (first, second) = try pairAfterAPurge()
        try first.prune()
        #expect(try !second.requests { try second.prune() }.contains { $0.hasPrefix("put") })
    }

    @Test func theRollingCheckFindsAndMendsDecayAtItsOwnPace() throws {
        let (first, _) = try cloud.pair(with: "a", "b")
        for key in try cloud.keys("blobs/") + cloud.keys("log/") {
            try FolderStore(root: cloud.folder).put(Data("x".utf8), at: ObjectKey(key))
        }
        try first.library.set(.remoteCheck, to: "50kB")
        first.options.maintains = true
        #expect(try [first.sync(), first.sync()].map(\.uploadedFiles) == [1, 0])
        for _ in 0..<2 {
            first.wait(days: 1)
            try first.sync()
        }
        #expect(try cloud.filesOfANewDevice() == ["a", "b"])
    }

    /// Runs a story once for each request of one device, with other work done just before that request.
    private func eachMoment(_ story: (Cloud, _ interrupt: (Device, @escaping () throws -> Void) -> Void) throws -> Void)
        throws
    {
        for moment in 0... {
            var interrupted: Device?
            try story(Cloud()) { device, work in
                interrupted = device
                device.faults.withLock { $0.interlude = (moment, Handoff(work)) }
            }
            if interrupted?.faults.current.interlude != nil { return #expect(moment > 4) }
        }
    }
}
