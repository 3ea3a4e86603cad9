import Foundation
import PhotosCore
import PhotosManagement
import PhotosTestSupport
import Testing

/// What one bad or late file does to the rest of an import.
struct PartialImportTests {
    let bench: ImportBench

    init() throws { bench = try ImportBench() }

    @Test func anAppleLibraryGainsItsOriginalsEditsAndRecipesLater() throws {
        let bundle = AppleBundle(bench.files)
        try bundle.fill()
        let whole = try ImportBench()
        try PhotoImporter(library: whole.library).run([bench.files.url(bundle.name)]) { _ in }

        let folders = ["originals": "originals", "resources/renders": "renders"]
        for (folder, aside) in folders { try bench.move("\(bundle.name)/\(folder)", to: aside) }
        try bench.run([bundle.name])
        #expect(try bench.resources(of: bench.asset(named: "live.jpg")).allSatisfy { $0.blob == nil })
        for (folder, aside) in folders { try bench.move(aside, to: "\(bundle.name)/\(folder)") }

        #expect(try bench.run([bundle.name]).allSatisfy { $0.outcome != .failed })
        #expect(try bench.layout() == whole.layout())
        #expect(try bench.asset(named: "live.jpg").adjustment?.formatIdentifier == "com.apple.photo")
        let missing = try bench.assets().flatMap(bench.resources).filter { $0.blob == nil }
        #expect(missing.map(\.filename) == ["cloud.jpg"])
    }

    @Test(arguments: ["Apple", "Takeout", "export"])
    func aFileThatCannotBeRecordedLeavesNoTraceAndStopsNoOther(kind: String) throws {
        let names = ["a.jpg", "b.jpg", "c.jpg"]
        let source = try writeSource(kind, of: names)
        let target = try ImportBench()
        func runImport() throws -> [ImportEntry] {
            var entries: [ImportEntry] = []
            try PhotoImporter(library: target.library).run([bench.files.url(source)]) { entries.append($0) }
            return entries
        }
        // The catalog refuses the last row of b.jpg, when its asset is inserted and its file is in place.
        let trigger = """
            CREATE TRIGGER refuse BEFORE INSERT ON resource WHEN new.filename = 'b.jpg'
            BEGIN SELECT RAISE(ABORT, 'no room for b'); END
            """
        try Tool.run("sqlite3", [target.engine.layout.catalog.description, trigger])
        let failures = try runImport().filter { $0.outcome == .failed }
        #expect(!failures.isEmpty && failures.allSatisfy { $0.reason?.contains("no room for b") == true })
        #expect(try target.assets().map(\.filename) == ["a.jpg", "c.jpg"])
        #expect(try target.library.libraryStatus().photos == 2)
        let stored = try Tool.run("find", [target.engine.layout.originals.description, "-type", "f"]).text
        #expect(stored.split(separator: "\n").count == 2)

        try Tool.run("sqlite3", [target.engine.layout.catalog.description, "DROP TRIGGER refuse"])
        #expect(try runImport().count { $0.outcome == .imported } == 1)
        #expect(try target.assets().map(\.filename).sorted() == names)
    }

    private func writeSource(_ kind: String, of names: [String]) throws -> String {
        if kind == "Apple" {
            let bundle = AppleBundle(bench.files)
            for (key, name) in zip(1..., names) { try bundle.asset(key, name) }
            try bundle.write()
            return bundle.name
        }
        for name in names {
            try bench.files.jpeg("\(ImportBench.year)/\(name)")
            try bench.googleJSON("\(ImportBench.year)/\(name).json")
        }
        guard kind == "export" else { return "Takeout" }
        try bench.run()
        try bench.export()
        return "out"
    }

    @Test func unreadableJSONHoldsBackNeitherItsFolderNorThoseBelow() throws {
        let isFailing = Locked(true)
        let bench = try ImportBench { operation, path in
            isFailing.current && operation == .open && path.name == "a.jpg.json" ? EIO : nil
        }
        for name in ["Trip/a.jpg", "Trip/b.jpg", "Trip/Day 2/c.jpg"] { try bench.files.jpeg(name) }
        try bench.googleJSON("Trip/a.jpg.json", taken: 1_560_000_000)
        let entries = try bench.run()
        #expect(entries.count == 4 && entries.count { $0.outcome == .imported } == 3)
        #expect(entries["a.jpg.json"]?.outcome == .failed)

        isFailing.withLock { $0 = false }
        try bench.run()
        #expect(try bench.assets().count == 3 && bench.asset(named: "a.jpg").timestamp == 1_560_000_000)
    }

    @Test(arguments: ["zip -q -0", "zip -q -9", "tar czf"])
    func noChangedByteOfAnArchiveBringsInAWrongFileUnflagged(packer: String) throws {
        let names = ["a.jpg", "b.jpg"]
        let originals = try names.map { Array(try Data(contentsOf: bench.files.jpeg($0))) }
        let name = packer.hasPrefix("zip") ? "takeout.zip" : "takeout.tgz"
        try Tool.run("sh", ["-c", "cd \"$0\" && \(packer) \(name) a.jpg b.jpg", bench.files.url("").path])
        let sound = try bench.files.bytes(name)
        var failedRuns = 0
        // The headers and checksums are at the two ends.
        let offsets = Array(stride(from: 0, to: sound.count, by: 211)) + [14, 18, 22] + (sound.count - 8..<sound.count)
        for offset in offsets {
            var bytes = sound
            bytes[offset] ^= 0x10
            try bench.files.scratch.write("\(offset)/\(name)", bytes)
            let entries = try bench.run(["\(offset)/\(name)"])
            if entries.contains(where: { $0.outcome == .failed }) { failedRuns += 1 }
            for entry in entries where entry.outcome == .imported && entry.reason == nil {
                let asset = try #require(bench.assets().first { entry.assetIdentifier?.hasPrefix($0.uuid) == true })
                #expect(try originals.contains(bench.bytes(of: asset)), "byte \(offset)")
            }
        }
        #expect(failedRuns > offsets.count / 2)
    }

    @Test func theFilesOfATgzThatIsCutShortAreFlagged() throws {
        var random = SeededRandom(seed: 1)
        try bench.files.jpeg("a.jpg")
        try bench.files.scratch.write("b.bin", (0..<900_000).map { _ in UInt8.random(in: 0...255, using: &random) })
        try bench.pack("takeout.tgz", ["a.jpg", "b.bin"])
        try bench.files.scratch.write("takeout.tgz", bench.files.bytes("takeout.tgz").dropLast(1000))
        let entries = try bench.run()
        #expect(entries["takeout.tgz"]?.reason?.contains("cut short") == true)
        let picture = try #require(entries["a.jpg"])
        #expect(picture.outcome == .imported && !picture.isRoutine)
        #expect(picture.reason?.contains("could not be checked") == true)
    }
}
