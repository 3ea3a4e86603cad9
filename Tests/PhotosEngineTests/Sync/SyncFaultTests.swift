import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote
import PhotosTestSupport
import Testing

@Suite struct SyncFaultTests {
    let cloud: Cloud

    init() throws { cloud = try Cloud() }

    private func message(_ body: () throws -> Any) -> String {
        do { return "no error: \(try body())" } catch { return "\(error)" }
    }

    private func overwrite(_ key: String, with text: String) throws {
        try FolderStore(root: cloud.folder).put(Data(text.utf8), at: ObjectKey(key))
    }

    /// Writes the first segment of a device that runs some other program.
    private func publish(_ entries: [String]) throws {
        let header = #"{"clock":0,"date":0,"device":"ab","number":1,"previous":"","seen":{}}"#
        let rest = ([header] + entries).map { $0 + "\n" }.joined()
        let checksum = try SHA256.hash(Data(rest.utf8))
        try overwrite("log/ab/0000000001", with: "\(checksum)\n\(rest)")
        try overwrite("heads/ab.0000000001.\(checksum)", with: "")
    }

    @Test func nothingNewCostsTwoRequests() throws {
        let (first, second) = try cloud.pair(with: "a", "b")
        try second.add("c")
        try cloud.settle(first, second)
        #expect(try first.requests { try first.sync() } == ["get photokit-remote", "list heads/"])
    }

    @Test func aNewDeviceReadsTheSnapshotAndNoOriginal() throws {
        let first = try cloud.device("first")
        first.options.snapshotInterval = 4
        for name in ["a", "b", "c", "d", "e"] {
            try first.add(name)
            try first.sync()
        }
        let second = try cloud.device("second")
        let reads = try second.requests { try second.sync() }.filter { $0.hasPrefix("get") }
        #expect(
            reads.map { $0.dropFirst(4).prefix { $0 != "/" } } == [
                "photokit-remote", "heads", "snapshots", "states", "log",
            ])
        #expect(try second.assets().map(\.filename) == ["a", "b", "c", "d", "e"])
        #expect(try second.contents() == first.contents())
    }

    @Test func aWrongRemoteIsRefused() throws {
        let (first, _) = try cloud.pair(with: "a")
        let stranger = try Device("stranger", in: cloud.scratch)
        try stranger.add("b")
        #expect(message { try stranger.sync() }.contains("has no remote"))
        #expect(message { try stranger.library.setRemote(.folder(cloud.folder)) }.contains("another library"))
        #expect(message { try stranger.library.setRemote(.folder(cloud.scratch.path)) }.contains("is not empty"))

        try overwrite("photokit-remote", with: "OpenPhotoKit remote, format 1\nlibrary \(UUID())\n")
        #expect(message { try first.sync() }.contains("another library"))
        try overwrite("photokit-remote", with: "OpenPhotoKit remote, format 3\n")
        #expect(message { try first.sync() }.contains("upgrade"))
    }

    @Test func anUnmountedFolderIsLeftEmpty() throws {
        let (first, second) = try cloud.pair()
        try first.add("a")
        let files = FileSystem()
        let away = cloud.scratch.path / "away"
        try files.rename(cloud.folder, to: away)
        #expect(message { try first.sync() }.contains("mounted"))
        try files.makeFolder(cloud.folder)
        #expect(message { try first.sync() }.contains("mounted"))
        #expect(try files.names(in: cloud.folder).isEmpty)
        try files.rename(away, to: cloud.folder, replacing: true)
        try cloud.settle(first, second)
        #expect(try second.assets().count == 1)
    }

    @Test(arguments: [false, true]) func aFailureAtAnyRequestIsCarriedOnFrom(losesAnswer: Bool) throws {
        let (first, second) = try cloud.pair(with: "start")
        // The marker, the heads, the file, the segment and the new head.
        for count in 0..<5 {
            let name = "photo \(count)"
            try first.add(name)
            first.faults.withLock {
                $0.requestsLeft = count
                $0.losesAnswer = losesAnswer
            }
            #expect(message { try first.sync() } == "the connection was cut")
            let hash = try SHA256.hash(Data(name.utf8))
            #expect(try first.library.read { try $0.publishedKey(of: hash) } == nil)
            let landed = try cloud.keys("log/").map { try Data(contentsOf: (cloud.folder / $0).url) }
            try first.restart()
            let uploads = try first.sync().uploadedFiles
            #expect(uploads == (count < (losesAnswer ? 2 : 3) ? 1 : 0))
            #expect(try cloud.keys("log/").map { try Data(contentsOf: (cloud.folder / $0).url) }.starts(with: landed))
        }
        try cloud.settle(first, second)
        #expect(try second.assets().count == 6 && cloud.logCount() == 1)
    }

    @Test func aCancelledSyncIsCarriedOnFrom() throws {
        let (first, second) = try cloud.pair()
        try first.add("a")
        let stop = Locked(false)
        let meter = TransferMeter(
            isCancelled: { stop.current }, listener: { now in stop.withLock { $0 = now.bytes > 0 } })
        #expect(throws: PhotoError(.cancelled, "the sync was stopped: the next one carries on")) {
            try first.library.sync(meter: meter)
        }
        #expect(try cloud.keys("blobs/").isEmpty)
        try cloud.settle(first, second)
        #expect(try second.assets().count == 1)
    }

    @Test func aDamagedSegmentIsNamedAndARepairGetsPastIt() throws {
        let (first, second) = try cloud.pair()
        try first.add("a")
        try first.sync()
        let key = try #require(cloud.keys("log/").first)
        let text = try String(contentsOf: (cloud.folder / key).url, encoding: .utf8)
        try overwrite(key, with: text.replacing("\"name\":\"a\"", with: "\"name\":\"x\""))
        try second.add("b")
        let outcome = try second.sync()
        #expect(outcome.problems.count == 1 && outcome.problems[0].contains(key) && outcome.sent == 1)
        try first.repair()
        #expect(try second.sync().problems == [])
        try cloud.settle(first, second)
        #expect(try second.assets().map(\.filename) == ["b", "a"])
    }

    @Test func aDamagedSnapshotGivesWayToTheLogs() throws {
        let (first, _) = try cloud.pair(with: "a")
        try first.repair()
        try overwrite(#require(cloud.keys("states/").first), with: "noise")
        let third = try cloud.device("third")
        #expect(try third.sync().warnings.first?.contains("is damaged") == true)
        #expect(try third.contents() == first.contents())
    }

    @Test func aDamagedOriginalIsHeldBack() throws {
        let (first, second) = try cloud.pair()
        for name in ["a", "b"] { try first.add(name) }
        let location = try #require(first.resources(of: first.asset("a"))[0].blob?.location)
        let path = try #require(first.library.layout.path(of: location))
        try Data("x".utf8).write(to: path.url, options: .atomic)
        #expect(try first.sync().problems.map { $0.hasPrefix("a was not sent") } == [true])
        try second.sync()
        #expect(try second.assets().map(\.filename) == ["b"])

        // A sync that keeps running must not send the same damage every few seconds.
        first.options.retriesDamagedFiles = false
        var problems: [String] = []
        let requests = try first.requests { problems = try first.sync().problems }
        #expect(problems.count == 1 && !requests.contains { $0.hasPrefix("put blobs/") })
        first.options.retriesDamagedFiles = true
        try Data("a".utf8).write(to: path.url, options: .atomic)
        try cloud.settle(first, second)
    }

    @Test func aRepairSendsWhatTheRemoteLost() throws {
        let (first, second) = try cloud.pair(with: "a")
        try FileSystem().removeTree(cloud.folder / "blobs")
        #expect(try second.repair().problems.first?.contains("is missing") == true)
        #expect(try first.repair().uploadedFiles == 1)
        try cloud.settle(first, second)
        #expect(try second.resources(of: second.asset("a")).map(second.download) == ["a"])
    }

    @Test func aCopiedLibraryWritesALogOfItsOwn() throws {
        let (first, second) = try cloud.pair(with: "a")
        try FileManager.default.copyItem(at: first.library.layout.root.url, to: cloud.scratch.url("copy"))
        let copy = try Device("copy", in: cloud.scratch)
        try first.add("b")
        try copy.add("c")
        try cloud.settle(copy, first, second)
        #expect(try second.assets().count == 3 && cloud.logCount() == 2)
    }

    @Test func aLibraryRestoredInPlaceCatchesUp() throws {
        let (first, second) = try cloud.pair(with: "a")
        let backup = try first.whileClosed { try Data(contentsOf: $0) }
        try first.add("b")
        try cloud.settle(first, second)
        try first.whileClosed { try FileHandle(forWritingTo: $0).write(contentsOf: backup) }
        try first.add("c")
        try cloud.settle(first, second)
        #expect(try first.assets().map(\.filename).sorted() == ["a", "b", "c"] && cloud.logCount() == 2)
    }

    @Test func aRemoteThatWentBackInTimeIsFilledAgain() throws {
        let (first, second) = try cloud.pair(with: "a")
        try FileManager.default.copyItem(at: cloud.folder.url, to: cloud.scratch.url("backup"))
        try first.add("b")
        try cloud.settle(first, second)
        try FileSystem().removeTree(cloud.folder)
        try FileSystem().rename(cloud.scratch.path / "backup", to: cloud.folder)
        #expect(try first.sync().warnings.first?.contains("once had") == true)
        let third = try cloud.device("third")
        try cloud.settle(first, second, third)
        #expect(try third.assets().flatMap(third.resources).map(third.download) == ["a", "b"])
    }

    @Test func onlyADeviceWithEveryOriginalCanStartANewRemote() throws {
        let (first, second) = try cloud.pair(with: "a")
        let fresh = StoreAddress.folder(cloud.scratch.path / "fresh")
        #expect(message { try second.library.setRemote(fresh) }.contains("only in the old remote"))
        try first.library.setRemote(fresh)
        #expect(try first.library.read { try $0.storage(.remote).files } == 0)
        #expect(try first.sync().uploadedFiles == 1)
        try second.library.setRemote(fresh)
        try cloud.settle(first, second)
        #expect(try second.resources(of: second.asset("a")).map(second.download) == ["a"])
    }

    @Test func whatANewerVersionWroteIsPassedOn() throws {
        let (first, _) = try cloud.pair(with: "a")
        let entries = [
            "person\t\(UUID())\tname\t1\tab\t\"Ada\"", "asset\t\(try first.asset("a").uuid)\tmood\t1\tab\t[1]",
        ]
        try publish(entries)
        try first.sync()
        try first.repair()
        let snapshot = try String(
            contentsOf: (cloud.folder / #require(cloud.keys("states/").first)).url, encoding: .utf8)
        #expect(snapshot.contains(entries[0]) && snapshot.contains("\tmood\t1\tab\t[1]"))
    }

    @Test func wildValuesDoNoHarm() throws {
        let (first, _) = try cloud.pair(with: "a")
        try first.make(.album, "album")
        try first.sync()
        let asset = try first.asset("a")
        let hash = try SHA256.hash(Data("a".utf8))
        let values = [
            "added": "1e300", "rating": "1e30", "title": "{", "location": #"{"latitude":999,"longitude":0}"#,
            "date": #"{"instant":-1e300,"offset":2147483647,"source":"","offsetSource":""}"#,
            "copy \(hash)": #""blobs/ca/\#(hash)./../../../secret""#,
            "album \(try first.collection("album").uuid)": #""AA==""#,
        ]
        try publish([
            "asset\t\(asset.uuid)" + values.map { "\t\($0)\t\(Int.max)\tab\t\($1)" }.joined(),
            "collection\t\(SmartAlbum.favorites.uuid)\tkind\t1\tab\t{\"kind\":1,\"subtype\":2}\tdeleted\t1\tab\ttrue",
        ])
        #expect(try first.sync().received == 2)
        #expect(try first.resources(of: asset).map(first.download) == ["a"])
        #expect(try first.asset("a").location == nil && first.names(inAlbum: first.collection("album").id) == [])
        #expect(try first.library.read { try $0.collections(uuids: [SmartAlbum.favorites.uuid]) }.count == 1)
        try first.change("a") { $0.title = "mine" }
        #expect(try first.sync().problems == [])
    }
}
