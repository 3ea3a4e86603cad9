import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct FolderExportTests {
    let bench: ImportBench

    init() throws { bench = try ImportBench() }

    private func names(in folder: String = "out") throws -> [String] {
        try bench.tree(folder).keys.filter { $0 != ".photokit-export" }.sorted()
    }

    private func changes(_ entries: [ExportEntry]) -> [String] {
        entries.filter { $0.outcome != .unchanged }.map {
            "\($0.outcome) \($0.path.components(separatedBy: "/out/")[1])"
        }.sorted()
    }

    private func change(_ name: String, _ body: (inout AssetRecord) -> Void) throws {
        let id = try bench.asset(named: name).id
        try bench.engine.write { try $0.updateAsset(id, body) }
    }

    private func importAgain(_ folder: String = "out") throws -> (bench: ImportBench, entries: [ImportEntry]) {
        let other = try ImportBench()
        var entries: [ImportEntry] = []
        try PhotoImporter(library: other.library).run([bench.files.url(folder)]) { entries.append($0) }
        return (other, entries)
    }

    /// All that a library holds, without what counts its own changes.
    private func contents(of bench: ImportBench) throws -> [String] {
        let local = ["id", "since", "contentVersion", "trashedAt"]
        let assets = try bench.assets().map { asset in
            let fields = Mirror(reflecting: asset).children.filter { !local.contains($0.label ?? "") }
            let files = try bench.resources(of: asset).map {
                "\($0.role) \($0.filename) \($0.contentType) \($0.size) \($0.duration) \($0.blob?.hash.description ?? "none")"
            }
            let exact = "\(asset.trashedAt != nil) \(asset.captureDate?.instant.timeIntervalSinceReferenceDate ?? 0)"
            return (fields.map { "\($0.label ?? ""): \($0.value)" } + files + [exact]).joined(separator: ", ")
        }
        let collections = try bench.engine.read { reader in
            try (reader.collections(of: .album) + reader.collections(of: .folder)).map {
                "\($0.uuid) \($0.subtype) \(try $0.cover.flatMap { try reader.asset($0)?.uuid } ?? "")"
            }
        }
        return try assets + collections.sorted()
            + [.albumRegular, .albumCloudShared, .albumSyncedFaces].flatMap { try bench.albumLines($0) }
    }

    @Test(arguments: [("{name}", false), ("{album}/{year}/{title}", true), ("same", true)])
    func anExportImportsAsTheSameLibrary(template: String, sidecars: Bool) throws {
        try AppleBundle(bench.files).fill()
        try bench.files.jpeg("loose/plain.jpg")
        try bench.files.jpeg("loose/PLAIN_edited.png.jpg")
        try bench.files.encode("loose/sound.m4a", from: "sine=d=1")
        try bench.run()
        try change("burst5.jpg") {
            $0.rating = 4
            $0.title = "../..\u{1}/x"
            $0.keywords = ["a|b", "\"&"]
        }
        let entries = try bench.export(to: "out", .init(nameTemplate: template, writesSidecars: sidecars))
        #expect(Set(entries.map(\.outcome)) == [.written, .missing])
        #expect(try entries.count { $0.outcome == .written } == names().count)

        let (other, report) = try importAgain()
        #expect(try contents(of: other) == contents(of: bench))
        #expect(try report.count == bench.tree("out").count + 1 && !report.contains { $0.outcome == .failed })
        #expect(try bench.run(["out"]).allSatisfy { $0.outcome != .imported })
        #expect(try contents(of: other) == contents(of: bench))
    }

    @Test func versionsAndPairs() throws {
        let bundle = AppleBundle(bench.files)
        try bundle.fill()
        try bench.run()
        let expected: [(PhotoExporter.Version, [String], String)] = [
            (.all, ["live.AAE", "live.jpg", "live.mov", "live_O.AAE", "live_edited.jpeg", "live_edited.mov"], "32x48"),
            (.original, ["live.jpg", "live.mov"], "64x48"),
            (.current, ["live_edited.jpeg", "live_edited.mov"], "32x48"),
        ]
        for (version, files, size) in expected {
            try bench.export(to: "\(version)", .init(version: version), where: "filename == 'live.jpg'")
            #expect(try names(in: "\(version)") == files)
            let other = try importAgain("\(version)").bench
            #expect(try other.assets().map { "\($0.size) \($0.subtypes.contains(.live))" } == ["\(size) true"])
            #expect(try other.albumLines().count == 2)
        }
        #expect(try bench.files.bytes("original/live.mov") == bench.files.bytes(bundle.original(3, "_3.mov")))
        #expect(
            try bench.files.bytes("current/live_edited.jpeg") == bench.files.bytes(bundle.render(3, "_1_201_a.jpeg")))
        // Narrower options take nothing away.
        try bench.export(to: "all", .init(version: .original), where: "filename == 'live.jpg'")
        #expect(try names(in: "all") == expected[0].1)
    }

    @Test func aSecondRunWritesOnlyWhatChanged() throws {
        for name in ["a.jpg", "b.jpg", "b_edited.jpg", "c.jpg"] {
            try bench.files.jpeg("in/\(name)", taken: "2019:06:08 10:00:00")
        }
        try bench.run(["in"])
        let options = PhotoExporter.Options(nameTemplate: "{year}/{name}", writesSidecars: true)
        #expect(try bench.export(to: "out", options).count == 7)
        func stamps() throws -> String {
            try Tool.run("find", [bench.files.url("out").path, "-type", "f", "-printf", "%P %i %C@\n"]).text
        }
        let before = try stamps()
        #expect(try changes(bench.export(to: "out", options)) == [])
        #expect(try stamps() == before)

        try change("a.jpg") { $0.captureDate?.instant += 366 * 86400 }
        let edited = try bench.asset(named: "b.jpg").id
        try bench.engine.write { try $0.revertAsset(edited, originals: bench.engine.renditions().resourceFiles) }
        try FileManager.default.removeItem(at: bench.files.url("out/2019/c.jpg"))
        #expect(
            try changes(bench.export(to: "out", options)) == [
                "moved 2020/a.jpg", "removed 2019/a.xmp", "removed 2019/b_edited.jpg", "written 2019/c.jpg",
                "written 2020/a.xmp",
            ])
        try change("c.jpg") { $0.caption = "new" }
        #expect(try changes(bench.export(to: "out", options)) == ["written 2019/c.xmp"])
        #expect(try names() == ["2019/b.jpg", "2019/b.xmp", "2019/c.jpg", "2019/c.xmp", "2020/a.jpg", "2020/a.xmp"])
    }

    @Test func nothingOfAPersonsIsOverwritten() throws {
        for name in ["1/a.jpg", "2/b.jpg", "3/B.jpg"] { try bench.files.jpeg("in/\(name)") }
        try bench.run(["in"])
        try bench.files.scratch.write("out/a.jpg", "theirs".utf8)
        try bench.export()
        #expect(try names() == ["B (1).jpg", "a (1).jpg", "a.jpg", "b.jpg"])
        try bench.files.scratch.write("out/b.jpg", "retouched".utf8)
        #expect(try changes(bench.export()) == ["written b.jpg"])
        let tree = try bench.tree("out")
        #expect(tree["a.jpg"] == Array("theirs".utf8) && tree["b (changed).jpg"] == Array("retouched".utf8))
        #expect(try tree["b.jpg"] == bench.files.bytes("in/2/b.jpg"))
        // As after a run that was killed before it recorded anything.
        try FileManager.default.removeItem(at: bench.files.url("out/.photokit-export"))
        #expect(try changes(bench.export()) == [])
    }

    @Test func aPersonsFileWithTheRightBytesIsNeverMovedOrRemoved() throws {
        for name in ["a.jpg", "b.jpg", "b_edited.jpg"] {
            try bench.files.jpeg("out/\(name)", taken: "2019:06:08 10:00:00")
        }
        try bench.run(["out"])
        let own = try bench.tree("out")
        for _ in 0..<2 { #expect(try changes(bench.export()) == []) }
        let edited = try bench.asset(named: "b.jpg").id
        try bench.engine.write { try $0.revertAsset(edited, originals: bench.engine.renditions().resourceFiles) }
        let entries = try bench.export(to: "out", .init(nameTemplate: "{year}/{name}"))
        #expect(changes(entries) == ["written 2019/a.jpg", "written 2019/b.jpg"])
        #expect(try bench.tree("out").filter { own[$0.key] != nil } == own)
    }

    @Test func otherProgramsReadTheSidecarAndTheirChangesComeBack() throws {
        try bench.files.jpeg("in/a.jpg", taken: "2019:06:08 10:00:00")
        try bench.run(["in"])
        try change("a.jpg") {
            $0.title = "<T> & \"t\""
            $0.caption = "Cão\u{1}😀"
            $0.keywords = ["x", "y z"]
            $0.rating = 3
            $0.location = Coordinate(latitude: -33.5, longitude: -70.25, altitude: -12)
        }
        try bench.export(to: "out", .init(writesSidecars: true))
        let tags = [
            "Title", "Description", "Subject", "Rating", "DateTimeOriginal", "GPSLatitude", "GPSLongitude",
            "Composite:GPSAltitude",
        ]
        let read = try Tool.run("exiftool", ["-n", "-T"] + tags.map { "-\($0)" } + [bench.files.url("out/a.xmp").path])
            .text
        #expect(read == "<T> & \"t\"\tCão 😀\tx, y z\t3\t2019:06:08 10:00:00.000-04:00\t-33.5\t-70.25\t-12\n")
        try bench.files.tag("out/a.xmp", ["-Rating=5"])
        try bench.files.jpeg("out/added.jpg")
        #expect(try importAgain().bench.assets().map { "\($0.filename) \($0.rating)" } == ["added.jpg 0", "a.jpg 5"])
    }

    @Test func namesCannotLeadOutOfTheFolder() throws {
        try bench.files.jpeg("in/a.jpg")
        try bench.files.jpeg("in/b.jpg")
        try bench.run(["in"])
        for template in ["../{name}", "/tmp/{name}", "{nmae}", "{name", ""] {
            #expect(throws: PHPhotosError.self) { try bench.export(to: "out", .init(nameTemplate: template)) }
        }
        #expect(throws: PHPhotosError.self) {
            try PhotoExporter(library: bench.library).run(PHFetchResult(), to: (bench.engine.layout.root / "x").url)
        }
        try change("a.jpg") { $0.title = ".." }
        try change("b.jpg") { $0.title = String(repeating: "é", count: 300) }
        try bench.export(to: "out", .init(nameTemplate: "{title}/{title}"))
        let long = String(repeating: "é", count: 100)
        #expect(try names() == ["_/_.jpg", "\(long)/\(long).jpg"])

        // A manifest is only a file, and may say anything.
        let manifest = String(decoding: try bench.files.bytes("out/.photokit-export"), as: UTF8.self)
        try bench.files.scratch.write("out/.photokit-export", manifest.replacing("_/_.jpg", with: "../in/a.jpg").utf8)
        let (other, entries) = try importAgain()
        #expect(try other.assets().map(\.filename) == ["_.jpg", "b.jpg"])
        #expect(entries[".photokit-export"]?.isDamaged == true)
        try bench.export()
        #expect(try names(in: "in") == ["a.jpg", "b.jpg"])
    }

    @Test func aDamagedOriginalIsNotPassedOff() throws {
        for name in ["a.jpg", "b.jpg"] { try bench.files.jpeg("in/\(name)") }
        try bench.run(["in"], .init(isInPlace: true))
        try bench.files.scratch.write("in/a.jpg", bench.files.bytes("in/a.jpg").reversed())
        #expect(try changes(bench.export()) == ["failed a.jpg", "written b.jpg"])
        #expect(try names() == ["b.jpg"])
    }

    @Test func aPresetConvertsVideosOnce() throws {
        try bench.files.encode("in/a.mov", from: "testsrc=s=448x336:d=1", ["-pix_fmt", "yuv420p"])
        try bench.files.jpeg("in/b.jpg")
        try bench.run(["in"])
        let options = PhotoExporter.Options(videoPreset: AVAssetExportPresetLowQuality)
        #expect(try changes(bench.export(to: "out", options)) == ["written a.mp4", "written b.jpg"])
        #expect(try changes(bench.export(to: "out", options)) == [])
        #expect(try importAgain().bench.asset(named: "a.mp4").size == PixelSize(width: 224, height: 168))
    }
}
