import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct ImportBadInputTests {
    @Test(.bug("https://github.com/immich-app/immich/issues/11996"))
    func nothingStopsAnImportAndEverythingHasAReason() throws {
        let bench = try ImportBench { operation, path in
            operation == .open && path.name.hasPrefix("locked") ? EACCES : nil
        }
        let files = bench.files
        let root = bench.files.scratch.path
        for name in [
            "good.jpg", "locked.jpg", "._good.jpg", "@eaDir/good.jpg/thumb.jpg", "Old.photoslibrary/originals/a.jpg",
        ] { try files.jpeg(name) }
        for name in ["notes.txt", "text.jpg", ".DS_Store", "good.xmp", "good.AAE"] {
            try files.scratch.write(name, "words".utf8)
        }
        try files.scratch.write("empty.jpg", [])
        try files.scratch.write("stub.jpg", [0xFF, 0xD8, 0xFF, 0xE0])
        try files.scratch.write("unfinished.mov", Data(contentsOf: files.movie("unfinished.mov")).prefix(900))
        _ = try Library(root: root / "other")
        let links = [
            "loop": ".", "self": "self", "dangling.jpg": "nowhere", "catalog": bench.engine.layout.catalog.description,
        ]
        for (name, target) in links { #expect(symlink(target, files.url(name).path) == 0) }
        #expect(mkfifo(files.url("pipe.jpg").path, 0o600) == 0)

        let expected: [String: (ImportEntry.Outcome, String)] = [
            "locked.jpg": (.failed, "Permission denied"), "._good.jpg": (.skipped, "Finder"),
            "thumb.jpg": (.skipped, "@eaDir"),
            "Old.photoslibrary": (.failed, "Apple"), "notes.txt": (.skipped, "not a picture"),
            "text.jpg": (.failed, "no known format"),
            ".DS_Store": (.skipped, "file manager"), "good.xmp": (.skipped, "sidecar"),
            "good.AAE": (.sidecar, "damaged"),
            "empty.jpg": (.failed, "empty"), "stub.jpg": (.failed, "cut short"),
            "unfinished.mov": (.failed, "no index"),
            "other": (.skipped, "OpenPhotoKit library"), "loop": (.skipped, "walked already"),
            "self": (.skipped, "back to itself"),
            "dangling.jpg": (.failed, "does not exist"), "catalog": (.skipped, "library itself"),
            "pipe.jpg": (.skipped, "pipe"),
            "missing": (.failed, "No such file"),
        ]
        let report = try bench.run(["", "missing"])
        for (name, (outcome, words)) in expected {
            #expect(
                report[name]?.outcome == outcome && report[name]?.reason?.contains(words) == true,
                "\(name): \(report[name] as Any)")
        }
        #expect(
            try report.count == expected.count + 1 && bench.layout() == ["photo good.jpg + adjustmentData good.AAE"])
    }

    @Test func linksAreFollowed() throws {
        let bench = try ImportBench()
        for name in ["elsewhere/a.jpg", "b.jpg", "in/c.jpg"] { try bench.files.jpeg(name) }
        #expect(
            symlink("../elsewhere", bench.files.url("in/a").path) == 0
                && symlink("../b.jpg", bench.files.url("in/b.jpg").path) == 0)
        try bench.run(["in"])
        #expect(try bench.assets().map(\.filename) == ["a.jpg", "b.jpg", "c.jpg"])
    }

    @Test func aNameThatIsNotUTF8IsRepaired() throws {
        let bench = try ImportBench()
        let latin1 = bench.files.scratch.path / FilePath(bytes: "caf".utf8 + [0xE9] + ".jpg".utf8)
        try FileSystem().rename(FilePath(bench.files.jpeg("a.jpg")), to: latin1)
        #expect(try bench.run().first?.reason?.contains("not UTF-8") == true)
        #expect(try bench.layout() == ["photo café.jpg"])
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/11996"))
    func aFileWithBadPixelsIsKeptFlaggedAndNotTriedAgain() throws {
        let bench = try ImportBench()
        let jpeg = try Data(contentsOf: bench.files.encode("short.jpg", from: "testsrc=s=320x240", ["-frames:v", "1"]))
        try bench.files.scratch.write("short.jpg", jpeg.prefix(jpeg.count * 6 / 10))
        var movie = try Data(contentsOf: bench.files.movie("zeroed.mov"))
        let samples = try #require(movie.range(of: Data("mdat".utf8)))
        let index = try #require(movie.range(of: Data("moov".utf8)))
        movie.resetBytes(in: samples.upperBound..<index.lowerBound - 4)
        try bench.files.scratch.write("zeroed.mov", movie)

        #expect(
            try bench.run().map { $0.outcome == .imported && $0.isDamaged && $0.reason?.contains("staging") == false }
                == [true, true])
        #expect(try bench.engine.read { try $0.damagedFileCount() } == 2)
        #expect(try bench.assets().map(bench.hasThumbnail) == [true, false], "the part of a JPEG that is there shows")
        let decodes = try bench.engine.renditions().decodeCount
        try bench.run()
        #expect(try bench.engine.renditions().decodeCount == decodes)
    }
}
