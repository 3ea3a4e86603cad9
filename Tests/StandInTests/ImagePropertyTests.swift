import PhotosCoreImage
import PhotosTestSupport
import Testing

@Suite struct ImagePropertyTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    func properties(of url: URL, at index: Int = 0) throws -> [String: Any] {
        let source = try #require(CGImageSourceCreateWithURL(url, nil))
        return try #require(CGImageSourceCopyPropertiesAtIndex(source, index, nil) as? [String: Any])
    }

    func picture(_ orientation: CGImagePropertyOrientation = .up) throws -> CGImage {
        let image = try #require(
            CIImage(contentsOf: Quadrants.write("\(UUID()).png", in: scratch, width: 96, height: 64)))
        let turned = image.oriented(orientation)
        return try #require(CIContext().createCGImage(turned, from: turned.extent))
    }

    @Test func coloursAreDescribed() throws {
        let plain = try Quadrants.write("a.png", in: scratch, width: 32, height: 32)
        try Tool.run("vips", ["colourspace", plain.path, scratch.url("grey.png").path, "grey16"])
        let grey = try properties(of: scratch.url("grey.png"))
        #expect(grey[kCGImagePropertyColorModel] as? String == "Gray" && grey[kCGImagePropertyDepth] as? Int == 16)
        for name in ["p3.jpg", "p3.png", "p3.tif", "p3.webp"] {
            try Tool.run(
                "vips", ["icc_transform", plain.path, scratch.url(name).path, "p3", "--input-profile", "srgb"])
            let stated = try Tool.run("exiftool", ["-s3", "-ProfileDescription", scratch.url(name).path]).text
            let read = try properties(of: scratch.url(name))
            #expect(read[kCGImagePropertyProfileName] as? String == stated.trimmingCharacters(in: .newlines), "\(name)")
            #expect(read[kCGImagePropertyColorModel] as? String == "RGB" && read[kCGImagePropertyHasAlpha] == nil)
        }
    }

    @Test(arguments: [UTType.jpeg, .png]) func aCopiedPictureKeepsItsWideColour(type: UTType) throws {
        let plain = try Quadrants.write("a.png", in: scratch, width: 32, height: 32)
        let wide = scratch.url("p3.jpg")
        try Tool.run("vips", ["icc_transform", plain.path, wide.path, "p3", "--input-profile", "srgb"])
        let url = scratch.url("out").appendingPathExtension(for: type)
        let destination = try #require(CGImageDestinationCreateWithURL(url, type.identifier, 1, nil))
        CGImageDestinationAddImageFromSource(destination, try #require(CGImageSourceCreateWithURL(wide, nil)), 0, nil)
        #expect(CGImageDestinationFinalize(destination))
        #expect(try Tool.run("exiftool", ["-s3", "-ProfileDescription", url.path]).text == "Display P3\n")
    }

    @Test(arguments: [UTType.jpeg, .png, .tiff]) func iptcSurvivesWriting(type: UTType) throws {
        let original = try Quadrants.write("a.jpg", in: scratch, width: 32, height: 32)
        try Quadrants.tag(
            original, ["-IPTC:Keywords=sea", "-IPTC:Keywords=sky", "-XMP:Description=a <b> & é", "-Make=Acme"])
        let url = scratch.url("out").appendingPathExtension(for: type)
        let destination = try #require(CGImageDestinationCreateWithURL(url, type.identifier, 1, nil))
        let changes: [String: Any] = [
            kCGImagePropertyIPTCDictionary: [kCGImagePropertyIPTCStarRating: 4], kCGImagePropertyDPIWidth: 300,
            kCGImagePropertyDPIHeight: 300,
        ]
        let source = try #require(CGImageSourceCreateWithURL(original, nil))
        CGImageDestinationAddImageFromSource(destination, source, 0, changes as CFDictionary)
        #expect(CGImageDestinationFinalize(destination))

        let tags = ["-XMP:Subject", "-XMP:Description", "-Rating", "-Make", "-EXIF:XResolution", "-Warning"]
        #expect(try Tool.run("exiftool", ["-s3"] + tags + [url.path]).text == "sea, sky\na <b> & é\n4\nAcme\n300\n")
        let iptc = try #require(properties(of: url)[kCGImagePropertyIPTCDictionary] as? [String: Any])
        #expect(iptc[kCGImagePropertyIPTCKeywords] as? [String] == ["sea", "sky"])
        #expect(iptc[kCGImagePropertyIPTCCaptionAbstract] as? String == "a <b> & é")
    }

    @Test(arguments: [UTType.gif, .tiff]) func aFileHoldsSeveralPictures(type: UTType) throws {
        let url = scratch.url("out").appendingPathExtension(for: type)
        let destination = try #require(CGImageDestinationCreateWithURL(url, type.identifier, 2, nil))
        CGImageDestinationSetProperties(destination, [kCGImagePropertyGIFDictionary: [kCGImagePropertyGIFLoopCount: 0]])
        for (orientation, delay) in [(CGImagePropertyOrientation.up, 0.25), (.down, 0)] {
            let timing = [kCGImagePropertyGIFDictionary: [kCGImagePropertyGIFDelayTime: delay]]
            CGImageDestinationAddImage(destination, try picture(orientation), timing as CFDictionary)
        }
        #expect(CGImageDestinationFinalize(destination))
        let source = try #require(CGImageSourceCreateWithURL(url, nil))
        #expect(CGImageSourceGetCount(source) == 2)
        #expect((0...2).map { CGImageSourceCreateImageAtIndex(source, $0, nil)?.quadrants } == ["RGBY", "YBGR", nil])
        guard type == .gif else { return }
        let timing = try (0...1).map { try properties(of: url, at: $0)["{GIF}"] as? [String: Double] }
        #expect(
            timing == [["DelayTime": 0.25, "UnclampedDelayTime": 0.25], ["DelayTime": 0.1, "UnclampedDelayTime": 0]])
        #expect(CGImageSourceCopyProperties(source, nil)?["{GIF}"] as? [String: Int] == ["LoopCount": 0])
    }

    /// Noise fills the table of runs many times over.
    @Test func aGIFOfFewColoursIsExact() throws {
        var random = SeededRandom(seed: 1)
        let bytes = Data((0..<200 * 200 * 4).map { $0 % 4 == 3 ? 255 : UInt8.random(in: 0...4, using: &random) * 60 })
        let context = try #require(bitmap(200, 200))
        bytes.copyBytes(to: try #require(context.data).assumingMemoryBound(to: UInt8.self), count: bytes.count)
        let file = try #require(context.makeImage()?.encoded(as: .gif))
        let source = try #require(CGImageSourceCreateWithData(file, nil))
        #expect(CGImageSourceCreateImageAtIndex(source, 0, nil)?.dataProvider?.data == bytes)
    }

    @Test(arguments: ["webp", "heic"]) func framesOfOtherWritersAreRead(ending: String) throws {
        let first = try Quadrants.write("a.png", in: scratch, width: 64, height: 64)
        let flipped = scratch.url("b.png")
        let url = scratch.url("both.\(ending)")
        try Tool.run("vips", ["flip", first.path, flipped.path, "vertical"])
        try Tool.run("vips", ["join", first.path, flipped.path, "\(url.path)[page-height=64]", "vertical"])
        let source = try #require(CGImageSourceCreateWithURL(url, nil))
        #expect(
            (0..<CGImageSourceGetCount(source)).map { CGImageSourceCreateImageAtIndex(source, $0, nil)?.quadrants } == [
                "RGBY", "BYRG",
            ])
    }

    @Test func aCoreImageKeepsItsPropertiesAndIsTurnedOnce() throws {
        let url = try Quadrants.write("a.jpg", in: scratch, width: 96, height: 64, orientation: .right)
        try Quadrants.tag(url, ["-Make=Acme"])
        #expect(CIImage(contentsOf: url)?.properties["Orientation"] as? Int == 6)
        let upright = try #require(CIImage(contentsOf: url, options: [.applyOrientationProperty: true]))
        #expect(upright.extent.size == CGSize(width: 64, height: 96))
        try CIContext().writeJPEGRepresentation(
            of: upright, to: scratch.url("b.jpg"), colorSpace: CGColorSpaceCreateDeviceRGB())
        let written = try properties(of: scratch.url("b.jpg"))
        #expect([written["Orientation"], written["PixelWidth"]] as? [Int] == [1, 64])
        #expect((written["{TIFF}"] as? [String: Any])?["Make"] as? String == "Acme")
    }

    @Test func aMakersNoteIsReadAndNeverWritten() throws {
        let note = Array("Acme note".utf8)
        let exif = TIFFBuilder.file(main: [0x10F: .text("Acme")], exif: [0x927C: .bytes(note)])
        let plain = Array(try Data(contentsOf: Quadrants.write("a.jpg", in: scratch, width: 32, height: 32)))
        let url = try scratch.write("b.jpg", CameraFiles.jpeg(plain, adding: 0xE1, Array("Exif\0\0".utf8) + exif))
        let read = try properties(of: url)
        let group = read[kCGImagePropertyExifDictionary] as? [String: Any]
        #expect(group?[kCGImagePropertyExifMakerNote] as? Data == Data(note))
        let written = NSMutableData()
        let destination = try #require(CGImageDestinationCreateWithData(written, UTType.jpeg.identifier, 1, nil))
        CGImageDestinationAddImage(destination, try picture(), read as CFDictionary)
        #expect(CGImageDestinationFinalize(destination) && (written as Data).firstRange(of: note) == nil)
    }
}
