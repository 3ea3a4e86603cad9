import Foundation
import PhotosCore
import PhotosFormats
import PhotosTestSupport
import Testing

struct DetectionTests {
    let files: CameraFiles

    init() throws { files = try CameraFiles() }

    @Test(arguments: [FileFormat.jpeg, .png, .gif, .webp, .tiff, .bmp])
    func stillsGiveTheirFormatAndSize(format: FileFormat) throws {
        let name = "a.\(format.preferredExtension)"
        let whole = try facts(files.picture(name))
        #expect(whole.format == format)
        #expect(whole.size == PixelSize(width: 64, height: 48))
        #expect(!whole.isTruncated && whole.subtypes.isEmpty && whole.dates.isEmpty)

        let bytes = try files.bytes(name)
        let cut = try? facts(Array(bytes.prefix(bytes.count * 8 / 10)))
        // ffmpeg puts a TIFF's directory last, so nothing of a short one can be read.
        #expect(cut?.isTruncated == (format == .tiff ? nil : true))
    }

    @Test(arguments: [FileFormat.mov, .mp4, .m4v, .avi, .mts, .webm, .mkv, .mpeg, .wmv, .flv])
    func moviesAreToldByContent(format: FileFormat) throws {
        let found = try facts(files.movie("a.\(format.preferredExtension)", seconds: 0.2, rate: 25))
        #expect(found.format == format && found.mediaType == .video)
        #expect(found.dates.isEmpty, "ffmpeg leaves every date at zero")
    }

    @Test(arguments: [FileFormat.m4a, .mp3, .aac, .wav, .aiff, .caf, .flac, .ogg])
    func soundsAreToldByContent(format: FileFormat) throws {
        let found = try facts(
            files.encode(
                "a.\(format.preferredExtension)", from: "sine=d=0.3", format == .mp3 ? ["-id3v2_version", "0"] : []))
        #expect(found.format == format && found.mediaType == .audio)
    }

    @Test func anMP4WithSoundAloneIsAudio() throws {
        #expect(try facts(files.encode("a.mp4", from: "sine=d=0.3")).mediaType == .audio)
    }

    @Test(arguments: [
        "", "BMW service notes, 2019", "free beer", "the moov is here", "ID3 tags explained",
        String(repeating: "G", count: 2000),
    ])
    func textIsNotMedia(content: String) {
        #expect(FileFormat.detect(ByteSource(text(content))) == nil)
    }

    @Test func sensorDataTellsRAWFromAnExportThatKeptTheCameraName() throws {
        func format(photometric: Int) -> FileFormat? {
            FileFormat.detect(
                ByteSource(TIFFBuilder.file(main: [0x10F: .text("NIKON CORPORATION"), 0x106: .shorts([photometric])])))
        }
        #expect(format(photometric: 32803) == .nef)
        #expect(format(photometric: 2) == .tiff)
        let dng = try facts(files.raw("a.dng"))
        #expect(dng.format == .dng && dng.traits == .raw && dng.size == PixelSize(width: 64, height: 48))
    }

    @Test(arguments: ["gif", "webp", "apng"])
    func animationIsNoticed(suffix: String) throws {
        let found = try facts(files.encode("a.\(suffix)", from: "testsrc=s=32x24:r=3:d=1"))
        #expect(found.subtypes == .animation && !found.isTruncated)
    }

    @Test func namesLeadBackToTheirFormat() {
        for format in FileFormat.allCases {
            #expect(FileFormat(uti: format.uti) == format)
            #expect(format.extensions.allSatisfy { FileFormat(fileExtension: $0.uppercased()) == format })
        }
    }
}
