import PhotosImageIO
import PhotosTestSupport
import Testing

@Suite struct ImageIOTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    func tagged(_ name: String) throws -> CGImageSource {
        let url = try Quadrants.write(name, in: scratch, width: 96, height: 64)
        try Quadrants.tag(
            url,
            [
                "-EXIF:Make=Acme", "-EXIF:DateTimeOriginal=2024:05:06 07:08:09", "-EXIF:ExposureTime=1/250",
                "-EXIF:ISO=200", "-EXIF:ExifVersion=0232", "-EXIF:GPSLatitude=33.8568", "-EXIF:GPSLatitudeRef=S",
                "-EXIF:GPSTimeStamp=01:02:03",
            ] + (name.hasSuffix("jpg") ? ["-Orientation#=6"] : []))
        return try #require(CGImageSourceCreateWithURL(url as CFURL, nil))
    }

    func exiftool(_ url: URL, _ tags: String...) throws -> [String] {
        try Tool.run("exiftool", ["-s3", "-n"] + tags.map { "-" + $0 } + [url.path]).text.split(separator: "\n").map(
            String.init)
    }

    @Test(arguments: ["a.jpg", "a.heic", "a.png"]) func readsPropertiesAsClientsCastThem(name: String) throws {
        let properties = try #require(CGImageSourceCopyPropertiesAtIndex(tagged(name), 0, nil) as? [String: Any])
        #expect(properties[kCGImagePropertyPixelWidth as String] as? Int == 96)
        #expect(properties["PixelHeight"] as? CGFloat == 64)
        #expect((properties["{TIFF}"] as? NSDictionary)?["Make"] as? String == "Acme")
        let exif = try #require(properties[kCGImagePropertyExifDictionary as String] as? [CFString: Any])
        #expect(exif[kCGImagePropertyExifDateTimeOriginal] as? String == "2024:05:06 07:08:09")
        #expect(exif[kCGImagePropertyExifExposureTime] as? Double == 0.004)
        #expect(exif[kCGImagePropertyExifISOSpeedRatings] as? [Int] == [200])
        #expect(exif[kCGImagePropertyExifVersion] as? [Int] == [2, 3, 2])
        let gps = try #require(properties["{GPS}"] as? [String: Any])
        #expect(abs(try #require(gps["Latitude"] as? Double) - 33.8568) < 1e-6)
        #expect([gps["LatitudeRef"], gps["TimeStamp"]] as? [String] == ["S", "01:02:03"])
    }

    @Test func imagesComeAsStoredAndThumbnailsUprightOnRequest() throws {
        let source = try tagged("a.jpg")
        #expect(CGImageSourceGetType(source) == UTType.jpeg.identifier)
        #expect(CGImageSourceCopyPropertiesAtIndex(source, 0, nil)?[kCGImagePropertyOrientation] as? UInt32 == 6)
        #expect(CGImageSourceCreateImageAtIndex(source, 0, nil)?.quadrants == Quadrants.upright)
        let options =
            [kCGImageSourceThumbnailMaxPixelSize: CGFloat(48), kCGImageSourceCreateThumbnailWithTransform: true]
            as CFDictionary
        let thumbnail = try #require(CGImageSourceCreateThumbnailAtIndex(source, 0, options))
        #expect((thumbnail.sides, thumbnail.quadrants) == ([32, 48], "BRYG"))
        #expect(CGImageSourceCreateImageAtIndex(source, 1, nil) == nil)
    }

    @Test func whatIsNoPictureHasNoImages() throws {
        let source = try #require(CGImageSourceCreateWithData(Data("hello".utf8) as CFData, nil))
        #expect(CGImageSourceGetCount(source) == 0)
        #expect(CGImageSourceCopyPropertiesAtIndex(source, 0, nil) == nil)
        #expect(CGImageSourceCreateWithURL(scratch.url("absent") as CFURL, nil) == nil)
    }

    @Test(arguments: [UTType.jpeg, .png]) func writesMetadataThatExifToolReads(type: UTType) throws {
        let url = scratch.url("out").appendingPathExtension(for: type)
        let destination = try #require(
            CGImageDestinationCreateWithURL(url as CFURL, type.identifier as CFString, 1, nil))
        let changes: [CFString: Any] = [
            kCGImagePropertyMakerAppleDictionary: ["17": "PAIR-ID"],
            kCGImagePropertyExifDictionary: [
                kCGImagePropertyExifUserComment: "café", kCGImagePropertyExifExposureBiasValue: -1.5,
            ],
        ]
        CGImageDestinationAddImageFromSource(destination, try tagged("a.jpg"), 0, changes as CFDictionary)
        #expect(CGImageDestinationFinalize(destination))
        #expect(!CGImageDestinationFinalize(destination))
        let read = try exiftool(
            url, "Make", "Orientation", "ExposureTime", "ExposureCompensation", "UserComment", "GPSLatitude#",
            "GPSTimeStamp", "Apple:all", "Warning")
        #expect(read == ["Acme", "6", "0.004", "-1.5", "café", "-33.8568", "01:02:03", "PAIR-ID"])
        let again = try #require(CGImageSourceCreateWithURL(url, nil))
        #expect(
            CGImageSourceCopyPropertiesAtIndex(again, 0, nil)?["{MakerApple}"] as? [String: String] == ["17": "PAIR-ID"]
        )
        #expect(CGImageSourceCreateImageAtIndex(again, 0, nil)?.quadrants == Quadrants.upright)
    }

    @Test func nullRemovesThePlace() throws {
        let data = NSMutableData()
        let destination = try #require(CGImageDestinationCreateWithData(data as CFMutableData, kUTTypeJPEG, 1, nil))
        let changes = NSMutableDictionary()
        changes[kCGImagePropertyGPSDictionary] = kCFNull
        changes[kCGImageDestinationImageMaxPixelSize] = 48
        CGImageDestinationAddImageFromSource(destination, try tagged("a.heic"), 0, changes as CFDictionary)
        #expect(CGImageDestinationFinalize(destination))
        let url = try scratch.write("out.jpg", data as Data)
        #expect(try exiftool(url, "Make", "ImageWidth", "GPS:all") == ["Acme", "48"])
    }

    @Test func aDestinationThatCannotFinishLeavesNoFile() throws {
        #expect(CGImageDestinationCreateWithData(NSMutableData(), UTType.heic.identifier, 1, nil) == nil)
        let empty = try #require(CGImageDestinationCreateWithURL(scratch.url("out.jpg"), kUTTypeJPEG, 1, nil))
        #expect(!CGImageDestinationFinalize(empty))
        #expect(!FileManager.default.fileExists(atPath: scratch.url("out.jpg").path))
    }
}
