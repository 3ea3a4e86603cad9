import Foundation
import PhotosCore
import PhotosFormats
import PhotosTestSupport
import Testing

/// The places that makers keep in forms of their own. exiftool is the witness that each sample has one.
struct LocationEraserTests {
    let files: CameraFiles

    private static let place = "Quidi Vidi"

    init() throws { files = try CameraFiles() }

    private func read(_ tag: String, from url: URL) throws -> String {
        try Tool.attempt("exiftool", ["-m", "-ee", "-s3", "-n", "-\(tag)", url.path]).text
            .trimmingCharacters(in: .whitespacesAndNewlines)
    }

    /// Erases a file's places, expects that exiftool's reading of `tag` loses `value`, and returns the new bytes.
    @discardableResult
    private func expectErased(
        _ tag: String, _ value: String = place, in bytes: [UInt8], keeping kept: String? = nil,
        at location: SourceLocation = #_sourceLocation
    ) throws -> [UInt8] {
        let url = try files.scratch.write("sample", bytes)
        #expect(try read(tag, from: url).contains(value), sourceLocation: location)
        let file = try FileSystem().openOrCreate(FilePath(url))
        try LocationEraser(ByteSource(file)).apply(to: file)
        let erased = try files.bytes("sample")
        #expect(try !read(tag, from: url).contains(value), sourceLocation: location)
        #expect(erased.count == bytes.count && erased.firstRange(of: text(Self.place)) == nil, sourceLocation: location)
        if let kept { #expect(try read(kept, from: url) == "Kept value", sourceLocation: location) }
        return erased
    }

    private func picture(make: String, note: [UInt8]) -> [UInt8] {
        jpeg(exifSegment(main: [0x10F: .text(make)], exif: [0x927C: .bytes(note)]))
    }

    /// Where the note of ``picture(make:note:)`` lies behind the TIFF header.
    private static let noteOffset = 26

    private func little(_ width: Int, _ values: Int...) -> [UInt8] {
        values.flatMap { [UInt8].big($0, width).reversed() }
    }

    @Test(arguments: [0, noteOffset]) func samsungsNoteLosesItsPlaceNames(base: Int) throws {
        let fields: TIFFBuilder.Fields = [
            1: .bytes(text("0100")), 0x30: .text(Self.place), 0x31: .text(Self.place), 0xA001: .text("Kept value"),
        ]
        let note = TIFFBuilder.directory(fields, at: base)
        try expectErased("LocationName", in: picture(make: "SAMSUNG", note: note), keeping: "FirmwareName")
    }

    @Test(arguments: [("Panasonic", "Panasonic\0\0\0"), ("LEICA", "LEICA\0\0\0")])
    func panasonicsNoteLosesItsPlaceNames(make: String, label: String) throws {
        let fields: TIFFBuilder.Fields = [0x51: .text("Kept value"), 0x6D: .bytes(text(Self.place))]
        let note = text(label) + TIFFBuilder.directory(fields, at: Self.noteOffset + label.count)
        try expectErased("City", in: picture(make: make, note: note), keeping: "LensType")
    }

    @Test func aNoteThatAnEditorMovedIsErasedWhole() throws {
        let note = text("Panasonic\0\0\0") + TIFFBuilder.directory([0x6D: .bytes(text(Self.place))], at: 700)
        let file = try FileSystem().openOrCreate(
            FilePath(files.scratch.write("moved.jpg", picture(make: "Panasonic", note: note))))
        try LocationEraser(ByteSource(file)).apply(to: file)
        #expect(try files.bytes("moved.jpg").firstRange(of: text(Self.place)) == nil)
    }

    private static let nikonLocation =
        text("0100") + [1] + text("CAN") + [0] + text(place) + [UInt8](repeating: 0, count: 60)

    @Test func nikonsNoteLosesItsPlaceName() throws {
        let fields = TIFFBuilder.file(main: [0x1D: .text("Kept value"), 0x39: .bytes(Self.nikonLocation)])
        let note = text("Nikon\0") + [2, 0x10, 0, 0] + fields
        try expectErased("Location", in: picture(make: "NIKON", note: note), keeping: "SerialNumber")
    }

    @Test func aSamsungTrailerLosesItsCountry() throws {
        let blocks = [(0x0100, "SoundShot_000", "Kept value"), (0x0AA1, "MCC_Data", "302")].map { type, name, value in
            (type: type, bytes: little(2, 0, type) + little(4, name.count) + text(name + value))
        }
        var directory = text("SEFH") + little(4, 106, blocks.count)
        for (index, block) in blocks.enumerated() {
            directory +=
                little(2, 0, block.type) + little(4, blocks[index...].flatMap(\.bytes).count, block.bytes.count)
        }
        let trailer = blocks.flatMap(\.bytes) + directory + little(4, directory.count) + text("SEFT")
        let erased = try expectErased("MCCData", "302", in: jpeg() + trailer)
        #expect(erased.firstRange(of: text("Kept value")) != nil)
    }

    @Test func kodaksDirectoryLosesItsPosition() throws {
        let kodak = TIFFBuilder.directory([0x402: .text(Self.place)], at: 8)
        let fields: TIFFBuilder.Fields = [0x100: .shorts([4]), 0x101: .shorts([4]), 0x8290: .longs([8])]
        try expectErased("GPSString", in: TIFFBuilder.file(main: fields, pixels: kodak))
    }

    @Test func aThermalPictureLosesItsPosition() throws {
        let record = little(4, 1) + text("0220N\0W\0") + little(4, 0) + little(8, Int(47.5.bitPattern), 0)
        var data = text("FFF\0") + [UInt8](repeating: 0, count: 16) + words(4, 100, 64, 1)
        data +=
            [UInt8](repeating: 0, count: 32) + words(2, 0x2B, 1) + words(4, 100, 1, 96, record.count, 0, 0, 0) + record
        let segments = [data[..<114], data[114...]].enumerated().flatMap { index, piece in
            segment(0xE1, text("FLIR\0") + [1, UInt8(index), 1], Array(piece))
        }
        try expectErased("GPSLatitude", "47.5", in: jpeg(segments))
    }

    @Test func aJPEGXLLosesItsPlacesInPlainAndCompressedBoxes() throws {
        let gps: TIFFBuilder.Fields = [1: .text("N"), 2: .fractions([47, 1, 30, 1, 0, 1])]
        let file =
            box("JXL ", [0x0D, 0x0A, 0x87, 0x0A]) + box("ftyp", text("jxl "), words(4, 0), text("jxl "))
            + box("Exif", words(4, 0), TIFFBuilder.file(main: [0x10F: .text("Kept value")], gps: gps))
            + box("brob", text("xml "), text(Self.place)) + box("jxlc", [0xFF, 0x0A, 0, 0])
        let erased = try expectErased("GPSLatitude", "47.5", in: file, keeping: "Make")
        #expect(erased.suffix(12) == file.suffix(12))
    }

    /// A movie that has these boxes at the end of its header.
    private func movie(adding boxes: [UInt8]) throws -> [UInt8] {
        try files.movie("plain.mov")
        let plain = try files.bytes("plain.mov")
        let start = try #require(plain.firstRange(of: text("moov"))).upperBound
        return plain[..<(start - 8)] + box("moov", Array(plain[start...]), boxes)
    }

    @Test func aNikonMovieLosesItsPlaceName() throws {
        let tags = words(4, 0x200_0039) + words(2, 7, Self.nikonLocation.count) + Self.nikonLocation
        try expectErased("Location", in: movie(adding: box("udta", box("NCDT", box("NCTG", tags, words(4, 0, 0))))))
    }

    @Test func aPentaxMovieLosesItsPosition() throws {
        let position = text("GPS_") + [2, 3, 0, 0] + text("N\0") + little(4, 47, 1, 30, 1, 0, 1)
        let payload = [UInt8](repeating: 0, count: 0xC7) + position + [UInt8](repeating: 0, count: 200)
        try expectErased("GPS:GPSLatitude", "47.5", in: movie(adding: box("udta", box("PENT", payload))))
    }

    private static let sentence = text("$GPRMC,120000.00,A,4730.0000,N,05242.0000,W,0.0,0.0,010524,,,A*00\r\n")

    @Test func aDashboardCameraLosesItsRoute() throws {
        try expectErased("GPSLatitude", "47.5", in: movie(adding: []) + box("udat", Self.sentence))
    }

    /// Readings in GoPro's own form: a stream with its scale, and one fix at 47.5° north.
    private var goProReadings: [UInt8] {
        func entry(_ key: String, _ type: UInt8, size: Int, _ value: [UInt8]) -> [UInt8] {
            text(key) + [type, UInt8(size)] + words(2, value.count / size) + value
        }
        let signed = UInt8(ascii: "l")
        let precision = entry("GPSP", signed, size: 4, words(4, 125))
        let scale = entry("SCAL", signed, size: 4, words(4, 10, 10, 1, 1, 1))
        let fix = entry("GPS5", signed, size: 20, words(4, 475, 527, 0, 0, 0))
        return entry("DEVC", 0, size: 1, entry("STRM", 0, size: 1, precision + scale + fix))
    }

    @Test func aGoProPictureLosesItsReadings() throws {
        let file = jpeg(exifSegment(main: [0x10F: .text("Kept value")]), segment(0xE6, text("GoPro\0"), goProReadings))
        try expectErased("GPSLatitude", "47.5", in: file, keeping: "Make")
    }

    @Test func aGoProMovieLosesItsReadings() throws {
        let data = box("udta", box("FIRM", text("Kept value")), box("GPMF", goProReadings))
        // In a movie, some versions of exiftool read all of a stream but the fix itself.
        let erased = try expectErased(
            "GPSHPositioningError", "1.25", in: movie(adding: data), keeping: "FirmwareVersion")
        #expect(erased.firstRange(of: words(4, 475, 527)) == nil)
    }

    @Test func aGarminMovieLosesItsRoute() throws {
        let identifier = words(4, 0x9B63_0F8D, 0x6374_40EC, 0x8204_BC5F, 0xF509_1728)
        // A half turn is 2 to the power of 31, so this is 45° north.
        let fix = words(4, 3_800_000_000, 0, 0, 1 << 29, 1 << 28)
        let route = box("uuid", identifier, [UInt8](repeating: 0, count: 17), fix)
        try expectErased("GPSLatitude", "45", in: movie(adding: route))
    }

    @Test func aBlackVueMovieLosesItsRoute() throws {
        let padding = box("free", box("cprt", text("Kept value")), box("gps ", text("[1714557600000]"), Self.sentence))
        try expectErased("GPSLatitude", "47.5", in: movie(adding: []) + padding, keeping: "Copyright")
    }

    @Test func aKenwoodMovieLosesItsRoute() throws {
        let fix = [0xFE, 0xFE] + text("20240501120000 20240501120000 N47300000W052420000")
        let route = box("udta", text("VIDEO" + String(repeating: "U", count: 22)), fix)
        try expectErased("GPSLatitude", "47.5", in: movie(adding: []) + route)
    }

    @Test func aThermalMovieLosesItsPosition() throws {
        let identifier = words(4, 0x7F2E_2100, 0x8B46_4918, 0xAFB1_DE70, 0x9A74_F6F5)
        let position = words(4, 0, Int(Float(47.5).bitPattern), Int(Float(52.7).bitPattern), 0, 0, 0, 0)
        try expectErased("GPSLatitude", "47.5", in: movie(adding: []) + box("udta", box("uuid", identifier, position)))
    }

    @Test func aGeoTIFFLosesItsPlaceOnTheMap() throws {
        let citation = Self.place + "|"
        let fields: TIFFBuilder.Fields = [
            0x100: .shorts([4]), 0x101: .shorts([4]), 0x10F: .text("Kept value"),
            33922: .fractions([0, 1, 0, 1, 0, 1, 527, 10, 475, 10, 0, 1]),
            34735: .shorts([1, 1, 0, 1, 1026, 34737, citation.count, 0]), 34737: .text(citation),
        ]
        try expectErased("ModelTiePoint", "47.5", in: TIFFBuilder.file(main: fields), keeping: "Make")
        try expectErased("GTCitation", in: TIFFBuilder.file(main: fields))
    }

    @Test func anInsta360TrailerLosesItsRoute() throws {
        let fix =
            little(4, 1_714_557_600, 0) + little(2, 0) + text("A") + little(8, Int(47.5.bitPattern)) + text("N")
            + little(8, Int(52.7.bitPattern)) + text("W") + little(8, 0, 0, 0)
        let records = fix + little(2, 0x700) + little(4, fix.count)
        let footer = little(8, 0, 0, 0, 0) + little(4, records.count + 72, 3) + text("8db42d694ccc418790edff439fe026bf")
        try expectErased("GPSLatitude", "47.5", in: movie(adding: []) + records + footer)
    }

    @Test func aRouteAmongTheFramesIsRefused() throws {
        let file = try movie(adding: []) + box("mdat", Self.sentence)
        #expect(throws: FormatError.self) { try LocationEraser(ByteSource(file)) }
    }

    @Test func aCamcorderClipIsRefusedOnlyIfItsFramesHaveAPosition() throws {
        var clip = avchd(zone: 2)
        #expect(try LocationEraser(ByteSource(clip)).isEmpty)
        // The maker's entry becomes the degrees of a latitude.
        clip[try #require(clip.firstRange(of: [0xE0, 1, 8])).lowerBound] = 0xB2
        let error = #expect(throws: FormatError.self) { try LocationEraser(ByteSource(clip)) }
        #expect(error?.description.contains("into the video's frames") == true)
    }
}
