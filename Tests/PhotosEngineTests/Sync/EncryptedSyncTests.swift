import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote
import PhotosTestSupport
import Testing

/// What a provider may do to an encrypted remote, and how a library moves between remotes.
@Suite struct EncryptedSyncTests {
    let cloud: Cloud

    init() throws { cloud = try Cloud(isEncrypted: true) }

    private func message(_ body: () throws -> Any) -> String {
        do { return "no error: \(try body())" } catch { return "\(error)" }
    }

    private func swap(_ keys: [String]) throws {
        let urls = keys.map { (cloud.folder / $0).url }
        let contents = try urls.map { try Data(contentsOf: $0) }
        for (url, bytes) in zip(urls, contents.reversed()) { try bytes.write(to: url) }
    }

    @Test func swappedFilesAndSegmentsAreDetected() throws {
        let first = try cloud.device("first")
        for name in ["a", "b"] {
            try first.add(name)
            try first.sync()
        }
        try swap(cloud.keys("log/"))
        let second = try cloud.device("second")
        #expect(try second.sync().problems.first?.contains("not the object of that name") == true)
        #expect(try second.assets().isEmpty)
        try swap(cloud.keys("log/"))
        try second.sync()

        try swap(cloud.keys("blobs/"))
        let resource = try second.resources(of: second.asset("a"))[0]
        let downloads: Downloads = try second.library.part()
        #expect(message { try downloads.fetch(resource) }.contains("is damaged"))
    }

    @Test func aRollbackIsDetectedByOldAndNewDevices() throws {
        let (first, second) = try cloud.pair(with: "a")
        let before = try Set(cloud.keys(""))
        try FileManager.default.copyItem(at: (cloud.folder / "heads").url, to: cloud.scratch.url("old heads"))
        try first.add("b")
        try cloud.settle(first, second)
        for key in try cloud.keys("") where !before.contains(key) { try FileSystem().remove(cloud.folder / key) }
        for key in try before.subtracting(cloud.keys("")) {
            try FileSystem().copy(cloud.scratch.path / "old \(key)", to: cloud.folder / key)
        }
        #expect(try cloud.device("third").sync().warnings.first?.contains("lacks changes") == true)
        #expect(try first.sync().warnings.first?.contains("lacks changes") == true)
        #expect(try cloud.filesOfANewDevice() == ["a", "b"])
    }

    @Test func aMarkerThatNoLongerSaysEncryptedGetsNothingInPlain() throws {
        let (first, _) = try cloud.pair(with: "a")
        let marker = cloud.scratch.url("remote/photokit-remote")
        let lines = try String(contentsOf: marker, encoding: .utf8).split(separator: "\n")
        try Data(lines.prefix(2).joined(separator: "\n").utf8).write(to: marker)
        try first.add("secret")
        #expect(message { try first.sync() }.contains("no longer says that it is encrypted"))
        #expect(message { try first.library.setRemote(.folder(cloud.folder)) }.contains("--plain"))
        #expect(try !cloud.mentions("secret"))
        let new = try Device("new", in: cloud.scratch)
        #expect(message { try new.library.setRemote(.folder(cloud.folder)) }.contains("has a key.age"))
    }

    @Test func aNewRemoteIsEncryptedIfTheLastOneWas() throws {
        let (first, _) = try cloud.pair(with: "secret")
        let next = try Cloud(isEncrypted: true)
        #expect(message { try first.library.setRemote(.folder(next.folder)) }.contains("needs a passphrase"))
        var setup = next.setup
        setup.encrypts = nil
        try first.library.setRemote(.folder(next.folder), setup: setup)
        try first.sync()
        #expect(try !next.mentions("secret") && next.filesOfANewDevice() == ["secret"])
    }

    @Test(arguments: [false, true], [false, true]) func aMoveTakesEvictedFilesAlong(from: Bool, to: Bool) throws {
        let old = try Cloud(isEncrypted: from)
        let new = try Cloud(isEncrypted: to)
        let (first, second) = try old.pair(with: "a", "restored elsewhere")
        try first.edit(first.asset("restored elsewhere"), to: "sepia")
        try second.purge("restored elsewhere")
        #expect(try second.move(to: new).problems == [])
        try FileSystem().removeTree(old.folder / "blobs")
        #expect(try second.sync().sent == 0)
        #expect(try second.prune().pruned.removedFiles == 0)

        #expect(message { try first.sync() }.contains("has moved away"))
        try first.library.setRemote(.folder(new.folder), setup: new.setup)
        try new.settle(first, second)
        #expect(try new.filesOfANewDevice() == ["a", "restored elsewhere", "sepia recipe", "sepia render"])
        #expect(try new.mentions("sepia") == !to)
    }

    @Test func aMoveThatIsKilledAtAnyRequestIsCarriedOnFrom() throws {
        for count in 0... {
            let old = try Cloud()
            let new = try Cloud(isEncrypted: true)
            let (_, second) = try old.pair(with: "a", "b")
            second.faults.withLock {
                $0.requestsLeft = count
                $0.losesAnswer = true
            }
            if (try? second.move(to: new)) != nil { return #expect(count > 10) }
            try second.restart()
            #expect(try second.assets().flatMap(second.resources).map(second.download) == ["a", "b"])
            var copied = 0
            if FileSystem().exists(new.folder / "photokit-remote") {
                copied = try new.keys("blobs/").count
                #expect(message { try new.device("early") }.contains("is not complete"))
            }
            #expect(try second.move(to: new).uploadedFiles == 2 - copied)
            #expect(try new.filesOfANewDevice() == ["a", "b"])
        }
    }

    @Test func whatAnotherDeviceSendsDuringAMoveArrives() throws {
        for moment in 0... {
            let old = try Cloud()
            let new = try Cloud(isEncrypted: true)
            let (first, second) = try old.pair(with: "a")
            try first.add("late")
            var wasSent = false
            second.faults.withLock { $0.interlude = (moment, Handoff { wasSent = (try? first.sync()) != nil }) }
            _ = try second.move(to: new)
            #expect(try new.filesOfANewDevice() == (wasSent ? ["a", "late"] : ["a"]))
            if !wasSent { return #expect(moment > 5) }
        }
    }

    @Test func anOldRemoteCanBeReopenedAndAMoveIntoItselfIsRefused() throws {
        let (first, _) = try cloud.pair(with: "a")
        for place in [cloud.folder, cloud.folder / "inner"] {
            #expect(
                message { try first.library.moveRemote(to: .folder(place), setup: cloud.setup) }.contains("already"))
        }
        let new = try Cloud()
        _ = try first.move(to: new)
        var setup = cloud.setup
        #expect(message { try first.library.setRemote(.folder(cloud.folder), setup: setup) }.contains("moved away"))
        setup.reopens = true
        try first.library.setRemote(.folder(cloud.folder), setup: setup)
        try first.sync()
        #expect(try cloud.filesOfANewDevice() == ["a"])
    }
}
