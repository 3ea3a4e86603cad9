import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote
import PhotosTestSupport
import Testing

@Suite struct ContentionTests {
    private static let walBound = 64 << 20

    @Test func eightProcessesWriteReadAndObserveALibraryThatTheGalleryServes() throws {
        let world = try World()
        let peers = 8
        try world.open().addAlbum("Shared", with: [])
        let folder = try world.scratch.write("meeting/photo.jpg", World.photo("")).deletingLastPathComponent().path
        let gallery = try ServedGallery(world)
        defer { gallery.interrupt() }
        let contenders = (0..<peers).map { number in
            Background {
                try world.run("stress", ["contend", "p\(number)", isLongRun ? "600" : "2", "\(peers)", folder])
            }
        }
        var largestWAL = 0
        var sawWorker = false
        var checks = 0
        while !contenders.allSatisfy(\.isDone) {
            largestWAL = max(largestWAL, (try? FileSystem().status(of: world.root / "catalog.sqlite-wal").size) ?? 0)
            sawWorker = sawWorker || !world.processes(named: "worker").isEmpty
            #expect(try world.verify().map(\.description) == [])
            try gallery.browse()
            checks += 1
            Thread.sleep(forTimeInterval: 0.3)
        }

        let outcomes = try contenders.map { try $0.wait() }
        for outcome in outcomes { #expect(outcome.status == 0 && outcome.errors.isEmpty, "\(outcome.errors)") }
        let library = try world.open()
        let found = try library.allAssets().map { "\($0.uuid)/L0/001 \($0.caption ?? "")" }
        #expect(
            Set(found) == Set(outcomes.flatMap { $0.text.split(separator: "\n").map(String.init) })
                && found.count >= peers)
        #expect(try library.read { try $0.collections(of: .album)[0].assetCount } == found.count)
        #expect(try eventually { try gallery.browse() == found.count })
        gallery.interrupt()
        let served = try gallery.process.wait()
        #expect(served.status == 0 && !served.errors.contains("locked"), "\(served.errors)")
        #expect(try world.verify().isEmpty)
        #expect((1...Self.walBound).contains(largestWAL))
        #expect(sawWorker && eventually { world.processes(named: "worker").isEmpty })
        if isLongRun {
            print(
                "\(try library.read { try $0.latestSequence() }) commits, \(checks) checks, WAL of at most \(largestWAL) bytes"
            )
        }
    }

    @Test func twoDevicesSendManyFilesAtOnce() throws {
        let world = try World()
        let elsewhere = try World()
        let first = try world.open()
        try first.setRemote(.folder(world.remote))
        let second = try world.join(in: elsewhere.root)
        try world.add((0..<16).map { "first-\($0).jpg" }, to: first)
        try elsewhere.add((0..<16).map { "second-\($0).jpg" }, to: second)

        let syncs = [first, second, first].map { library in Background { try library.sync() } }
        #expect(try syncs.map { try $0.wait().uploadedFiles }.reduce(0, +) == 32)
        for library in [first, second] { _ = try library.sync() }
        let contents = try first.contents()
        #expect(try contents.count == 32 && second.contents() == contents)
    }

    /// SQLite's own locks do not keep a checkpoint from racing a commit, so every writer must wait for ours.
    @Test func noProcessWritesWhileAnotherHoldsTheWriterLock() throws {
        let world = try World()
        let library = try world.open()
        try world.add(["a.jpg"], to: library)
        let lock = try FileSystem().open(world.root / "catalog.sqlite-lock")
        try lock.lock()
        let writer = Background { try world.run("photokit", ["set", "--all", "--favorite", "true"]) }
        let inode = try lock.status().identity.inode
        #expect(
            try eventually {
                // Foundation would read only the first page of this file.
                let locks = try Tool.run("cat", ["/proc/locks"]).text.split(separator: "\n")
                return writer.isDone || locks.contains { $0.contains("->") && $0.contains(":\(inode) ") }
            })
        #expect(try !library.asset("a.jpg").isFavorite)
        lock.unlock()
        #expect(try writer.wait().status == 0 && library.asset("a.jpg").isFavorite)
    }

    @Test func readersThatAlwaysOverlapCannotMakeTheWALGrowWithoutEnd() throws {
        let scratch = try Scratch()
        let migrations = Migrations([{ try $0.runScript("CREATE TABLE t(x); INSERT INTO t VALUES (0)") }])
        let database = try Database(
            path: scratch.path / "a", files: FileSystem(), durability: .normal, migrations: migrations)
        let isOver = Locked(false)
        let readers = (0..<3).map { number in
            Background {
                while !isOver.current {
                    try database.read {
                        _ = try $0.int("SELECT count(*) FROM t")
                        Thread.sleep(forTimeInterval: 0.05 + Double(number) * 0.017)
                    }
                }
            }
        }
        var largest = 0
        for _ in 0..<150 {
            _ = try database.write { try $0.run("UPDATE t SET x = randomblob(1000000)") }
            largest = max(largest, try FileSystem().status(of: scratch.path / "a-wal").size)
        }
        isOver.withLock { $0 = true }
        for reader in readers { try reader.wait() }
        #expect(largest < 100 << 20)
    }
}
