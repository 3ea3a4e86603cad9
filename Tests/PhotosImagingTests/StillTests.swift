import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

@Suite struct StillTests {
    let files: CameraFiles
    let brick: Pixel = [200, 80, 40, 255]
    let fromSRGB = ["--input-profile", "srgb", "--black-point-compensation"]

    init() throws { files = try CameraFiles() }

    @Test(arguments: ["png", "gif", "webp", "tif", "bmp"]) func readsEveryFormat(suffix: String) throws {
        let png = try Quadrants.write("a.png", in: files.scratch, width: 200, height: 120)
        let url =
            try suffix == "bmp"
            ? files.encode("b.bmp", from: "movie=\(png.path)") : files.vips("copy", png, to: "b.\(suffix)")
        let source = try ImageSource.at(url)
        #expect(try source.pixels().quadrants == Quadrants.upright)
        #expect(try source.pixels(.cover(box(12, 12))).size == box(20, 12))
        #expect(
            try source.pixels(.exact(box(8, 8)), crop: PixelRect(x: 120, y: 20, width: 80, height: 80)).quadrants
                == "GGYY")
        #expect(try WorkerPool.shared.probe(source).size == box(200, 120))
    }

    @Test func aTIFFIsTurned() throws {
        let source = try ImageSource.at(
            Quadrants.write("a.tif", in: files.scratch, width: 200, height: 120, orientation: .right))
        #expect(try source.pixels().quadrants == Orientation.right.quadrants)
        #expect(try WorkerPool.shared.probe(source).size == box(120, 200))
    }

    @Test func anAlphaChannelThatHidesNothingIsDropped() throws {
        #expect(try !ImageSource.at(files.plain(brick, hasAlpha: true)).pixels().hasAlpha)
    }

    @Test func alphaIsKeptExceptInAJPEG() throws {
        let source = try ImageSource.at(files.plain([0, 0, 255, 128], hasAlpha: true))
        #expect(try source.pixels().middle == [0, 0, 255, 128])
        let png = try #require(source.render(RenderRequest(target: .fit(box(4, 4)), output: .png)).encoded)
        #expect(try ImageSource.bytes(png).pixels().middle.isNear([0, 0, 255, 128], by: 1))
        let jpeg = try source.render(RenderRequest(output: .jpeg(quality: 90)))
        #expect(jpeg.hasAlpha)
        #expect(try PixelBuffer(jpeg: #require(jpeg.encoded)).middle.isNear([127, 127, 255, 255]))
    }

    @Test(
        .bug("https://github.com/photoprism/photoprism/issues/1522"),
        arguments: [
            ("a.jpg[Q=95]", "p3"), ("a.png", "p3"), ("a.jpg[Q=95]", "cmyk"), ("a.jpg[Q=95,strip]", "cmyk"),
            ("a.tif", "cmyk"),
        ])
    func profilesAreApplied(name: String, profile: String) throws {
        let url = try files.vips("icc_transform", files.plain(brick), to: name, [profile] + fromSRGB)
        let source = try ImageSource.at(url)
        let encoded = try #require(source.render(RenderRequest(output: .jpeg(quality: 90))).encoded)
        for picture in [try source.pixels(), try PixelBuffer(jpeg: encoded)] {
            #expect(picture.middle.isNear(brick, by: profile == "cmyk" ? 8 : 3))
        }
    }

    @Test func sixteenBitsComeDownToEight() throws {
        // In 16 bits, white is 257 times its level in 8.
        let deep = try files.vips("linear", files.plain(brick), to: "deep.v", ["257", "0"])
        let marked = try files.vips(
            "copy", files.vips("cast", deep, to: "cast.v", ["ushort"]), to: "a.png", ["--interpretation", "rgb16"])
        #expect(try ImageSource.at(marked).pixels().middle == brick)
    }

    @Test func exifCanSayAdobeRGB() throws {
        try files.vips("copy", files.plain([175, 81, 47, 255]), to: "a.jpg[Q=95]")
        let url = try files.tag("a.jpg", ["-ColorSpace=65535", "-InteropIndex=R03"])
        #expect(try ImageSource.at(url).pixels().middle.isNear(brick))
    }

    @Test(.bug("https://github.com/libvips/libvips/issues/831"))
    func aProfileThatCannotApplyIsIgnored() throws {
        let plain = try files.plain(brick)
        let p3 = try files.vips("icc_transform", plain, to: "p3.jpg", ["p3"] + fromSRGB)
        let profile = try files.scratch.write("p3.icc", Tool.run("exiftool", ["-b", "-ICC_Profile", p3.path]).output)
        try files.vips("icc_transform", plain, to: "ink.jpg[Q=95]", ["cmyk"] + fromSRGB)
        #expect(
            try ImageSource.at(files.tag("ink.jpg", ["-ICC_Profile<=\(profile.path)"])).pixels().middle.isNear(
                brick, by: 8))

        let jpeg = try PixelBuffer(box(16, 16)) { _, _ in brick }.jpegData(quality: 95)
        let garbled = CameraFiles.jpeg(Array(jpeg), adding: 0xE2, Array("ICC_PROFILE\0\u{1}\u{1}not a profile".utf8))
        #expect(try ImageSource.bytes(Data(garbled)).pixels().middle.isNear(brick))
    }

    @Test func sensorDataIsDeveloped() throws {
        let source = try ImageSource.at(files.raw("a.dng", taken: "2020:01:02 03:04:05"))
        for side in [64, 16] {
            let result = try source.render(RenderRequest(target: .fit(box(side, side))))
            #expect(result.size == box(side, side * 3 / 4))
            #expect(result.warning == nil)
            #expect(try #require(result.pixels).middle.min() > 100)
        }
        let probe = try WorkerPool.shared.probe(source)
        #expect(probe.size == box(64, 48))
        #expect(probe.creationTime == Date(timeIntervalSince1970: 1_577_934_245) && probe.creationTimeIsLocal)
    }

    @Test func aRAWFileWithNoSensorDataShowsItsPreview() throws {
        let preview = try Data(contentsOf: Quadrants.write("a.jpg", in: files.scratch, width: 160, height: 120))
        let main: TIFFBuilder.Fields = [0x112: .shorts([6]), 0xC612: .bytes([1, 4, 0, 0])]
        let result = try ImageSource.bytes(Data(TIFFBuilder.file(main: main, pixels: Array(preview)))).render()
        #expect(result.pixels?.quadrants == Orientation.right.quadrants)
        #expect(result.warning?.contains("preview") == true)
    }
}
