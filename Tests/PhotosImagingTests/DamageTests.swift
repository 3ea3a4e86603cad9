import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

@Suite struct DamageTests {
    let files: CameraFiles

    init() throws { files = try CameraFiles() }

    @Test(arguments: ["", "plain text", "\u{FF}\u{D8}\u{FF}", "GIF89a"]) func theErrorNamesTheFile(text: String) throws
    {
        let source = try ImageSource.at(files.scratch.write("holiday.jpg", text.unicodeScalars.map { UInt8($0.value) }))
        let error = try #require(throws: ImagingError.self) { try source.render() }
        #expect(error.kind == .undecodable)
        #expect(error.description.contains("holiday.jpg"))
    }

    @Test func aPictureBeyondThePixelLimitIsRefused() throws {
        var jpeg = try PixelBuffer(box(8, 8)) { _, _ in [0, 0, 0, 255] }.jpegData(quality: 80)
        let sides = try #require(jpeg.range(of: Data([0xFF, 0xC0]))).upperBound + 3
        jpeg[sides..<sides + 4] = Data([0xEA, 0x60, 0xEA, 0x60])
        #expect(failure { try ImageSource.bytes(jpeg).pixels(.fit(box(10, 10))) } == .undecodable)
    }

    @Test func anImpossibleRequestDoesNotBlameTheFile() throws {
        let source = try ImageSource.at(files.picture("a.jpg"))
        for target in [RenderRequest.Target.fit(.zero), .cover(box(-1, 5)), .exact(box(.max, .max))] {
            #expect(failure { try source.pixels(target) } == .invalidRequest)
        }
        #expect(
            failure { try source.pixels(crop: PixelRect(x: 64, y: .min, width: .max, height: 1)) } == .invalidRequest)
        #expect(try source.pixels(.fit(box(.max, .max))).size == box(64, 48))
    }

    @Test(arguments: ["jpg", "png", "heic", "dng", "mp4"]) func mutatedFilesNeverCrashTheWorker(suffix: String) throws {
        var heic = HEICBuilder()
        let original =
            switch suffix {
            case "heic": try { heic.file(primary: $0) }(heic.quadrants())
            case "dng": try Data(contentsOf: files.raw("a.dng"))
            case "mp4": try Data(contentsOf: files.movie("a.mp4"))
            default: try Data(contentsOf: files.picture("a.\(suffix)"))
            }
        var random = SeededRandom(seed: 2)
        for round in 0..<40 {
            var bytes = round % 4 == 0 ? original.prefix(.random(in: 1..<original.count, using: &random)) : original
            for _ in 0..<4 { bytes[.random(in: bytes.indices, using: &random)] = .random(in: 0...255, using: &random) }
            let kind = failure { try ImageSource.bytes(bytes).pixels(.fit(box(20, 20))) }
            #expect(kind == nil || kind == .undecodable, "round \(round)")
        }
    }
}
