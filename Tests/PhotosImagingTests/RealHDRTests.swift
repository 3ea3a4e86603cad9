import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

private let corpus = ProcessInfo.processInfo.environment["PHOTOKIT_CORPUS"]

/// Other programs take real files apart, and the formula of each specification is applied to what they give.
@Suite(.enabled(if: corpus != nil, "set PHOTOKIT_CORPUS to the corpus"))
struct RealHDRTests {
    private let files: CameraFiles

    init() throws { files = try CameraFiles() }

    private func url(_ name: String) -> URL { URL(fileURLWithPath: "\(corpus ?? "")/media/\(name)") }

    private func number(_ tag: String, in file: URL) throws -> Double {
        let lines = try Tool.run("exiftool", ["-s3", "-n", "-ee", "-\(tag)", file.path]).text.split(separator: "\n")
        return try #require(lines.first.flatMap { Double($0) })
    }

    private func secondPicture(of jpeg: URL) throws -> URL {
        try files.scratch.write("map.jpg", Tool.run("exiftool", ["-b", "-MPImage2", jpeg.path]).output)
    }

    /// The picture and the gain map as libheif decodes them.
    private func parts(ofHEIC bytes: Data) throws -> (picture: URL, map: URL) {
        let file = try files.scratch.write("a.heic", bytes)
        try Tool.run("heif-convert", ["-q", "100", "--with-aux", "--no-colons", file.path, files.url("a.jpg").path])
        return (files.url("a.jpg"), files.url("a-urn_com_apple_photo_2020_aux_hdrgainmap.jpg"))
    }

    private func appleGain(level: Double, headroom: Double) -> Double {
        1 + (headroom - 1) * (level < 0.081 ? level / 4.5 : pow((level + 0.099) / 1.099, 1 / 0.45))
    }

    /// Compares the light of small versions. `formula` takes the picture's light and the map's level from 0 to 1.
    private func compare(_ file: URL, picture: URL, map: URL, formula: (Double, Double) -> Double) throws {
        let mapSize = try size(of: map)
        let side = min(600, max(mapSize.width, mapSize.height))
        let ours = try ImageSource.at(file).pixels(in: .hdr, .fit(box(side, side)))
        let light = try ours.hdrLight()
        let (base, levels) = try (small(picture, ours.size), small(map, ours.size))
        let errors = light.indices.compactMap { index -> Double? in
            let (x, y) = (index % ours.size.width, index / ours.size.width)
            let expected = formula(linear(Double(base[x, y].y) / 255), Double(levels[x, y].y) / 255)
            // In the shadows one level of 8 bits is several per cent.
            return expected > 0.05 ? abs(Double(light[index].y) / expected - 1) : nil
        }.sorted()
        try #require(errors.count > 10_000)
        #expect(errors[errors.count / 2] < 0.015)
        #expect(errors[errors.count * 95 / 100] < 0.06)
        #expect(ours.format.isWide && ours.gainMap?.headroom ?? 0 > 2)
    }

    private func size(of file: URL) throws -> PixelSize {
        let sides = try ["width", "height"].map {
            try #require(Int(Tool.run("vipsheader", ["-f", $0, file.path]).text.dropLast()))
        }
        return box(sides[0], sides[1])
    }

    private func small(_ file: URL, _ target: PixelSize) throws -> PixelBuffer {
        let copy = try files.scratch.write("\(UUID()).jpg", Data(contentsOf: file))
        return try PixelBuffer(readByVips: copy, resizedTo: target, size: size(of: copy))
    }

    @Test func aPixelsUltraHDR() throws {
        let file = url("jpeg/Ultra_HDR_Samples_Originals_05.jpg")
        let stops = try number("GainMapMax", in: file)
        try compare(file, picture: file, map: secondPicture(of: file)) { $0 * exp2(stops * $1) }
    }

    @Test func anIPhonesJPEG() throws {
        let file = url("jpeg/apple_gainmap_new.jpg")
        let headroom = try number("HDRGainMapHeadroom", in: file)
        try compare(file, picture: file, map: secondPicture(of: file)) { $0 * appleGain(level: $1, headroom: headroom) }
    }

    /// The first file has only its maker's note, whose tags are 0.88 and absent.
    @Test(arguments: [("pug.heic", exp2(1.8)), ("iphone_15_pro.heic", 3.847906)])
    func anIPhonesHEIC(name: String, headroom: Double) throws {
        let file = url("heic/\(name)")
        let (picture, map) = try parts(ofHEIC: Data(contentsOf: file))
        try compare(file, picture: picture, map: map) { $0 * appleGain(level: $1, headroom: headroom) }
    }

    /// The numbers are those of each file's `tmap` item.
    @Test(arguments: [
        ("iphone.heic", -0.001976, 2.289063, 0.826172), ("exif_subsec_timezone.heic", -0.333008, 1.635963, 0.839355),
    ])
    func aHEICOfISO21496(name: String, least: Double, most: Double, gamma: Double) throws {
        let file = url("heic/\(name)")
        // An older libheif refuses metadata that describes the `tmap` item too, so it is given none.
        let readable = try Data(contentsOf: file).replacing(Data("cdsc".utf8), with: Data("free".utf8))
        let (picture, map) = try parts(ofHEIC: readable)
        try compare(file, picture: picture, map: map) { light, level in
            (light + 1e-5) * exp2(least + (most - least) * pow(level, 1 / gamma)) - 1e-5
        }
    }
}
