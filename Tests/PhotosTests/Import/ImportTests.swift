import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct ImportTests {
    @Test func manyFilesArriveInWalkOrderWithThumbnailsAndExactTotals() throws {
        let bench = try ImportBench()
        let names = (0..<150).map { String(format: "%d/%03d.jpg", $0 / 40, $0) }
        let bytes = try names.map { try Data(contentsOf: bench.files.jpeg($0)).count }.reduce(0, +)
        var entries = [ImportEntry]()
        var last = ImportProgress?.none
        let summary = try PhotoImporter(library: bench.library).run(
            [bench.files.url("")], progress: { last = $0 },
            report: { entry in
                entries.append(entry)
                let uuid = String(entry.assetIdentifier?.prefix(36) ?? "")
                #expect((try? bench.engine.read { try $0.asset(uuid: uuid) }) != nil, "a report follows its commit")
            })

        #expect(entries.map(\.path) == names.map { bench.files.url($0).path })
        #expect(try bench.assets().map(\.filename) == names.map { String($0.dropFirst(2)) })
        #expect(try bench.assets().allSatisfy(bench.hasThumbnail))
        #expect((summary.count(of: .imported), summary.newAssets, summary.importedBytes) == (150, 150, bytes))
        #expect(
            [last?.completedFiles, last?.totalFiles, last?.totalBytes] == [150, 150, bytes] && last?.isCounting == false
        )
    }

    @Test func duplicatesAreToldByBytesAndJoinTheAlbum() throws {
        let bench = try ImportBench()
        try bench.files.jpeg("a.jpg")
        try bench.files.scratch.write("b.png", bench.files.bytes("a.jpg"))
        let first = try bench.run()
        #expect(
            first.map(\.outcome) == [.imported, .duplicate] && first[0].assetIdentifier == first[1].assetIdentifier)

        let (id, album) = try bench.makeAlbum()
        #expect(try bench.run([""], .init(album: album)).map(\.outcome) == [.duplicate, .duplicate])
        #expect(try bench.engine.read { try $0.members(of: id) } == bench.assets().map(\.id))

        try bench.engine.write { try $0.updateAsset(1) { $0.trashedAt = Date() } }
        #expect(try bench.run().allSatisfy { $0.reason?.contains("Recently Deleted") == true })
        try bench.engine.write { try $0.purgeAsset(1) }
        #expect(try bench.run().map(\.outcome) == [.skipped, .skipped])
    }

    @Test func anUnchangedFileIsNotOpenedAgainAndAChangedOneIs() throws {
        let opens = Locked(0)
        let bench = try ImportBench { operation, path in
            if operation == .open, path.name == "a.jpg" { opens.withLock { $0 += 1 } }
            return nil
        }
        try bench.files.jpeg("a.jpg")
        try bench.run()
        #expect(try bench.run().map(\.outcome) == [.duplicate] && opens.current == 1)
        try bench.files.jpeg("a.jpg", taken: "2020:01:01 10:00:00")
        #expect(try bench.run().map(\.outcome) == [.imported])
    }

    @Test func aLostOriginalIsRestored() throws {
        let bench = try ImportBench()
        try bench.files.jpeg("a.jpg")
        try bench.run()
        func blob() throws -> BlobRecord { try #require(bench.resources(of: bench.assets()[0]).first?.blob) }
        try FileSystem().remove(#require(blob().location.flatMap(bench.engine.layout.path)))
        #expect(try bench.run().first?.reason?.contains("restores") == true)
        #expect(try bench.assets().count == 1 && bench.engine.holds(blob()))
    }

    @Test func aDryRunGivesTheSameOutcomesAndWritesNothing() throws {
        let bench = try ImportBench()
        try bench.files.jpeg("a.jpg")
        try bench.files.scratch.write("b.jpg", bench.files.bytes("a.jpg"))
        try bench.files.scratch.write("c.jpg", [])
        let dry = try bench.run([""], .init(isDryRun: true))
        #expect(try bench.assets().isEmpty && dry.allSatisfy { $0.assetIdentifier == nil })
        #expect(![bench.engine.layout.originals, bench.engine.layout.staging].contains(where: FileSystem().exists))
        #expect(
            try dry.map(\.outcome) == [.imported, .duplicate, .failed]
                && bench.run().map(\.outcome) == dry.map(\.outcome))
    }

    @Test func aCancelledImportKeepsWhatItReportedAndCanBeFinished() async throws {
        let running = Locked<PhotoImporter?>(nil)
        let bench = try ImportBench { operation, path in
            if operation == .open, path.name == "30.jpg" { running.current?.cancel() }
            return nil
        }
        for number in 10..<50 { try bench.files.jpeg("\(number).jpg") }
        let importer = PhotoImporter(library: bench.library)
        running.withLock { $0 = importer }
        let summary = try await importer.result(importing: [bench.files.url("")])
        running.withLock { $0 = nil }

        let kept = summary.count(of: .imported)
        #expect(
            try summary.wasCancelled && kept <= 20 && bench.assets().count == kept && summary.count(of: .failed) == 0)
        #expect(try Tool.run("find", [bench.engine.layout.staging.description, "-type", "f"]).text.isEmpty)
        #expect(try bench.run().count { $0.outcome == .imported } == 40 - kept)
    }

    @Test func importsAtOnceMakeOneAssetOfEachFile() throws {
        let bench = try ImportBench()
        for number in 0..<20 { try bench.files.jpeg("\(number).jpg") }
        let imported = Locked(0)
        DispatchQueue.concurrentPerform(iterations: 3) { _ in
            let summary = try? PhotoImporter(library: PHPhotoLibrary(url: bench.library.url)).run([bench.files.url("")])
            { _ in }
            #expect(summary?.count(of: .failed) == 0)
            imported.withLock { $0 += summary?.count(of: .imported) ?? 0 }
        }
        #expect(try imported.current == 20 && bench.assets().count == 20)
        #expect(
            try Tool.run("find", [bench.engine.layout.originals.description, "-type", "f"]).text.split(separator: "\n")
                .count == 20)
    }

    @Test func aFullDiskFailsTheBatchAndNamesTheCause() throws {
        let bench = try ImportBench { operation, path in operation == .sync && path.name == "1" ? ENOSPC : nil }
        try bench.files.jpeg("a.jpg")
        var entries: [ImportEntry] = []
        let error = #expect(throws: PHPhotosError.self) {
            try PhotoImporter(library: bench.library).run([bench.files.url("")]) { entries.append($0) }
        }
        #expect(try error?.code == .notEnoughSpace && entries.map(\.outcome) == [.failed] && bench.assets().isEmpty)
        #expect(try bench.run().map(\.outcome) == [.imported])
    }

    @Test func datesFollowTheFileAndNeverTheProcess() throws {
        let bench = try ImportBench()
        try bench.files.picture("a.jpg", ["-DateTimeOriginal=2026:07:16 10:00:00", "-OffsetTimeOriginal=-04:00"])
        try bench.files.picture(
            "b.png", ["-XMP-exif:UserComment=Screenshot", "-XMP-photoshop:DateCreated=2026:07:16 10:05:00"])
        try bench.files.picture(
            "c.jpg", ["-DateTimeOriginal=2014:07:01 15:00:00", "-GPSLatitude=52.5", "-GPSLongitude=13.4"])
        for name in ["d.mov", "e.mov", "f.mov"] { try bench.files.movie(name) }
        try bench.files.tag(
            "d.mov", ["-QuickTime:CreateDate=2025:03:29 12:14:32", "-XMP-exif:DateTimeOriginal=2025:03:29 20:14:32"])
        try bench.files.tag("e.mov", ["-QuickTime:CreateDate=2019:05:01 10:00:00"])
        try Tool.run("touch", ["-d", "2020-03-04T12:00:00Z", bench.files.url("f.mov").path])
        try bench.run()

        let dates = try bench.assets().compactMap(\.captureDate).map {
            "\($0.clock.description.prefix(16)) \($0.offset / 3600) \($0.source) \($0.offsetSource)"
        }
        #expect(
            dates == [
                "2026-07-16T10:00 -4 exif stated", "2026-07-16T10:05 -4 xmp library", "2014-07-01T15:00 2 exif place",
                "2025-03-29T20:14 8 xmp utcGap", "2019-05-01T06:00 -4 container library",
                "2020-03-04T07:00 -5 fileTime library",
            ])
        #expect(try bench.assets()[1].subtypes == .screenshot)
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/13319"))
    func undatedPicturesOfOneInstantPageWithoutGapsAndCanBeListed() throws {
        let bench = try ImportBench()
        try bench.files.jpeg("dated.jpg", taken: "2020:01:01 10:00:00")
        try bench.files.jpeg("undated.jpg")
        try bench.run()
        var copy = try bench.assets()[1]
        try bench.engine.write { transaction in
            for _ in 1..<3000 {
                copy.uuid = UUID().uuidString
                try transaction.insert(copy)
            }
        }
        let options = PHFetchOptions()
        options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)]
        bench.library.isStrict = false
        bench.library.use {
            // Each page comes from a fetch of its own, as a server's would.
            let paged = stride(from: 0, to: 3000, by: 200).flatMap {
                PHAsset.fetchAssets(with: options).objects(at: IndexSet($0..<$0 + 200)).map(\.localIdentifier)
            }
            #expect(Set(paged).count == 3000)
            options.predicate = NSPredicate(format: "dateSource == 'fileTime'")
            let undated = PHAsset.fetchAssets(with: options)
            #expect(undated.objects(at: IndexSet(0..<undated.count)).map(\.localIdentifier) == paged)
        }
    }

    @Test func theDecoderFillsInWhatAContainerDoesNotSay() throws {
        let bench = try ImportBench()
        for name in ["a.avi", "b.webm"] { try bench.files.movie(name) }
        try bench.files.encode("c.wav", from: "sine=d=1")
        #expect(try bench.run().allSatisfy { $0.outcome == .imported && $0.reason == nil })
        #expect(
            try bench.assets().map { "\($0.mediaType) \($0.size) \($0.duration.rounded())" } == [
                "video 64x48 1.0", "video 64x48 1.0", "audio 0x0 1.0",
            ])
    }
}
