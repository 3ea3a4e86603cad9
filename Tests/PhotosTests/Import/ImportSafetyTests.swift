import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

@Suite struct ImportSafetyTests {
    let bench: ImportBench

    init() throws { bench = try ImportBench() }

    private func rot(_ name: String) throws {
        try bench.files.scratch.write(name, bench.files.bytes(name).dropLast(400))
    }

    /// The bytes of the files of the assets in use, or of those in Recently Deleted.
    private func contents(trashed: Bool = false) throws -> [[UInt8]] {
        let files = try bench.engine.renditions().resourceFiles
        return try bench.assets().filter { ($0.trashedAt != nil) == trashed }.flatMap(bench.resources).map {
            Array(try files.open($0, allowsNetwork: true).readAll())
        }
    }

    private func purgeAll() throws {
        for asset in try bench.assets() { try bench.engine.write { try $0.purgeAsset(asset.id) } }
    }

    // MARK: Sources that change

    @Test(arguments: [PhotoImporter.Options.synced, .inPlace])
    func aSourceThatRotsLeavesTheSoundCopyInUse(options: PhotoImporter.Options) throws {
        let remote = try Scratch()
        try bench.files.jpeg("a.jpg")
        let sound = try bench.files.bytes("a.jpg")
        try bench.run([""], options)
        if options.isInPlace {
            try bench.library.setRemote(remote.path.description)
            _ = try bench.engine.sync()
        }
        try rot("a.jpg")
        for _ in 0..<2 {
            let entry = try #require(bench.run([""], options)["a.jpg"])
            #expect(entry.outcome == .failed && entry.reason?.contains("keeps the sound copy") == true)
        }
        #expect(try contents() == [sound] && contents(trashed: true) == [])
    }

    @Test func aMovieThatRotsBesideItsStillIsNoticed() throws {
        try bench.files.jpeg("a.jpg", identifier: "pair")
        try bench.files.movie("a.mov", keys: ["content.identifier": "pair"])
        try bench.run([""], .synced)
        let sound = try contents()
        var bytes = try bench.files.bytes("a.mov")
        bytes.replaceSubrange(48..<900, with: repeatElement(0xFF, count: 852))
        try bench.files.scratch.write("a.mov", bytes)
        #expect(try bench.run([""], .synced)["a.mov"]?.outcome == .failed)
        #expect(try contents() == sound)
    }

    @Test func aVideoThatRotsAfterItsFirstFrameIsNoticed() throws {
        try bench.files.movie("a.mp4", seconds: 8, ["-g", "5"])
        try bench.run([""], .synced)
        let sound = try contents()
        var bytes = try bench.files.bytes("a.mp4")
        let middle = bytes.count / 2
        bytes.replaceSubrange(middle..<middle + 3000, with: repeatElement(0, count: 3000))
        try bench.files.scratch.write("a.mp4", bytes)
        #expect(try bench.run([""], .synced)["a.mp4"]?.outcome == .failed && contents() == sound)

        try bench.files.movie("a.mp4", seconds: 2)
        #expect(try bench.run([""], .synced)["a.mp4"]?.outcome == .imported)
    }

    @Test func aRenderThatRotsLeavesTheEdit() throws {
        for name in ["a.jpg", "a-edited.jpg"] { try bench.files.jpeg(name) }
        try bench.run()
        let sound = try contents()
        try rot("a-edited.jpg")
        #expect(try bench.run()["a-edited.jpg"]?.outcome == .failed)
        #expect(try contents() == sound && contents(trashed: true) == [])
    }

    @Test func aSyncedFileThatChangesLeavesItsOldBytesInRecentlyDeleted() throws {
        try bench.files.jpeg("a.jpg")
        let old = try bench.files.bytes("a.jpg")
        try bench.run([""], .synced)
        let identifier = try bench.assets()[0].uuid
        try bench.files.jpeg("a.jpg", model: "Retouched")
        try bench.run([""], .synced)
        #expect(try contents() == [bench.files.bytes("a.jpg")] && contents(trashed: true) == [old])
        #expect(try bench.assets()[0].uuid == identifier)
    }

    @Test func aRenderThatChangesLeavesTheOldOneInRecentlyDeletedAndCanChangeBack() throws {
        for name in ["a.jpg", "a-edited.jpg"] { try bench.files.jpeg(name) }
        let original = try bench.files.bytes("a.jpg")
        let old = try bench.files.bytes("a-edited.jpg")
        try bench.run()
        try bench.files.jpeg("a-edited.jpg", model: "Second version")
        let new = try bench.files.bytes("a-edited.jpg")
        #expect(try bench.run()["a-edited.jpg"]?.reason?.contains("earlier version is in Recently Deleted") == true)
        #expect(try contents() == [original, new] && contents(trashed: true) == [original, old])

        try bench.files.scratch.write("a-edited.jpg", old)
        try bench.run()
        #expect(try contents() == [original, old] && contents(trashed: true).contains(new))
    }

    // MARK: Purged files

    @Test(arguments: [PhotoImporter.Options(), .inPlace])
    func aPurgedShotStaysOutUnderAnyName(options: PhotoImporter.Options) throws {
        try bench.editedShot(in: "phone/")
        try bench.xmp("phone/IMG_0001.xmp", #"xmp:Rating="3""#)
        try bench.run([""], options)
        let hash = try #require(bench.resources(of: bench.assets()[0])[0].blob?.hash)
        try purgeAll()
        try bench.files.scratch.write("backup/renamed.jpg", bench.files.bytes("phone/IMG_0001.JPG"))

        let summary = try bench.summary([""], options)
        #expect(summary.purgedFiles == 5 && summary.count(of: .skipped) == 5)
        #expect(try bench.assets().isEmpty)
        #expect(try bench.engine.renditions().thumbnails.record(of: hash) == nil)
    }

    @Test func aPurgedFileComesBackWhenItIsNamedOrAskedFor() throws {
        for name in ["a.jpg", "b.jpg"] { try bench.files.jpeg(name) }
        try bench.run()
        try purgeAll()
        try bench.run(["a.jpg"])
        #expect(try bench.run().map(\.outcome) == [.duplicate, .skipped])
        var options = PhotoImporter.Options()
        options.includesPurgedFiles = true
        #expect(try bench.run([""], options).map(\.outcome) == [.duplicate, .imported])
        #expect(try bench.run().map(\.outcome) == [.duplicate, .duplicate])
    }

    @Test func anotherPhotoUnderAPurgedOnesNameComesIn() throws {
        try bench.files.jpeg("a.jpg")
        try bench.run()
        try purgeAll()
        try bench.files.jpeg("a.jpg", model: "Another camera")
        #expect(try bench.run().map(\.outcome) == [.imported])
    }

    @Test func aSyncedFileReturnsWithItsFolder() throws {
        try bench.files.jpeg("a.jpg")
        try bench.run([""], .synced)
        try purgeAll()
        #expect(try bench.run([""], .synced).map(\.outcome) == [.imported])
    }
}
