import PhotosCore
import PhotosFormats
import PhotosTestSupport
import Testing

/// A trap ends the test process, so these fail by crashing. They also check that what is read stays sane.
struct MutationTests {
    @Test(arguments: [
        "jpg", "png", "gif", "webp", "tiff", "bmp", "heic", "cr3", "dng", "mov", "mp4", "avi", "mts", "mkv", "wmv",
    ])
    func noDamageTraps(kind: String) throws {
        let original = try sample(kind)
        var random = SeededRandom(seed: 7)
        var readable = 0
        for _ in 0..<500 {
            let source = ByteSource(mutated(original, using: &random))
            readAsADecoderWould(source)
            _ = try? LocationEraser(source)
            guard let found = try? MediaFacts(source) else { continue }
            readable += 1
            #expect((0...1 << 48).contains(found.size.width * found.size.height) && found.duration?.isFinite != false)
        }
        #expect(readable > 100, "most mutations must get past the signature")
    }

    @Test func loopsAndDeepNestingEnd() throws {
        #expect(XMP(text(String(repeating: "<a>", count: 100_000))) == nil)
        // The directory is at offset 8, and names itself as its subdirectory and as the next one.
        let loop = TIFFBuilder.file(main: [0x14A: .longs([8])]).dropLast(4) + words(4, 8)
        #expect(try TIFFFile(ByteSource(Array(loop))).images().count == 1)
    }

    /// A search that doubled with each of these levels would not end.
    @Test func aFieldIsFoundDeepInsideAnXMPStructure() throws {
        let levels = 40
        let opening = String(repeating: "<a>", count: levels)
        let closing = String(repeating: "</a>", count: levels)
        let packet = """
            <rdf:Description xmlns:r="\(XMP.Namespace.regions.rawValue)">
            <r:Regions><rdf:li>\(opening)<r:Name>Ada</r:Name>\(closing)</rdf:li></r:Regions>
            </rdf:Description>
            """
        let xmp = try #require(XMP(text(packet)))
        #expect(xmp.annotations.people.map(\.name) == ["Ada"])
    }

    private func sample(_ kind: String) throws -> [UInt8] {
        let files = try CameraFiles()
        let name = "a.\(kind)"
        let tags = [
            "-z", "-DateTimeOriginal=2023:10:05 19:30:00", "-SubSecTimeOriginal=5", "-GPSLatitude=3", "-GPSLongitude=7",
            "-GPSTimeStamp=1:2:3",
            "-GPSDateStamp=2023:10:05", "-XMP:Subject=a&b", "-XMP:Rating=3", "-XMP:GPSLatitude=3", "-IPTC:Keywords=sea",
        ]
        switch kind {
        case "heic": return heic([box("clap", words(4, 40, 1, 20, 1, 0, 1, 0, 1)), box("irot", [3])])
        case "cr3": return cr3()
        case "mts": return avchd(zone: 4)
        case "dng": try files.raw(name, taken: "2023:10:05 19:30:00")
        case "bmp": try files.picture(name)
        case "mov":
            try files.movie(name, keys: ["location.ISO6709": "+37.33-122.01/", "creationdate": "2023-10-05T19:30:00Z"])
        case "mp4", "avi", "mkv", "wmv":
            try files.movie(name, seconds: 0.2, ["-metadata", "location=+1+2/", "-metadata", "creation_time=now"])
        default: try files.picture(name, tags)
        }
        return try files.bytes(name)
    }

    private func mutated(_ original: [UInt8], using random: inout SeededRandom) -> [UInt8] {
        var bytes = original
        for _ in 0..<Int.random(in: 1...6, using: &random) {
            // Structure gathers at the two ends of a file.
            let distance = Int.random(
                in: 0..<min(bytes.count, [64, 512, 4096].randomElement(using: &random)!), using: &random)
            let start = Bool.random(using: &random) ? distance : bytes.count - 1 - distance
            let value = [0, 1, 0x7F, 0x80, 0xFF, UInt8.random(in: 0...255, using: &random)].randomElement(
                using: &random)!
            for index in bytes.indices[start...].prefix(1 << Int.random(in: 0...3, using: &random)) {
                bytes[index] = value
            }
        }
        return Int.random(in: 0..<5, using: &random) == 0
            ? Array(bytes.prefix(.random(in: 0..<bytes.count, using: &random))) : bytes
    }

    private func readAsADecoderWould(_ source: ByteSource) {
        if let file = try? HEIFFile(source) {
            for item in file.items {
                _ = (try? file.grid(of: item), try? file.data(of: item), file.color(of: item), file.alpha(of: item))
            }
        }
        if let file = try? JPEGFile(source) {
            _ = (
                file.iccProfile, file.previewRanges, file.isAdobeRGB,
                file.exif?.exif?.entries.map(\.value)
            )
        }
    }
}
