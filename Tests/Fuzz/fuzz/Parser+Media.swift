import Foundation
import PhotosCore
import PhotosFormats
import PhotosTestSupport

@testable import PhotosEngine

extension Parser {
    static let containers = Parser(name: "containers") {
        let files = try CameraFiles()
        let pictures = try ["jpg", "png", "gif", "webp", "tiff", "jp2"].map { try files.picture("a.\($0)", tags) }
        try Tool.run(
            "heif-enc", ["-p", "preset=ultrafast", "-t", "32", "-o", files.url("a.heic").path, pictures[0].path])
        let keys = [
            "location.ISO6709": "+37.33-122.01/", "creationdate": "2023-10-05T19:30:00+0200", "content.identifier": "A",
        ]
        let movies = try ["mp4", "avi", "mkv", "wmv", "ts"].map {
            try files.movie(
                "a.\($0)", seconds: 0.2, ["-metadata", "location=+1+2/", "-metadata", "creation_time=2020-01-01"])
        }
        let others = [
            files.url("a.heic"), try files.picture("a.bmp"), try files.raw("a.dng", taken: "2023:10:05 19:30:00"),
            try files.movie("a.mov", seconds: 0.2, keys: keys), try files.encode("a.wav", from: "sine=d=0.01"),
        ]
        let makersBoxes = [
            MakerSamples.movie(created: 3_646_595_198, userData: MakerSamples.goProZone, boxes: MakerSamples.sonyZone),
            MakerSamples.movie(
                created: 1_609_502_417, userData: MakerSamples.box("TAGS", Array(MakerSamples.taken.utf8))),
        ]
        var document = PhotoshopBuilder(channels: [1, 2, 3, 4])
        document.isPacked = true
        try files.scratch.write("a.psd", document.bytes)
        let dated = ["-metadata", "creation_time=2004-07-21"]
        let tape = try files.encode("a.dv", from: "testsrc=s=720x576:d=0.04", ["-target", "pal-dv"] + dated)
        let archived = [try files.tag("a.psd", tags), try files.encode("a.mxf", from: "testsrc=s=64x48:d=0.04", dated)]
        return try (pictures + movies + others + archived).map { Array(try Data(contentsOf: $0)) }
            + [Array(Data(contentsOf: tape).prefix(2400))] + makersBoxes
    } read: { bytes in
        let source = ByteSource(bytes)
        _ = (try? PhotoshopFile(source).flattened(), try? LocationEraser(source))
        _ = try? SampleLocator(source).byteRanges(for: 0.1...2)
        _ = try? QuickTimeFile(source).patches(toEndAt: 0.1, holdingLastFrame: true)
        for track in (0..<3).compactMap({ try? MovieTrack(in: source, index: $0) }) {
            _ = TimedMetadataFormat(sampleEntry: track.sampleEntry)?.values(in: track.sampleEntry)
        }
        if let file = try? HEIFFile(source) {
            _ = file.gainMap
            for item in file.items.prefix(64) {
                _ = (try? file.grid(of: item), try? file.data(of: item), file.color(of: item), file.alpha(of: item))
            }
        }
        if let file = try? JPEGFile(source) {
            _ = (file.iccProfile, file.previewRanges, file.isAdobeRGB)
        }
        try describe(source)
    }

    static let exif = Parser(name: "exif") {
        let files = try CameraFiles()
        return try ["Big-endian", "Little-endian"].map { order in
            let picture = try files.picture(
                "\(order).jpg", ["-ExifByteOrder=\(order == "Big-endian" ? "MM" : "II")"] + tags)
            return Array(try Tool.run("exiftool", ["-b", "-EXIF", picture.path]).output)
        }
    } read: { bytes in
        _ = (try Exif(ByteSource(bytes)).exif?.entries.map(\.value), try? TIFFFile(ByteSource(bytes)).images())
        try describe(exif: bytes)
    }

    static let makerNote = Parser(name: "maker-note") {
        [
            TIFFBuilder.appleNote([
                0x0A: .longs([3]), 0x0B: .text("burst"), 0x11: .text("live"), 0x14: .longs([10]),
                0x21: .fractions([1, 2]),
            ])
        ] + MakerSamples.notes.map(\.note)
    } read: { bytes in
        // The notes of these two makers are known by the make, and all others by their own header.
        for make in ["Canon", "SONY"] { try describe(exif: MakerSamples.exif(make: make, note: bytes)) }
    }

    private static let tags = [
        "-z", "-DateTimeOriginal=2023:10:05 19:30:00", "-SubSecTimeOriginal=5", "-OffsetTimeOriginal=+02:00",
        "-Orientation=6",
        "-GPSLatitude=3", "-GPSLongitude=7", "-GPSAltitude=9", "-GPSTimeStamp=17:30:03", "-GPSDateStamp=2023:10:05",
        "-Model=One",
        "-UserComment=Screenshot", "-XMP:Subject=a&b", "-XMP:Rating=3", "-IPTC:Keywords=sea",
    ]

    private static func describe(exif: [UInt8]) throws {
        let frame: [UInt8] = [
            0xFF, 0xD8, 0xFF, 0xC0, 0, 11, 8, 0, 48, 0, 64, 1, 1, 0x11, 0, 0xFF, 0xDA, 0, 2, 0xFF, 0xD9,
        ]
        try describe(ByteSource(CameraFiles.jpeg(frame, adding: 0xE1, Array("Exif\0\0".utf8) + exif.prefix(65_000))))
    }

    /// Goes on as an import does, since a wild value can trap long after it is read.
    private static func describe(_ source: ByteSource) throws {
        let facts = try MediaFacts(source)
        if case .found(let range) = MotionClip(source, format: facts.format) {
            precondition(range.lowerBound >= 0 && range.upperBound <= source.count)
        }
        let date = DateResolver(libraryZone: .gmt, now: Date()) { _ in nil }.resolve(facts, name: "a", modified: nil)
        precondition((0...1 << 48).contains(facts.size.width * facts.size.height) && facts.duration?.isFinite != false)
        precondition((1...9999).contains(date.clock.year))
    }
}
