import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct ImportPairingTests {
    let bench: ImportBench
    var files: CameraFiles { bench.files }

    private static let noon = "2023:10:05 12:00:00"
    private static let liveKeys = ["content.identifier": "ONE", "creationdate": "2023-10-05T11:59:59-0400"]

    init() throws { bench = try ImportBench() }

    @Test(
        .bug("https://github.com/immich-app/immich/issues/14459"),
        arguments: [[["x", "y"]], [["y", "x"]], [["x"], ["y"]], [["y"], ["x"]]])
    func equalIdentifiersPairInAnyOrderAndAcrossImports(imports: [[String]]) throws {
        try files.jpeg("x/A.JPG", taken: Self.noon, identifier: "ONE")
        try files.movie("y/B.MOV", keys: Self.liveKeys)
        let report = try imports.flatMap { try bench.run($0) }
        #expect(try bench.layout() == ["photo A.JPG + pairedVideo B.MOV"])
        #expect(
            report.map(\.outcome) == [.imported, .imported] && report[0].assetIdentifier == report[1].assetIdentifier)

        let asset = try bench.assets()[0]
        #expect(
            asset.mediaType == .image && asset.subtypes == .live && asset.duration == 0 && asset.filename == "A.JPG")
        #expect(try asset.captureDate?.clock.description == "2023-10-05T12:00:00.000" && bench.hasThumbnail(asset))
        #expect(try bench.run().map(\.outcome) == [.duplicate, .duplicate])
    }

    @Test func aMovieKeepsWhatItsOwnerDidWhenItsStillArrives() throws {
        try files.movie("a.mov", keys: Self.liveKeys.merging(["location.ISO6709": "+01.0+002.0/"]) { $1 })
        let (id, album) = try bench.makeAlbum()
        try bench.run(["a.mov"], .init(album: album))
        let chosen = CaptureDate(
            instant: Date(timeIntervalSince1970: 1e9), offset: 0, source: .user, offsetSource: .stated)
        let before = try bench.engine.write {
            try $0.updateAsset(1) {
                $0.isFavorite = true
                $0.caption = "Mine"
                $0.captureDate = chosen
                $0.location = nil
            }
        }
        try files.jpeg("a.jpg", taken: Self.noon, identifier: "ONE")
        try files.tag("a.jpg", ["-GPSLatitude=1", "-GPSLongitude=2", "-XMP:Description=Theirs"])
        try bench.run(["a.jpg"])

        let after = try #require(bench.assets().first)
        #expect(after.uuid == before.uuid && after.subtypes == .live && after.contentVersion > before.contentVersion)
        #expect(after.isFavorite && after.caption == "Mine" && after.captureDate == chosen && after.location == nil)
        #expect(try bench.engine.read { try $0.members(of: id) } == [after.id])
    }

    @Test func theStillInTheSameFolderIsPreferred() throws {
        try files.jpeg("1/copy.jpg", identifier: "ONE")
        try files.jpeg("2/a.jpg", identifier: "ONE")
        try files.movie("2/b.mov", keys: Self.liveKeys)
        try bench.run()
        #expect(try bench.layout() == ["photo copy.jpg", "photo a.jpg + pairedVideo b.mov"])
        #expect(try bench.assets()[0].subtypes.isEmpty, "a still with no movie is a plain photo")
    }

    @Test(arguments: [["IMG_1.JPG", "img_1.mp4"], ["img_1.mp4", "IMG_1.JPG"]])
    func aShortUndatedMovieJoinsItsNamesakeAndTakesItsDate(order: [String]) throws {
        try files.jpeg("IMG_1.JPG", taken: Self.noon, identifier: "ONE")
        try files.movie("img_1.mp4", seconds: 2)
        #expect(try bench.run(order).last?.reason?.contains("by name") == true)
        #expect(try bench.layout() == ["photo IMG_1.JPG + pairedVideo img_1.mp4"])
        #expect(try bench.assets()[0].captureDate?.clock.year == 2023)
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/14459"))
    func aSharedNameAloneMakesNoPair() throws {
        for stem in ["identifier", "date", "length", "folder"] {
            try files.jpeg("\(stem).jpg", taken: Self.noon, identifier: stem)
        }
        try files.movie("identifier.mov", keys: Self.liveKeys)
        try files.movie("date.mov", keys: ["creationdate": "2023-10-26T12:00:00-0400"])
        try files.movie("length.mov", seconds: 8)
        try files.movie("other/folder.mov")
        try files.jpeg("shot.jpg", taken: Self.noon)
        try files.raw("shot.dng", taken: "2023:10:05 12:00:20")
        try files.jpeg("camera.jpg", taken: Self.noon, model: "Another")
        try files.raw("camera.dng", taken: Self.noon)
        try bench.run()
        #expect(try bench.assets().count == 12)
        #expect(try bench.assets().allSatisfy(bench.hasThumbnail))
    }

    @Test func nothingJoinsADeletedAsset() throws {
        try files.jpeg("a.jpg", identifier: "ONE")
        try bench.run()
        try bench.engine.write { try $0.updateAsset(1) { $0.trashedAt = Date() } }
        try files.movie("a.mov", keys: Self.liveKeys)
        try bench.run()
        #expect(try bench.layout() == ["photo a.jpg", "video a.mov"])
    }

    @Test(arguments: [["a.jpg", "A.DNG"], ["A.DNG", "a.jpg"], ["raw/A.DNG", "a.jpg"], ["a.jpg", "raw/A.DNG"]])
    func theJPEGLeadsARAWPair(order: [String]) throws {
        try files.jpeg("a.jpg", taken: Self.noon, model: "Model One")
        for name in ["A.DNG", "raw/A.DNG"] { try files.raw(name, taken: Self.noon) }
        let report = try order.flatMap { try bench.run([$0]) }
        #expect(
            try bench.layout() == ["photo a.jpg + alternatePhoto A.DNG"]
                && report[0].assetIdentifier == report[1].assetIdentifier)
        #expect(try bench.assets().map { ($0.traits, $0.contentType) == (.raw, "public.jpeg") } == [true])
    }

    @Test(arguments: [["a.jpg", "a.dng", "a.mov"], ["a.mov", "a.jpg", "a.dng"], ["a.dng", "a.jpg", "a.mov"]])
    func aLivePhotoCanHaveARAWToo(order: [String]) throws {
        try files.jpeg("a.jpg", taken: Self.noon, identifier: "ONE")
        try files.raw("a.dng", taken: Self.noon)
        try files.movie("a.mov", keys: Self.liveKeys)
        try bench.run(order)
        #expect(try bench.layout() == ["photo a.jpg + alternatePhoto a.dng + pairedVideo a.mov"])
    }
}
