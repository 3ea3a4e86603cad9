import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct ImportReportTests {
    let bench: ImportBench
    var files: CameraFiles { bench.files }

    init() throws { bench = try ImportBench() }

    @Test func everyGuessIsMarked() throws {
        try files.picture("a.jpg", ["-DateTimeOriginal=2020:01:01 10:00:00", "-OffsetTimeOriginal=+01:00"])
        try files.jpeg("b.jpg", taken: "2020:01:01 10:00:00")
        try files.movie("b.mov")
        try files.jpeg("c 2021-03-04.jpg")
        try files.jpeg("d.jpg")
        var guesses: [Set<ImportEntry.Guess>] = []
        let summary = try PhotoImporter(library: bench.library).run([files.url("")]) { guesses.append($0.guesses) }
        #expect(guesses == [[], [.timeZone], [.partner], [.date, .timeZone], [.date, .timeZone]])
        #expect(ImportEntry.Guess.allCases.map(summary.count(guessing:)) == [2, 3, 1, 0, 0])
    }

    @Test(arguments: [false, true]) func aDryRunForeseesPairsEditsSidecarsAndMoves(isInPlace: Bool) throws {
        try files.jpeg("old.jpg", identifier: "OLD")
        try files.jpeg("moving.jpg")
        try bench.run([""], .init(isInPlace: isInPlace))
        try bench.move("moving.jpg", to: "moved.jpg")
        try bench.editedShot()
        try bench.xmp("IMG_0001.xmp", "dc:title='Title'")
        try files.jpeg("a.jpg", taken: "2020:01:01 10:00:00")
        try files.raw("a.dng", taken: "2020:01:01 10:00:00")
        try files.movie("z.mov", keys: ["content.identifier": "OLD"])

        func run(isDryRun: Bool) throws -> (lines: [String], summary: ImportSummary) {
            var lines: [String] = []
            let options = PhotoImporter.Options(isDryRun: isDryRun, isInPlace: isInPlace, makesAlbumsFromFolders: true)
            let summary = try PhotoImporter(library: bench.library, options: options).run([files.url("")]) {
                lines.append("\($0.path) \($0.outcome) \($0.reason ?? "") \($0.guesses.map(\.rawValue).sorted())")
            }
            return (lines, summary)
        }
        let before = try bench.engine.read { try $0.latestSequence() }
        let dry = try run(isDryRun: true)
        #expect(try bench.engine.read { try $0.latestSequence() } == before && bench.albums().isEmpty)
        let real = try run(isDryRun: false)
        #expect(dry.lines == real.lines && dry.summary == real.summary && real.summary.newAssets == 2)
    }

    @Test func aDeletedPhotoComesBackWhenItIsAskedForAndNotOnARescan() throws {
        try files.jpeg("in/a.jpg")
        try files.scratch.write("card/b.jpg", files.bytes("in/a.jpg"))
        try bench.run(["in"])
        for (path, comesBack) in [("in", false), ("in/a.jpg", true), ("card", true), ("card", false)] {
            try bench.engine.write { try $0.updateAsset(1) { $0.trashedAt = Date() } }
            let entry = try #require(bench.run([path]).first)
            #expect(entry.outcome == (comesBack ? .imported : .duplicate) && !entry.isRoutine)
            #expect(try bench.engine.read { try $0.asset(1)?.trashedAt == nil && $0.asset(2) == nil } == comesBack)
        }
    }

    @Test func aRescanWithNothingNewListsEachFolderOnce() throws {
        let listed = Locked<[String]>([])
        let bench = try ImportBench { operation, path in
            if operation == .list, path.name.hasPrefix("trip") { listed.withLock { $0.append(path.name) } }
            return nil
        }
        try bench.files.jpeg("trips/trip 1/a.jpg")
        try bench.run(["trips"])
        listed.withLock { $0 = [] }
        #expect(try bench.run(["trips"]).map(\.outcome) == [.duplicate] && listed.current == ["trips", "trip 1"])
    }

    @Test func temporaryFilesAreAlwaysReadAndTheirSidecarsFindThemAfterwards() throws {
        var options = PhotoImporter.Options()
        options.areFilesTemporary = true
        let picture = try FileSystem().openOrCreate(FilePath(files.jpeg("a.jpg")))
        let end = try picture.status().size
        let time = timespec(tv_sec: 1_000_000_000, tv_nsec: 0)
        for last: UInt8 in [1, 2] {
            try picture.write([last], at: end)
            futimens(picture.descriptor, [time, time])
            #expect(try bench.run([""], options).map(\.outcome) == [.imported])
        }
        try bench.remove("a.jpg")
        try bench.xmp("a.xmp", "dc:title='Title'")
        #expect(try bench.run().map(\.outcome) == [.skipped] && bench.run([""], options).map(\.outcome) == [.sidecar])
        #expect(try bench.assets().map(\.title) == [nil, "Title"])
    }

    @Test func aWatchTakesFilesWhenTheyAreWholeAndReportsEachOnce() async throws {
        try files.jpeg("in/a.jpg")
        try files.scratch.write("in/empty.jpg", [])
        let whole = Array(try Data(contentsOf: files.jpeg("slow.jpg")))
        let importer = PhotoImporter(library: bench.library)
        let folder = files.url("in")
        let lines = Locked<[String]>([])
        let hasEnded = Locked(false)
        Thread.detachNewThread {
            try? importer.watch([folder]) { entry in
                lines.withLock { $0.append("\(FilePath(entry.path).name) \(entry.outcome)") }
            }
            hasEnded.withLock { $0 = true }
        }
        defer { importer.cancel() }
        try await eventually { lines.current.count == 2 }

        do {
            let slow = try FileSystem().create(files.scratch.path / "in/slow.jpg")
            try slow.write(Array(whole.prefix(whole.count / 2)), at: 0)
            // It is newer than the half, so by the time that it arrives the half is old enough too.
            try files.jpeg("b.jpg")
            try bench.move("b.jpg", to: "in/new/deep/b.jpg")
            try await eventually { lines.current.count >= 3 }
            try slow.write(whole, at: 0)
        }
        try await eventually { lines.current.count >= 4 }
        importer.cancel()
        try await eventually { hasEnded.current }
        #expect(
            lines.current.sorted() == ["a.jpg imported", "b.jpg imported", "empty.jpg failed", "slow.jpg imported"])
        #expect(try bench.bytes(of: bench.assets()[2]) == whole)
    }
}
