import Foundation
import PhotosCore
import PhotosTestSupport
import Testing

/// The largest things that people have must work. Larger claims must be refused with little memory and CPU time.
@Suite(.serialized) struct LimitTests {
    let world: World
    let files: CameraFiles

    init() throws {
        world = try World()
        files = try CameraFiles()
    }

    /// The caps hold for the command and for each of its workers.
    private func cappedPhotokit(_ arguments: String...) throws -> Tool.Outcome {
        let caps = ["--data=\(1 << 30)", "--cpu=20"]
        return try Tool.attempt(
            "prlimit", caps + [World.program("photokit")] + arguments, environment: world.environment)
    }

    private func colours(of picture: URL) throws -> String {
        let raw = files.url("colours.raw")
        try Tool.run(
            "ffmpeg",
            ["-v", "error", "-y", "-i", picture.path, "-s", "8x8", "-pix_fmt", "rgba", "-f", "rawvideo", raw.path])
        return Quadrants.read(try Data(contentsOf: raw), width: 8, height: 8)
    }

    @Test(arguments: [("photo.jpg", 16_320, 12_240), ("panorama.jpg", 40_000, 2000), ("panorama.png", 40_000, 1000)])
    func theLargestPicturesImportAndShrink(name: String, width: Int, height: Int) throws {
        let tiny = try Quadrants.write("tiny.png", in: files.scratch, width: 2, height: 2)
        try Tool.run("vips", ["zoom", tiny.path, files.url(name).path, "\(width / 2)", "\(height / 2)"])

        let imported = try cappedPhotokit("import", files.url(name).path)
        try #require(imported.status == 0, "\(imported.errors)")
        #expect(try world.open().asset(name).size == PixelSize(width: width, height: height))
        let shrunk = try cappedPhotokit("image", "--all", "--size", "2000x2000", "--output", files.url("out.png").path)
        try #require(shrunk.status == 0, "\(shrunk.errors)")
        #expect(try colours(of: files.url("out.png")) == Quadrants.upright)
    }

    /// The file is sparse, with its index beyond the hole, and is indexed in place so that it takes no room.
    @Test func aHugeVideoImportsAndGivesAFrame() throws {
        let movie = try Data(contentsOf: Quadrants.writeVideo("small.mp4", in: files.scratch))
        let index = try #require(movie.range(of: Data("moov".utf8), options: .backwards)).lowerBound - 4
        let hole = isLongRun ? 100_000_000_000 : (4 << 30) + 16
        let file = try FileSystem().create(files.scratch.path / "huge.mp4")
        try file.write(movie[..<index] + [UInt8].big(1, 4) + "free".utf8 + [UInt8].big(hole, 8), at: 0)
        try file.write(Data(movie[index...]), at: index + hole)

        let imported = try world.run("photokit", ["import", "--in-place", file.path.description])
        try #require(imported.status == 0, "\(imported.errors)")
        let library = try world.open()
        let asset = try library.asset("huge.mp4")
        #expect(try library.read { try $0.resources(of: asset.id) }[0].blob?.byteCount == movie.count + hole)
        #expect(abs(asset.duration - 1) < 0.1)
        let frame = try cappedPhotokit("image", "--all", "--size", "320x320", "--output", files.url("out.png").path)
        try #require(frame.status == 0, "\(frame.errors)")
        #expect(try colours(of: files.url("out.png")) == Quadrants.upright)
    }

    @Test(arguments: ["jpg", "png", "bmp"]) func aClaimOfBillionsOfPixelsIsRefusedByName(suffix: String) throws {
        var bytes = try Data(contentsOf: files.picture("small.\(suffix)"))
        let (big, little): ([UInt8], [UInt8]) = ([0xEA, 0x60], [0x60, 0xEA])
        let (place, sides): (Int, [UInt8]) =
            switch suffix {
            case "jpg": (try #require(bytes.range(of: Data([0xFF, 0xC0]))).upperBound + 3, big + big)
            case "png": (16, Array([[0, 0], big, [0, 0], big].joined()))
            default: (18, Array([little, [0, 0], little, [0, 0]].joined()))
            }
        bytes.replaceSubrange(place..<place + sides.count, with: sides)
        let claim = try files.scratch.write("claim.\(suffix)", bytes)

        let imported = try cappedPhotokit("import", claim.path)
        #expect((imported.text + imported.errors).contains("claim.\(suffix)"))
        let shrunk = try cappedPhotokit("image", "--all", "--size", "2000x2000", "--output", files.url("out.png").path)
        #expect(shrunk.status == 1 && shrunk.errors.contains("the limit is 300000000"), "\(shrunk.errors)")
        #expect(try world.layout.originals.allFiles() == [bytes])
    }

    @Test func metadataThatIsTooLargeOrTooDeepCostsOnlyItself() throws {
        let png = try Data(contentsOf: files.picture("small.png"))
        func write(_ name: String, compressedXMP text: Data) throws {
            let chunk = Data("iTXtXML:com.adobe.xmp\0\u{1}\0\0\0".utf8) + text
            let length = Data([UInt8].big(chunk.count - 4, 4))
            try files.scratch.write("in/\(name)", png[..<33] + length + chunk + Data(count: 4) + png[33...])
        }
        func compressed(_ expression: String) throws -> Data {
            try Tool.run("perl", ["-MCompress::Zlib", "-e", "print compress(\(expression), 1)"]).output
        }
        try write("swelling.png", compressedXMP: compressed("' ' x 200e6"))
        try write("deep.png", compressedXMP: compressed("'<a>' x 1e6"))

        let imported = try cappedPhotokit("import", files.url("in").path)
        #expect(imported.status == 0, "\(imported.errors)")
        #expect(
            try world.open().allAssets().map(\.size) == Array(repeating: PixelSize(width: 64, height: 48), count: 2))
    }

    @Test func anArchiveThatSwellsIsRefusedBeforeItIsUnpacked() throws {
        let album = "Takeout/Google Photos/Photos from 2024"
        try files.scratch.write("\(album)/a.jpg", World.photo("a.jpg"))
        try files.scratch.write("\(album)/a.jpg.json", #"{"photoTakenTime": {"timestamp": "1714557600"}}"#.utf8)
        try FileSystem().create(files.scratch.path / "\(album)/b.mp4").write([UInt8(1)], at: 1 << 40)
        let archive = files.url("takeout-20240501T100000Z-001.tgz").path
        try Tool.run(
            "tar", ["--sparse", "--sort=name", "-czf", archive, "-C", files.scratch.path.description, "Takeout"])

        let imported = try cappedPhotokit("import", archive)
        #expect(
            imported.status == 1 && imported.errors.contains("001.tgz: the archive unpacks to"), "\(imported.errors)")
        #expect(try world.open().allAssets().map(\.filename) == ["a.jpg"])
    }

    @Test func aLibraryIsItsOwnersAloneWhateverTheUmask() throws {
        let photo = try world.scratch.write("a.jpg", World.photo("a.jpg"))
        let script = #"umask 0 && "$0" import "$1" && "$0" image --all --size 999x999 --output "$1.png" && "$0" backup"#
        let outcome = try Tool.attempt(
            "sh", ["-c", script, World.program("photokit"), photo.path], environment: world.environment)
        try #require(outcome.status == 0, "\(outcome.errors)")
        #expect(try Tool.run("find", [world.root.description, "-perm", "/077"]).text == "")
    }
}
