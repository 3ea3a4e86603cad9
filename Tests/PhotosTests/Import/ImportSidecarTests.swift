import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct ImportSidecarTests {
    let bench: ImportBench
    var files: CameraFiles { bench.files }

    init() throws { bench = try ImportBench() }

    private static func keywords(_ words: String...) -> String {
        "<dc:subject><rdf:Bag>\(words.map { "<rdf:li>\($0)</rdf:li>" }.joined())</rdf:Bag></dc:subject>"
    }

    @Test func aSidecarBeatsTheFileFieldByField() throws {
        try files.picture("a.jpg", ["-XMP:Title=Own", "-XMP:Description=Own", "-DateTimeOriginal=2020:01:01 10:00:00"])
        try bench.xmp("a.jpg.xmp", "dc:title='Whole name'")
        try bench.xmp(
            "A.XMP",
            "dc:title='Stem' xmp:Rating='4' exif:DateTimeOriginal='1999-07-01T12:00:00' "
                + "exif:GPSLatitude='52,30.0N' exif:GPSLongitude='13,24.0E'", Self.keywords("cat"))
        let report = try bench.run()
        let asset = try bench.assets()[0]
        #expect(report.map(\.outcome) == [.imported, .sidecar, .sidecar] && report[0].guesses.isEmpty)
        #expect(asset.title == "Whole name" && asset.caption == "Own" && asset.rating == 4 && asset.keywords == ["cat"])
        #expect(asset.location?.latitude == 52.5 && asset.captureDate?.source == .sidecar)
        #expect(asset.captureDate?.clock.description == "1999-07-01T12:00:00.000" && asset.captureDate?.offset == 7200)
        #expect(try bench.run().map(\.outcome) == [.duplicate, .sidecar, .sidecar] && bench.assets() == [asset])
    }

    @Test(arguments: ["2020-01-01T10:00:00", "2020-01-01", "2020-01-01T10:00:00+09:00"])
    func aCopyOfTheFilesOwnDateLosesNothing(date: String) throws {
        try files.picture(
            "a.jpg", ["-DateTimeOriginal=2020:01:01 10:00:00", "-SubSecTimeOriginal=25", "-OffsetTimeOriginal=+09:00"])
        try bench.xmp("a.xmp", "exif:DateTimeOriginal='\(date)'")
        try bench.run()
        let own = try #require(bench.assets()[0].captureDate)
        #expect(own.clock.description == "2020-01-01T10:00:00.250" && own.offset == 9 * 3600 && own.source == .exif)
    }

    @Test func aChangedSidecarAppliesAgainButNotOverWhatAPersonSet() throws {
        try files.jpeg("a.jpg")
        try bench.run()
        try bench.xmp("a.xmp", "dc:title='One' dc:description='One'")
        try bench.run()
        try bench.engine.write { try $0.updateAsset(1) { $0.caption = "Mine" } }
        try bench.xmp("a.xmp", "dc:title='Second' dc:description='Second'")
        #expect(try bench.run()["a.xmp"]?.reason?.hasSuffix("stands: caption") == true)
        #expect(try bench.assets().map { [$0.title, $0.caption] } == [["Second", "Mine"]])
    }

    @Test func eachSidecarFindsItsOwnFile() throws {
        for name in ["a.jpg", "b.jpg", "c.jpg"] { try files.jpeg(name) }
        try files.picture("a.png")
        try files.movie("b.mov", seconds: 8)
        try bench.xmp("a.png.xmp", "dc:title='PNG'")
        try bench.xmp("b.xmp", "dc:title='Still'")
        for name in ["c.heic.xmp", "d.xmp", "other/c.xmp"] { try bench.xmp(name, "dc:title='Nobody'") }
        let report = try bench.run()
        #expect(try bench.assets().map { $0.title ?? "-" } == ["-", "PNG", "Still", "-", "-"])
        #expect(report["b.xmp"]?.guesses == [.partner] && report.count { $0.outcome == .skipped } == 3)
    }

    @Test func aNamedFileBringsItsSidecarOnce() throws {
        for name in ["a", "b"] {
            try files.jpeg("\(name).jpg")
            try bench.xmp("\(name).xmp", "dc:title='\(name)'")
        }
        #expect(
            try bench.run(["a.jpg", "b.xmp", "b.jpg"]).map(\.outcome) == [.imported, .sidecar, .imported, .sidecar])
        #expect(try bench.assets().map(\.title) == ["a", "b"])
    }

    enum Saving: CaseIterable {
        case byteOrderMark, crlf, utf16Little, utf16Big, utf16Unmarked, latin1, blankLineFirst

        func bytes(_ text: String) throws -> Data {
            switch self {
            case .byteOrderMark: Data(("\u{FEFF}" + text).utf8)
            case .crlf: Data(text.replacing("\n", with: "\r\n").utf8)
            case .utf16Little: try #require(("\u{FEFF}" + text).data(using: .utf16LittleEndian))
            case .utf16Big: try #require(("\u{FEFF}" + text).data(using: .utf16BigEndian))
            case .utf16Unmarked: try #require(text.data(using: .utf16LittleEndian))
            case .latin1: try #require(text.data(using: .isoLatin1))
            case .blankLineFirst: Data(("\n" + text).utf8)
            }
        }
    }

    @Test(arguments: Saving.allCases) func sidecarsReadAlikeHoweverTheyWereSaved(saving: Saving) throws {
        try bench.editedShot()
        try bench.remove("IMG_0001.AAE")
        try files.scratch.write("img_0001.aae", saving.bytes(ImportBench.recipe("café")))
        try files.scratch.write("img_0001.Xmp", saving.bytes(ImportBench.xmp("", "<dc:title>Café\nnoir</dc:title>")))
        #expect(try bench.run().suffix(2).allSatisfy { $0.outcome == .sidecar && $0.isRoutine })
        #expect(try bench.assets().map { [$0.title, $0.adjustment?.formatIdentifier] } == [["Café\nnoir", "café"]])
    }

    @Test func aDamagedSidecarCostsOnlyItsOwnFields() throws {
        try bench.editedShot()
        try files.scratch.write("IMG_0001.AAE", ImportBench.recipe().utf8.dropLast(60))
        let whole = ImportBench.xmp(
            "xmp:Rating='3'", "<dc:title>Kept</dc:title><dc:description>Lost words</dc:description>")
        try files.scratch.write("IMG_0001.xmp", whole[..<#require(whole.firstRange(of: " words")).lowerBound].utf8)
        try files.scratch.write("IMG_0001.JPG.xmp", [0, 1, 2, 3])
        let report = try bench.run()
        for name in ["IMG_0001.AAE", "IMG_0001.xmp", "IMG_0001.JPG.xmp"] {
            #expect(report[name]?.reason?.contains("damaged") == true && report[name]?.isRoutine == false)
        }
        let asset = try bench.assets()[0]
        #expect(asset.title == "Kept" && asset.rating == 3 && asset.caption == nil && asset.adjustment != nil)
        #expect(!report.contains { $0.outcome == .failed })
    }
}
