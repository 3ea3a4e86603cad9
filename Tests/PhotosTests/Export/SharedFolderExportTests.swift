import Foundation
import Photos
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

/// Exports that go into a folder which an earlier export has filled.
struct SharedFolderExportTests {
    let bench: ImportBench

    init() throws { bench = try ImportBench() }

    private func importExport() throws -> ImportBench {
        let other = try ImportBench()
        try PhotoImporter(library: other.library).run([bench.files.url("out")]) { #expect($0.outcome != .failed) }
        return other
    }

    private func importEditedPhoto() throws {
        for name in ["a.jpg", "a_edited.jpg"] { try bench.files.jpeg("in/\(name)", taken: "2019:06:08 10:00:00") }
        try bench.run(["in"])
    }

    @Test(arguments: [
        [PhotoExporter.Version.all, .current], [.all, .original], [.current, .original], [.original, .current],
        [.current, .all], [.all, .current, .original, .current],
    ])
    func versionsInOneFolderImportAsOneAsset(versions: [PhotoExporter.Version]) throws {
        try importEditedPhoto()
        for version in versions { try bench.export(to: "out", .init(version: version)) }
        let before = try bench.tree("out")
        #expect(try bench.export(to: "out", .init(version: versions.last ?? .all)).map(\.outcome).contains(.unchanged))
        #expect(try bench.tree("out") == before)

        let other = try importExport()
        #expect(try other.layout() == ["photo a.jpg + fullSizePhoto a_edited.jpg"])
        #expect(try other.assets().map(\.uuid) == bench.assets().map(\.uuid))
        #expect(try other.assets().map { $0.adjustment != nil } == [true])
    }

    @Test func aConvertedVideoBesideItsOriginalMakesNoSecondAsset() throws {
        try bench.files.movie("in/a.mov")
        try bench.run(["in"])
        try bench.export()
        for outcome in [ExportEntry.Outcome.written, .unchanged] {
            let entries = try bench.export(to: "out", .init(videoPreset: AVAssetExportPresetLowQuality))
            #expect(entries.map(\.outcome) == [outcome])
        }
        #expect(try bench.tree("out").keys.sorted() == [".photokit-export", "a.mov", "a.mp4"])
        #expect(try importExport().layout() == ["video a.mov"])
    }

    @Test func aPersonsCopyThatStaysBehindMakesNoSecondAsset() throws {
        try bench.files.jpeg("out/a.jpg", taken: "2019:06:08 10:00:00")
        try bench.run(["out"])
        try bench.export()
        try bench.export(to: "out", .init(nameTemplate: "{year}/{name}"))
        #expect(try importExport().layout() == ["photo a.jpg"])
    }

    @Test func aLibraryThatLacksAnOriginalLeavesTheExportedOneAlone() throws {
        let bundle = AppleBundle(bench.files)
        try bundle.asset(1, "a.jpg")
        try bundle.write()
        try bench.run([bundle.name])
        try bench.export()
        try bench.move(bundle.original(1), to: "original.jpg")

        let lacking = try ImportBench()
        try PhotoImporter(library: lacking.library).run([bench.files.url(bundle.name)]) { _ in }
        let assets = lacking.library.use { PHAsset.fetchAssets(with: nil) }
        let summary = try PhotoExporter(library: lacking.library, options: .init(nameTemplate: "{year}/{name}"))
            .run(assets, to: bench.files.url("out"))
        #expect(summary.count(of: .missing) == 1)
        #expect(try bench.files.bytes("out/a.jpg") == bench.files.bytes("original.jpg"))
    }
}
