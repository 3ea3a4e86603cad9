import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct ImportEditTests {
    let bench: ImportBench
    var files: CameraFiles { bench.files }

    private static let edited = "photo IMG_0001.JPG + fullSizePhoto IMG_E0001.JPG + adjustmentData IMG_0001.AAE"

    init() throws { bench = try ImportBench() }

    @Test(
        .bug("https://github.com/fluttercandies/flutter_photo_manager/pull/990"),
        arguments: [
            [[""]], [["IMG_0001.AAE", "IMG_E0001.JPG", "IMG_0001.JPG"]], [["IMG_0001.JPG"], ["IMG_E0001.JPG"]],
        ])
    func aRenderAndItsRecipeJoinTheOriginal(imports: [[String]]) throws {
        try bench.editedShot()
        let report = try imports.flatMap { try bench.run($0) }
        #expect(try bench.layout() == [Self.edited])
        #expect(report.count == 3 && report["IMG_0001.AAE"]?.outcome == .sidecar)
        #expect(Set(report.map(\.assetIdentifier)).count == 1 && report["IMG_E0001.JPG"]?.guesses == [])
        let asset = try bench.assets()[0]
        #expect(asset.filename == "IMG_0001.JPG" && asset.size == PixelSize(width: 32, height: 32))
        #expect(asset.adjustment?.formatIdentifier == "com.apple.photo")
        #expect(try bench.run().map(\.outcome) == [.duplicate, .duplicate, .sidecar] && bench.assets() == [asset])
    }

    @Test func aLivePhotoAndAVideoTakeTheirEditedMovies() throws {
        try files.jpeg("IMG_0002.JPG", identifier: "ONE")
        try files.movie("IMG_0002.MOV", keys: ["content.identifier": "ONE"])
        try files.jpeg("IMG_E0002.JPG", identifier: "ONE")
        try files.movie("IMG_E0002.MOV", seconds: 2, keys: ["content.identifier": "ONE"])
        try files.movie("trip.mov", seconds: 8)
        try files.movie("trip_edited.mov")
        let report = try bench.run()
        #expect(
            try bench.layout() == [
                "photo IMG_0002.JPG + fullSizePhoto IMG_E0002.JPG + pairedVideo IMG_0002.MOV + fullSizePairedVideo IMG_E0002.MOV",
                "video trip.mov + fullSizeVideo trip_edited.mov",
            ])
        #expect(
            try bench.assets().map { "\($0.subtypes == .live) \($0.duration.rounded())" } == ["true 0.0", "false 1.0"])
        #expect(report["trip_edited.mov"]?.guesses == [.partner], "no recipe proves it")
    }

    @Test func aRenderThatFitsNoOriginalIsAnAssetOfItsOwn() throws {
        try files.jpeg("IMG_E0001.JPG")
        try files.jpeg("IMG_0002.JPG", taken: "2020:01:01 10:00:00")
        try files.jpeg("IMG_E0002.JPG", taken: "2023:01:01 10:00:00")
        for name in ["c.jpg", "c-edited.jpg", "c_edited.jpg"] { try files.jpeg(name) }
        try files.scratch.write("IMG_0009.AAE", ImportBench.recipe().utf8)
        #expect(try bench.run()["IMG_0009.AAE"]?.outcome == .skipped)
        #expect(
            try bench.layout() == [
                "photo c.jpg + fullSizePhoto c-edited.jpg", "photo c_edited.jpg", "photo IMG_E0001.JPG",
                "photo IMG_0002.JPG", "photo IMG_E0002.JPG",
            ])
    }

    @Test func aRescanTakesANewRenderAndDoesNotRedoARevertedOne() throws {
        try bench.editedShot()
        try bench.run()
        try files.jpeg("IMG_E0001.JPG")
        try bench.run()
        #expect(try bench.assets().map(\.size.width) == [64, 32] && bench.layout() == [Self.edited, Self.edited])
        try bench.engine.write { try $0.purgeAsset(2) }

        let originals = try bench.engine.renditions().resourceFiles
        try bench.engine.write { try $0.revertAsset(1, originals: originals) }
        #expect(try bench.run()["IMG_E0001.JPG"]?.outcome == .skipped && bench.layout() == ["photo IMG_0001.JPG"])
        try bench.run(["IMG_E0001.JPG"])
        #expect(try bench.layout() == ["photo IMG_0001.JPG + fullSizePhoto IMG_E0001.JPG"])
    }

    @Test func aCopyOfTheFolderAddsNothing() throws {
        try bench.editedShot(in: "a/")
        try Tool.run("cp", ["-r", files.url("a").path, files.url("b").path])
        #expect(try bench.run().suffix(3).map(\.outcome) == [.duplicate, .duplicate, .sidecar])
        #expect(try bench.layout() == [Self.edited])
    }

    enum Motion: CaseIterable { case directory, microVideo, noLength, wrongLength, samsung }

    private func motionPhoto(_ kind: Motion, clip: [UInt8]) throws -> [UInt8] {
        try files.jpeg("a.jpg")
        let still = try files.bytes("a.jpg")
        func little(_ value: Int, _ width: Int = 4) -> [UInt8] { [UInt8].big(value, width).reversed() }
        func flagged(_ attributes: String, length: Int? = nil) -> [UInt8] {
            let directory = length.map {
                """
                <Container:Directory><rdf:Seq><rdf:li><Container:Item Item:Semantic="Primary"/></rdf:li>
                <rdf:li><Container:Item Item:Semantic="MotionPhoto" Item:Length="\($0)"/></rdf:li></rdf:Seq></Container:Directory>
                """
            }
            let packet = "http://ns.adobe.com/xap/1.0/\0" + ImportBench.xmp(attributes, directory ?? "")
            return CameraFiles.jpeg(still, adding: 0xE1, Array(packet.utf8)) + clip
        }
        switch kind {
        case .directory: return flagged("GCamera:MotionPhoto='1'", length: clip.count)
        case .microVideo: return flagged("GCamera:MicroVideo='1' GCamera:MicroVideoOffset='\(clip.count)'")
        case .noLength: return flagged("GCamera:MotionPhoto='1'")
        case .wrongLength: return flagged("GCamera:MotionPhoto='1'", length: 1 << 30)
        case .samsung:
            let type: [UInt8] = [0, 0] + little(0x0A30, 2)
            let block = [type, little(16), Array("MotionPhoto_Data".utf8), clip].flatMap(\.self)
            let index = [Array("SEFH".utf8), little(106), little(1), type, little(block.count), little(block.count)]
                .flatMap(\.self)
            return [still, block, index, little(index.count), Array("SEFT".utf8)].flatMap(\.self)
        }
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/30654"), arguments: Motion.allCases)
    func aMotionPhotoBecomesALivePhotoAndStaysWhole(kind: Motion) throws {
        let clip = Array(try Data(contentsOf: files.movie("clip.mp4")))
        let photo = try motionPhoto(kind, clip: clip)
        try files.scratch.write("a.jpg", photo)
        try bench.run(["a.jpg"])
        let asset = try bench.assets()[0]
        #expect(try bench.layout() == ["photo a.jpg + pairedVideo a.mp4"] && asset.subtypes == .live)
        #expect(try bench.bytes(of: asset) == photo)
        #expect(try bench.run(["clip.mp4"]).map(\.outcome) == [.duplicate], "the movie is the very bytes")
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/30654"))
    func aMotionPhotoWithoutItsMovieIsAPlainPhotoWithAWarning() throws {
        try files.scratch.write("a.jpg", motionPhoto(.directory, clip: []))
        let entry = try #require(bench.run().first)
        #expect(entry.outcome == .imported && entry.reason?.contains("holds no movie") == true && !entry.isRoutine)
        #expect(try bench.layout() == ["photo a.jpg"] && bench.assets()[0].subtypes.isEmpty)
    }
}
