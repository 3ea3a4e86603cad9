import Foundation
import Photos
import PhotosCore
import PhotosEngine
import PhotosManagement
import PhotosTestSupport
import Testing

struct NoLocationExportTests {
    let bench: ImportBench
    var options = PhotoExporter.Options(writesSidecars: true)

    init() throws {
        bench = try ImportBench()
        options.omitsLocations = true
    }

    private func importLocated(_ name: String) throws {
        try LocatedFiles(files: bench.files).write(name)
        #expect(try !LocatedFiles.places(in: bench.files.url(name)).isEmpty)
        #expect(try bench.run([name]).map(\.outcome) == [.imported])
    }

    private func decodedFrames(_ name: String) throws -> String {
        let words = ["-v", "error", "-err_detect", "crccheck", "-i", bench.files.url(name).path, "-map", "0:v"]
        let outcome = try Tool.run("ffmpeg", words + ["-f", "md5", "-"])
        return outcome.text
    }

    @Test(arguments: [
        "a.jpg", "a.heic", "a.png", "a.tiff", "a.dng", "a.webp", "a.gif", "compressed.png", "extended.jpg",
        "motion.jpg", "apple.mov", "iphone.mov", "android.mp4", "drone.mp4",
    ])
    func noFileTellsItsPlace(name: String) throws {
        try importLocated(name)
        #expect(try bench.export(to: "out", options).allSatisfy { $0.outcome == .written })
        for path in try bench.tree("out").keys where path != ".photokit-export" {
            #expect(try LocatedFiles.places(in: bench.files.url("out/" + path)) == [], "\(path)")
        }
        let manifest = String(decoding: try bench.files.bytes("out/.photokit-export"), as: UTF8.self)
        // The seconds of a file's time may read 47.56 too, but those follow a digit or the minutes.
        #expect(!manifest.contains("latitude") && !manifest.contains(#/([^0-9:]|":)47\.56/#))
        #expect(try bench.export(to: "out", options).allSatisfy { $0.outcome == .unchanged })
        #expect(try bench.bytes(of: bench.asset(named: name)) == bench.files.bytes(name))

        // FFmpeg reads neither of these.
        if !["a.heic", "a.dng"].contains(name) { #expect(try decodedFrames("out/" + name) == decodedFrames(name)) }
        let other = try ImportBench()
        try PhotoImporter(library: other.library).run([bench.files.url("out/" + name)]) { entry in
            #expect(entry.outcome != .failed && !entry.isDamaged, "\(entry)")
        }
        #expect(try other.layout() == bench.layout() && other.assets()[0].location == nil)
    }

    @Test(arguments: ["a.jpg", "a.png", "a.heic", "apple.mov"]) func otherMetadataStays(name: String) throws {
        try importLocated(name)
        try bench.export(to: "out", options)
        let path = bench.files.url("out/" + name).path
        #expect(try Tool.run("exiftool", ["-s3", "-XMP:Title", path]).text == "Kept\n")
        let warnings = try Tool.run("exiftool", ["-validate", "-warning", "-a", path]).text
        #expect(!warnings.contains("CRC") && !warnings.contains("XMP"), "\(warnings)")
    }

    @Test func theFilesInsideAMotionPhotoAreCleanedToo() throws {
        try importLocated("motion.jpg")
        try bench.export(to: "out", options)
        let exported = try bench.files.bytes("out/motion.jpg")
        let clip = try bench.files.scratch.write("inner.mp4", exported.suffix(bench.files.bytes("clip.mp4").count))
        #expect(try LocatedFiles.places(in: clip) == [] && decodedFrames("inner.mp4") == decodedFrames("clip.mp4"))
        #expect(try Tool.run("exiftool", ["-b", "-ImageData", bench.files.url("out/motion.jpg").path]).output.isEmpty)
    }

    @Test func anAppendedPictureIsCleanedToo() throws {
        #expect(try !LocatedFiles.places(in: bench.files.picture("preview.jpg", LocatedFiles.exif)).isEmpty)
        let preview = try bench.files.bytes("preview.jpg")
        try bench.files.jpeg("a.jpg")
        try bench.files.scratch.write("a.jpg", bench.files.bytes("a.jpg") + preview)
        try bench.run(["a.jpg"])
        try bench.export(to: "out", options)
        let inner = try bench.files.scratch.write("inner.jpg", bench.files.bytes("out/a.jpg").suffix(preview.count))
        #expect(try LocatedFiles.places(in: inner) == [] && decodedFrames("inner.jpg") == decodedFrames("preview.jpg"))
    }

    @Test func aFileThatCannotBeCleanedIsLeftOutAndNamed() throws {
        try bench.files.movie("in/a.mkv", ["-metadata", "location=\(LocatedFiles.position)"])
        try bench.files.jpeg("plain.jpg")
        let unknown = Array(#"{"exif:GPSLatitude": "47.5612"}"#.utf8)
        try bench.files.scratch.write(
            "in/b.jpg", CameraFiles.jpeg(bench.files.bytes("plain.jpg"), adding: 0xEB, unknown))
        try bench.run(["in"])
        var options = options
        options.writesSidecars = false
        let entries = try bench.export(to: "out", options)
        #expect(entries.map(\.outcome) == [.failed, .failed])
        #expect(entries.allSatisfy { $0.reason?.contains("may tell its place") == true })
        #expect(try bench.tree("out").keys.sorted() == [".photokit-export"])

        options.videoPreset = AVAssetExportPresetLowQuality
        #expect(try bench.export(to: "out", options).map(\.outcome) == [.written, .failed])
        #expect(try LocatedFiles.places(in: bench.files.url("out/a.mp4")) == [])
    }

    @Test func exportsWithAndWithoutPlacesNeverShareAFolder() throws {
        try importLocated("a.jpg")
        try bench.export(to: "with")
        try bench.export(to: "without", options)
        let before = try bench.tree("")
        #expect(throws: PHPhotosError.self) { try bench.export(to: "with", options) }
        #expect(throws: PHPhotosError.self) { try bench.export(to: "without") }
        #expect(try bench.tree("") == before)
    }

    @Test func whatAnAssetShowsHasNoPositionThatWasRemoved() throws {
        try bench.files.picture("in/a.jpg", LocatedFiles.exif)
        try bench.files.picture("in/a_edited.jpg", LocatedFiles.exif + LocatedFiles.xmp)
        try bench.run(["in"])
        try bench.export(to: "out", .init(version: .current))
        #expect(try bench.files.bytes("out/a_edited.jpg") == bench.files.bytes("in/a_edited.jpg"))

        let id = try bench.asset(named: "a.jpg").id
        try bench.engine.write { try $0.updateAsset(id) { $0.location = nil } }
        try bench.export(to: "out", .init(version: .current))
        #expect(try bench.tree("out").keys.sorted() == [".photokit-export", "a_edited.jpg"])
        #expect(try LocatedFiles.places(in: bench.files.url("out/a_edited.jpg")) == [])
        try bench.export(to: "out")
        #expect(try bench.files.bytes("out/a_edited.jpg") == bench.files.bytes("in/a_edited.jpg"))
    }
}
