import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

/// Little CMS is the reference, through libvips's program and with libvips's own profiles.
struct ColorTests {
    private let files: CameraFiles
    /// A chart of 16 levels of each of red, green and blue.
    private let chart: PixelBuffer
    private let size = box(64, 64)

    init() throws {
        files = try CameraFiles()
        chart = try PixelBuffer(size) { x, y in
            let index = y * 64 + x
            return [UInt8(index % 16 * 17), UInt8(index / 16 % 16 * 17), UInt8(index / 256 * 17), 255]
        }
    }

    private var wideChart: PixelBuffer {
        get throws {
            try PixelBuffer(size: size, hasAlpha: false, format: PixelFormat(isWide: true, depth: .eight), bytes: chart.bytes)
        }
    }

    /// Has Little CMS convert a file, in 16 bits, since its shortcuts for 8 bits are themselves a few levels off.
    private func reference(_ file: URL, to profile: String, _ options: [String]) throws -> PixelBuffer {
        let light = try files.vips("icc_import", file, to: "light.v", ["--pcs", "xyz"] + options)
        let deep = try files.vips("icc_export", light, to: "deep.v", ["--output-profile", profile, "--depth", "16"])
        let samples = try Data(contentsOf: files.vips("copy", deep, to: "deep.raw")).withUnsafeBytes {
            $0.bindMemory(to: UInt16.self).map { UInt8((Int($0) + 128) / 257) }
        }
        return try PixelBuffer(size) { x, y in
            let start = 3 * (y * size.width + x)
            return [samples[start], samples[start + 1], samples[start + 2], 255]
        }
    }

    @Test func ourProfileIsDisplayP3() throws {
        let file = try files.scratch.write("a.png", wideChart.pngData())
        #expect(try reference(file, to: "p3", ["--embedded"]).distance(to: chart) <= 1)
        let jpeg = try files.scratch.write("a.jpg", wideChart.jpegData(quality: 90))
        #expect(try Tool.run("exiftool", ["-s3", "-ProfileDescription", jpeg.path]).text == "Display P3\n")
        #expect(try PixelBuffer(jpeg: Data(contentsOf: jpeg)).format.isWide)
    }

    @Test func displayP3IsKeptOrConvertedAsLittleCMSDoes() throws {
        let file = try files.scratch.write("a.png", wideChart.pngData())
        let kept = try ImageSource.at(file).pixels(in: .wide)
        #expect(try kept == wideChart)
        let expected = try reference(file, to: "srgb", ["--embedded"])
        #expect(try ImageSource.at(file).pixels().distance(to: expected) <= 1)
        #expect(try kept.converted(to: .standard).distance(to: expected) <= 1)
        let deep = try kept.converted(to: PixelFormat(isWide: true, depth: .sixteen))
        #expect(try deep.converted(to: .standard).distance(to: expected) <= 1)
    }

    @Test func sRGBBecomesDisplayP3AsInLittleCMS() throws {
        let file = try files.scratch.write("a.png", chart.pngData())
        let wide = try chart.converted(to: PixelFormat(isWide: true, depth: .eight))
        #expect(try wide.distance(to: reference(file, to: "p3", ["--input-profile", "srgb"])) <= 1)
        #expect(try ImageSource.at(file).pixels(in: .hdr) == chart, "a source gets no more than it has")
    }

    @Test func aThumbnailIsNarrowedOnlyIfThatLosesNothing() throws {
        #expect(try wideChart.narrowedIfLossless().format.isWide)
        #expect(try chart.converted(to: PixelFormat(isWide: true, depth: .eight)).narrowedIfLossless().format == .standard)
    }

    @Test(arguments: [false, true]) func sixteenBitsSurviveTurningResizingAndPNG(hasAlpha: Bool) throws {
        // Neighbours differ by a fraction of a level of 8 bits.
        let samples = (0..<size.width * size.height).map { index -> SIMD4<UInt16> in
            [UInt16(30_000 + index % 64 * 16), 1000, 65_000, hasAlpha ? 40_000 : .max]
        }
        let ramp = try PixelBuffer(
            size: size, hasAlpha: hasAlpha, format: PixelFormat(isWide: false, depth: .sixteen),
            bytes: samples.withUnsafeBytes { Data($0) })
        let file = ImageSource.bytes(try ramp.pngData())
        for picture in [try file.pixels(in: .deep, .fit(box(32, 32))), try ramp.resized(to: box(32, 32))] {
            let column = try picture.upright(from: .right).cropped(to: PixelRect(x: 5, y: 4, width: 1, height: 24))
            let reds = column.bytes.withUnsafeBytes { $0.bindMemory(to: SIMD4<UInt16>.self).map { Int($0.x) } }
            #expect(picture.hasAlpha == hasAlpha && reds.count == 24)
            for (row, red) in reds.enumerated() { #expect(abs(red - (30_008 + 32 * (row + 4))) <= 4) }
        }
        #expect(try file.pixels().middle.isNear([119, 4, 253, hasAlpha ? 156 : 255], by: 1))
    }

    @Test func aDamagedProfileCostsOnlyItself() throws {
        var jpeg = try wideChart.jpegData(quality: 100)
        jpeg.replace(Data("acsp".utf8), with: Data("????".utf8))
        let picture = try ImageSource.bytes(jpeg).pixels(in: .hdr)
        #expect(picture.format == .standard && picture.psnr(chart) > 40)
    }
}
