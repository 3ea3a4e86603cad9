import Foundation
import PhotosCore
import PhotosManagement
import PhotosTestSupport
import Testing

struct TakeoutArchiveTests {
    let bench: ImportBench
    let album = "\(ImportBench.photos)/Été"
    let year = ImportBench.year

    init() throws { bench = try ImportBench() }

    private func part(_ number: Int, _ suffix: String = "zip") -> String {
        "takeout-20240101T000000Z-00\(number).\(suffix)"
    }

    /// The files of one shot are spread over both parts, the original last.
    private func makeTakeout() throws -> [[String]] {
        for name in ["a.jpg", "a-edited.jpg", "Cake.jpg"] { try bench.files.jpeg("\(year)/\(name)") }
        try bench.files.movie("\(year)/a.mp4")
        try bench.duplicate("\(year)/Cake.jpg", as: "\(album)/Cake.jpg")
        try bench.googleJSON("\(year)/a.jpg.json")
        try bench.googleJSON("\(year)/Cake.supplemental-metadata.json", taken: 1_570_000_000)
        try bench.googleAlbum(album, title: "Été")
        try bench.files.scratch.write("Takeout/archive_browser.html", "<html>".utf8)
        return [
            ["\(year)/a-edited.jpg", "\(year)/a.mp4", "\(year)/a.jpg.json", "\(album)/Cake.jpg", "\(year)/Cake.jpg"],
            [
                "\(album)/metadata.json", "\(year)/Cake.supplemental-metadata.json", "\(year)/a.jpg",
                "Takeout/archive_browser.html",
            ],
        ]
    }

    @Test(.bug("https://github.com/simulot/immich-go/issues/674"), arguments: ["zip", "tgz", "unpacked"])
    func partsAreReadTogether(form: String) throws {
        for (index, paths) in try makeTakeout().enumerated() {
            guard form == "unpacked" else {
                try bench.pack(part(index + 1, form), paths)
                continue
            }
            for path in paths {
                try bench.duplicate(path, as: "\(part(index + 1, "d"))/\(path)")
                try FileManager.default.removeItem(at: bench.files.url(path))
            }
        }
        let before = try bench.tree("")
        let rehearsal = try bench.run([""], .init(isDryRun: true))
        #expect(try bench.assets().isEmpty && bench.albumLines().isEmpty)
        let entries = try bench.run()
        #expect(entries.count == 9)
        #expect(rehearsal.map { "\($0.path) \($0.outcome)" } == entries.map { "\($0.path) \($0.outcome)" })
        #expect(Set(entries.map(\.path)).count == 9)
        #expect(try bench.run().allSatisfy { $0.outcome != .imported && $0.outcome != .failed })
        #expect(
            try bench.layout().sorted() == [
                "photo Cake.jpg", "photo a.jpg + fullSizePhoto a-edited.jpg + pairedVideo a.mp4",
            ])
        #expect(try bench.assets().compactMap(\.timestamp).sorted() == [1_560_000_000, 1_570_000_000])
        #expect(try bench.albumLines() == ["Été: Cake.jpg"])
        #expect(try bench.tree("") == before)
    }

    @Test func aMissingPartIsNamedAndMadeUpForLater() throws {
        let parts = try makeTakeout()
        try bench.pack(part(1), parts[0].filter { !$0.contains("/a") })
        try bench.pack(part(3), ["Takeout/archive_browser.html"])
        let entries = try bench.run([part(1), part(3)])
        #expect(entries[part(2)]?.outcome == .failed)
        #expect(entries[part(2)]?.reason?.hasPrefix("part 2 of this Takeout is missing") == true)
        try bench.pack(part(2), Array(parts[1].prefix(2)))
        #expect(try bench.run([part(1), part(2), part(3)]).allSatisfy { $0.outcome != .failed })
        #expect(try bench.assets().map(\.timestamp) == [1_570_000_000])
        #expect(try bench.albumLines() == ["Été: Cake.jpg"])
    }

    @Test(arguments: ["zip", "tgz"], ["cut", "flipped", "garbage", "empty"])
    func aDamagedArchiveIsNamedAndCostsOnlyWhatIsLost(suffix: String, damage: String) throws {
        var random = SeededRandom(seed: 1)
        try bench.files.jpeg("\(year)/a.jpg")
        try bench.files.jpeg("\(year)/c.jpg")
        // Noise does not compress, so the middle of the archive lies in this file.
        let noise = (0..<600_000).map { _ in UInt8.random(in: 0...254, using: &random) }
        try bench.files.scratch.write("\(year)/b.jpg", bench.files.bytes("\(year)/a.jpg") + noise)
        try bench.pack(part(1, suffix), ["\(year)/a.jpg", "\(year)/b.jpg"])
        try bench.pack(part(2, suffix), ["\(year)/c.jpg"])
        var bytes = try bench.files.bytes(part(1, suffix))
        switch damage {
        case "cut": bytes.removeLast(bytes.count / 4)
        case "flipped": bytes[bytes.count * 3 / 4] ^= 1
        default: bytes = damage == "empty" ? [] : Array("<html>Sign in again</html>".utf8)
        }
        try bench.files.scratch.write(part(1, suffix), bytes)

        let failures = try bench.run().filter { $0.outcome == .failed }
        #expect(
            !failures.isEmpty
                && failures.allSatisfy {
                    $0.path.contains(part(1, suffix)) && $0.reason?.contains("the archive is") == true
                })
        let names = try bench.assets().map(\.filename)
        // A tgz has one checksum for all its files, so a changed byte may be in any of them.
        let keepsFirst = damage == "cut" || (damage == "flipped" && suffix == "zip")
        #expect(names.sorted() == (keepsFirst ? ["a.jpg", "c.jpg"] : ["c.jpg"]))
    }

    @Test(arguments: [false, true]) func xmpFilesAreApplied(isPacked: Bool) throws {
        for name in ["a.jpg", "b.jpg"] { try bench.files.jpeg("\(year)/\(name)") }
        try bench.googleJSON("\(year)/a.jpg.json")
        for name in ["a.xmp", "a.jpg.xmp", "B.XMP", "none.xmp"] {
            let text = """
                <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
                <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
                exif:DateTimeOriginal="2001-09-09T01:46:40+00:00"><dc:title><rdf:Alt><rdf:li>\(name)</rdf:li></rdf:Alt>
                </dc:title></rdf:Description></rdf:RDF></x:xmpmeta>
                """
            try bench.files.scratch.write("\(year)/\(name)", text.utf8)
        }
        if isPacked { try bench.pack(part(1), bench.tree("Takeout").keys.sorted().map { "Takeout/\($0)" }) }
        for isDryRun in [true, false, false] {
            let entries = try bench.run([""], .init(isDryRun: isDryRun))
            #expect(entries.count == 7 && entries.count { $0.outcome == .sidecar } == 4)
        }
        #expect(try bench.assets().map(\.title) == ["a.jpg.xmp", "B.XMP"])
        #expect(try bench.assets().map(\.timestamp) == [1_560_000_000, 1_000_000_000])
    }

    @Test func aLaterTakeoutUndoesGooglesDeletionButNotAPersons() throws {
        try bench.files.jpeg("\(year)/a.jpg")
        for isTrashed in [true, true, false] {
            try bench.googleJSON("\(year)/a.jpg.json", ["trashed": isTrashed])
            try bench.run()
            #expect(try bench.assets().map { $0.trashedAt != nil } == [isTrashed])
        }
        let id = try bench.assets()[0].id
        try bench.engine.write { try $0.updateAsset(id) { $0.trashedAt = Date() } }
        try bench.run()
        #expect(try bench.assets().map { $0.trashedAt != nil } == [true])
    }

    @Test func aWatchWaitsForAFileThatIsBeingUnpacked() async throws {
        let whole = Array(try Data(contentsOf: bench.files.jpeg("whole.jpg")))
        try bench.googleJSON("\(year)/a.jpg.json")
        try bench.files.scratch.write("loose/notes.txt", [])
        let importer = PhotoImporter(library: bench.library)
        let folders = ["Takeout", "loose"].map(bench.files.url)
        let counts = Locked<[Int]>([])
        let hasEnded = Locked(false)
        Thread.detachNewThread {
            try? importer.watch(
                folders, report: { _ in }, summaries: { new in counts.withLock { $0.append(new.newAssets) } })
            hasEnded.withLock { $0 = true }
        }
        defer { importer.cancel() }
        try await eventually { !counts.current.isEmpty }
        do {
            let slow = try FileSystem().create(bench.files.scratch.path / "\(year)/a.jpg")
            try slow.write(Array(whole.dropLast(100)), at: 0)
            // The round that takes this file has also seen the unfinished one.
            try bench.files.jpeg("b.jpg")
            try bench.move("b.jpg", to: "loose/b.jpg")
            try await eventually { counts.current.contains { $0 > 0 } }
            try slow.write(whole, at: 0)
        }
        try await eventually { counts.current.reduce(0, +) >= 2 }
        importer.cancel()
        try await eventually { hasEnded.current }
        #expect(try bench.assets().count == 2 && bench.bytes(of: bench.asset(named: "a.jpg")) == whole)
    }

    @Test func namesInAnArchiveAreNeverPaths() throws {
        try bench.files.jpeg("up.jpg")
        try bench.files.jpeg("private.jpg")
        try bench.files.scratch.write("in/deep/keep", [])
        try FileManager.default.createSymbolicLink(
            at: bench.files.url("in/deep/link.jpg"), withDestinationURL: bench.files.url("private.jpg"))
        try bench.pack("in/takeout.zip", ["../../up.jpg", "link.jpg"], in: "in/deep")
        let before = try bench.tree("")
        let entries = try bench.run(["in/takeout.zip"])
        #expect(try bench.layout() == ["photo up.jpg"])
        #expect(entries["link.jpg"]?.outcome == .skipped)
        #expect(try bench.tree("") == before)
    }

    @Test(arguments: [false, true]) func anInterruptedImportGoesOn(isPacked: Bool) throws {
        // More than a run can have read ahead when its first batch is reported.
        let numbers = 100..<700
        try bench.files.jpeg("seed.jpg")
        let seed = try bench.files.bytes("seed.jpg")
        for number in numbers {
            try bench.files.scratch.write(
                "\(album)/\(number).jpg", CameraFiles.jpeg(seed, adding: 0xFE, Array("\(number)".utf8)))
            try bench.googleJSON("\(album)/\(number).jpg.json", taken: 1_560_000_000 - number)
        }
        try bench.googleAlbum(album, title: "Été")
        if isPacked { try bench.pack(part(1), bench.tree("Takeout").keys.sorted().map { "Takeout/\($0)" }) }
        let source = [isPacked ? part(1) : "Takeout"]
        let first = try bench.runAndStop(source)
        #expect(first.wasCancelled && (1..<numbers.count).contains(first.newAssets))
        #expect(try bench.assets().count == first.newAssets)
        #expect(try bench.run(source).count { $0.outcome == .imported } == numbers.count - first.newAssets)
        #expect(try bench.albumLines() == ["Été: " + numbers.reversed().map { "\($0).jpg" }.joined(separator: " ")])
    }
}
