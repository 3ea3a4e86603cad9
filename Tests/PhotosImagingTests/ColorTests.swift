import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

/// Little CMS is the reference, through its own calculator.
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
            try PixelBuffer(
                size: size, hasAlpha: false, format: PixelFormat(isWide: true, depth: .eight), bytes: chart.bytes)
        }
    }

    /// Has Little CMS convert the chart in floating point. A profile is a file, or `*sRGB` for its own.
    private func reference(from source: String, to target: String) throws -> PixelBuffer {
        let colors = (0..<size.width * size.height).map { chart[$0 % size.width, $0 / size.width] }
        let list = try files.scratch.write("colors", Data(colors.map { "\($0.x) \($0.y) \($0.z)\n" }.joined().utf8))
        let script = #"transicc -n -t1 "-i$1" "-o$2" <"$3""#
        let words = try Tool.run("sh", ["-c", script, "sh", source, target, list.path]).text
        let levels = words.split(whereSeparator: \.isWhitespace).compactMap { Double($0) }
        try #require(levels.count == 3 * colors.count)
        return try PixelBuffer(size) { x, y in
            let color = levels[(3 * (y * size.width + x))...].prefix(3).map { UInt8(min(max($0, 0), 255).rounded()) }
            return Pixel(color + [255])
        }
    }

    private var ourProfile: String { get throws { try files.scratch.write("p3.icc", DisplayP3Profile.bytes).path } }

    @Test func filesAreMarkedAsDisplayP3() throws {
        let png = try files.scratch.write("a.png", wideChart.pngData())
        #expect(try Array(Tool.run("exiftool", ["-b", "-ICC_Profile", png.path]).output) == DisplayP3Profile.bytes)
        let jpeg = try files.scratch.write("a.jpg", wideChart.jpegData(quality: 90))
        #expect(try Tool.run("exiftool", ["-s3", "-ProfileDescription", jpeg.path]).text == "Display P3\n")
        #expect(try PixelBuffer(jpeg: Data(contentsOf: jpeg)).format.isWide)
    }

    @Test func displayP3IsKeptOrConvertedAsLittleCMSDoes() throws {
        let file = try files.scratch.write("a.png", wideChart.pngData())
        let kept = try ImageSource.at(file).pixels(in: .wide)
        #expect(try kept == wideChart)
        let expected = try reference(from: ourProfile, to: "*sRGB")
        #expect(try ImageSource.at(file).pixels().distance(to: expected) <= 1)
        #expect(try kept.converted(to: .standard).distance(to: expected) <= 1)
        let deep = try kept.converted(to: PixelFormat(isWide: true, depth: .sixteen))
        #expect(try deep.converted(to: .standard).distance(to: expected) <= 1)
    }

    @Test func sRGBBecomesDisplayP3AsInLittleCMS() throws {
        let file = try files.scratch.write("a.png", chart.pngData())
        let wide = try chart.converted(to: PixelFormat(isWide: true, depth: .eight))
        #expect(try wide.distance(to: reference(from: "*sRGB", to: ourProfile)) <= 1)
        #expect(try ImageSource.at(file).pixels(in: .hdr) == chart, "a source gets no more than it has")
    }

    @Test func aThumbnailIsNarrowedOnlyIfThatLosesNothing() throws {
        #expect(try wideChart.narrowedIfLossless().format.isWide)
        #expect(
            try chart.converted(to: PixelFormat(isWide: true, depth: .eight)).narrowedIfLossless().format == .standard)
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
