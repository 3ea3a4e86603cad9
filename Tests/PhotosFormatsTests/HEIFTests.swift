import PhotosCore
import PhotosFormats
import PhotosTestSupport
import Testing

struct HEIFTests {
    @Test(.bug("https://github.com/strukturag/libheif/issues/1190"))
    func aGridWithAToneMapGivesADecoderAllItNeeds() throws {
        let file = try HEIFFile(ByteSource(heic()))
        let grid = try #require(try file.grid(of: file.primary))
        #expect((grid.rows, grid.columns, grid.size) == (1, 2, PixelSize(width: 100, height: 60)))
        #expect(try grid.tiles.map(file.data) == [[1, 1], [2, 2]])
        #expect(grid.tiles.map(\.decoderConfiguration) == [[9, 9], [9, 9]])
        #expect(file.color(of: file.primary).codes?.primaries == 12)
        #expect(file.thumbnails.map(\.id) == [4])
        #expect(file.auxiliaries(of: file.primary).map(\.id) == [5])
        #expect(file.alpha(of: file.primary) == nil)
        #expect(file.exif?.orientation == .up)
    }

    private static let turns: [([[UInt8]], exif: Int, Orientation)] = [
        ([box("irot", [3])], 6, .right), ([box("irot", [1])], 1, .left), ([box("irot", [0])], 6, .up), ([], 6, .right),
        ([box("imir", [1])], 6, .upMirrored), ([box("imir", [0])], 1, .downMirrored),
        ([box("irot", [3]), box("imir", [1])], 1, .leftMirrored),
        ([box("imir", [1]), box("irot", [3])], 1, .rightMirrored),
    ]

    @Test(.bug("https://github.com/strukturag/libheif/issues/227"), arguments: turns)
    func theContainerTurnsAndEXIFCountsOnlyWhereItIsSilent(boxes: [[UInt8]], exif: Int, expected: Orientation) throws {
        let bytes = heic(boxes, exifOrientation: exif)
        let file = try HEIFFile(ByteSource(bytes))
        #expect(file.orientation(of: file.primary) == expected)
        #expect(try facts(bytes).size == expected.upright(PixelSize(width: 100, height: 60)))
    }

    @Test func aCropIsGivenInStoredPixelsWhereverItStands() throws {
        // The top left 40x20 of the stored picture, which a clockwise turn takes to the top right.
        let before = [box("clap", words(4, 40, 1, 20, 1, -30, 1, -20, 1)), box("irot", [3])]
        let after = [box("irot", [3]), box("clap", words(4, 20, 1, 40, 1, 20, 1, -30, 1))]
        for boxes in [before, after] {
            let file = try HEIFFile(ByteSource(heic(boxes)))
            let crop = try #require(file.primary.crop)
            #expect((crop.x, crop.y, crop.size) == (0, 0, PixelSize(width: 40, height: 20)))
            #expect(try facts(heic(boxes)).size == PixelSize(width: 20, height: 40))
        }
    }

    @Test(arguments: [FileFormat.heic, .avif])
    func anEncodersFileReads(format: FileFormat) throws {
        let files = try CameraFiles()
        let source = try files.jpeg("a.jpg", taken: "2020:01:02 03:04:05")
        try Tool.run("heif-enc", (format == .avif ? ["-A"] : []) + [source.path, "-o", files.url("b").path])
        let found = try facts(files.url("b"))
        #expect(found.format == format && found.size == PixelSize(width: 64, height: 48))
        #expect(found.dates.first?.clock.description == "2020-01-02T03:04:05.000")
        let bytes = try files.bytes("b")
        #expect(try facts(Array(bytes.prefix(bytes.count * 2 / 3))).isTruncated)
    }
}
