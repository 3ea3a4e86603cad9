import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

@Suite struct JPEGTests {
    let files: CameraFiles

    init() throws { files = try CameraFiles() }

    @Test(arguments: Orientation.allCases) func standsUprightAtEverySize(orientation: Orientation) throws {
        let source = try ImageSource.at(
            Quadrants.write("a.jpg", in: files.scratch, width: 400, height: 300, orientation: orientation))
        let upright = orientation.upright(box(400, 300))
        for side in [21, 99, 201, 400] {
            let encoded = try source.render(RenderRequest(target: .fit(box(side, side)), output: .jpeg(quality: 90)))
            #expect(encoded.sourceSize == upright)
            for picture in [try source.pixels(.fit(box(side, side))), try PixelBuffer(jpeg: #require(encoded.encoded))]
            {
                #expect(picture.size == upright.fitting(box(side, side)))
                #expect(picture.quadrants == orientation.quadrants)
            }
        }
        let corner = try source.pixels(crop: PixelRect(x: upright.width - 50, y: 0, width: 500, height: 40))
        #expect(corner.size == box(50, 40))
        #expect(Set(corner.quadrants) == [Array(orientation.quadrants)[1]])
        let stored = try source.render(RenderRequest(upright: false))
        #expect(stored.orientation == orientation)
        #expect(stored.pixels?.quadrants == Quadrants.upright)
    }

    @Test(arguments: [
        "Q=85,subsample_mode=on", "Q=100,subsample_mode=off", "Q=90,restart_interval=7", "Q=80,optimize_coding",
        "Q=90,interlace", "4:2:2", "grey",
    ])
    func everyScaleIsCloseToAReductionOfTheWhole(kind: String) throws {
        let size = box(810, 598)
        let scene = try files.scene("scene.png", box(810, 598))
        let url =
            switch kind {
            case "grey": try files.vips("colourspace", scene, to: "a.jpg", ["b-w"])
            case "4:2:2": try files.encode("a.jpg", from: "movie=\(scene.path)", ["-pix_fmt", "yuvj422p", "-q:v", "2"])
            default: try files.vips("copy", scene, to: "a.jpg[\(kind)]")
            }
        let source = try ImageSource.at(url)
        let whole = try PixelBuffer(readByVips: url, size: size)
        // One width for each number of eighths.
        for width in [60, 150, 240, 320, 400, 490, 580, 810] {
            let result = try source.render(RenderRequest(target: .fit(box(width, width))))
            #expect(result.warning == nil)
            #expect(try #require(result.pixels).psnr(whole.resized(to: result.size)) > 35, "at \(width)")
        }
        let crop = PixelRect(x: 301, y: 103, width: 300, height: 200)
        #expect(
            try source.pixels(.exact(box(90, 60)), crop: crop).psnr(whole.resized(to: box(90, 60), crop: crop)) > 35)
    }

    @Test(arguments: ["Q=75", "interlace", "restart_interval=5"], [40, 400])
    func aFileThatEndsEarlyShowsWhatItHas(options: String, side: Int) throws {
        let url = try files.vips(
            "copy", Quadrants.write("a.png", in: files.scratch, width: 400, height: 300), to: "a.jpg[strip,\(options)]")
        let bytes = try Data(contentsOf: url)
        let result = try ImageSource.bytes(bytes.prefix(bytes.count * 6 / 10)).render(
            RenderRequest(target: .fit(box(side, side))))
        #expect(result.pixels?.quadrants.prefix(2) == "RG")
        // The first scans of a progressive file can hold all that a small picture needs.
        if options != "interlace" || side == 400 { #expect(result.warning != nil) }
    }

    @Test(arguments: [1, 7, 40, 1000]) func anyNumberOfCoresGivesTheSamePixels(interval: Int) throws {
        let scene = try files.scene("scene.png", box(160, 1100))
        let source = try ImageSource.at(files.vips("copy", scene, to: "a.jpg[restart_interval=\(interval)]"))
        // An idle pool lends all its cores to one request.
        let pictures = try [1, 3].map { cores in
            var configuration = WorkerPool.Configuration()
            configuration.workerCount = cores
            return try WorkerPool(configuration).render(source, RenderRequest(target: .fit(box(400, 400))))
        }
        #expect(pictures[0].pixels != nil && pictures[0].pixels == pictures[1].pixels)
    }

    /// Appends a preview, listed in a multi-picture index as cameras do.
    private func jpeg(_ main: Data, preview: Data) -> ImageSource {
        func joined(offset: Int) -> [UInt8] {
            let entries = [0x03_0000, 0, 0, 0, 0x01_0001, preview.count, offset, 0].flatMap { [UInt8].big($0, 4) }
            return CameraFiles.jpeg(
                Array(main), adding: 0xE2, "MPF\0".utf8 + TIFFBuilder.file(main: [0xB002: .bytes(entries)]))
        }
        let indexStart = 10
        return .bytes(Data(joined(offset: joined(offset: 0).count - indexStart) + preview))
    }

    @Test func aPreviewStandsInOnlyWhenItIsLargeEnoughAndAlike() throws {
        func grey(_ level: UInt8, _ size: PixelSize) throws -> Data {
            try PixelBuffer(size) { _, _ in [level, level, level, 255] }.jpegData(quality: 100)
        }
        func level(preview: Data, at side: Int) throws -> UInt8 {
            try jpeg(grey(100, box(400, 300)), preview: preview).pixels(.fit(box(side, side))).middle.x
        }
        #expect(try level(preview: grey(102, box(160, 120)), at: 80) == 102)
        #expect(try level(preview: grey(102, box(160, 120)), at: 150) == 100, "too small")
        #expect(try level(preview: grey(140, box(160, 120)), at: 80) == 100, "stale")
        #expect(try level(preview: grey(102, box(160, 160)), at: 80) == 100, "another shape")
    }
}
