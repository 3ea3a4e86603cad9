import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

@Suite struct HEIFTests {
    private static let turns: [(quarters: Int, mirrored: Bool, shown: Orientation)] = [
        (0, false, .up), (1, false, .left), (2, false, .down), (3, false, .right),
        (0, true, .upMirrored), (1, true, .rightMirrored), (2, true, .downMirrored), (3, true, .leftMirrored),
    ]

    /// The quadrants, with a white spot in the top left one that shows when the thumbnail was used.
    private static let markedQuadrants =
        "color=red:s=160x120,drawbox=80:0:80:60:lime:fill,drawbox=0:60:80:60:blue:fill,drawbox=80:60:80:60:yellow:fill,"
        + "drawbox=0:0:16:16:white:fill"

    private func hasWhiteCorner(_ picture: PixelBuffer) -> Bool {
        [2, picture.size.width - 3].contains { x in
            [2, picture.size.height - 3].contains { picture[x, $0].isNear([255, 255, 255, 255], by: 30) }
        }
    }

    @Test(.bug("https://github.com/libvips/libvips/issues/1373"), arguments: turns.indices)
    func standsUprightOnEitherSideOfItsThumbnail(index: Int) throws {
        let (quarters, mirrored, shown) = Self.turns[index]
        let turn = [HEICBuilder.turn(anticlockwise: quarters)] + (mirrored ? [HEICBuilder.mirror] : [])
        var heic = HEICBuilder()
        let main = try heic.quadrants(turn)
        heic.refer("thmb", from: try heic.picture(Self.markedQuadrants, box(160, 120), turn), to: [main])
        let source = ImageSource.bytes(heic.file(primary: main))
        for side in [159, 160, 162, 630] {
            let picture = try source.pixels(.fit(box(side, side)))
            #expect(picture.size == shown.upright(box(630, 472)).fitting(box(side, side)))
            #expect(picture.quadrants == shown.quadrants)
            #expect(hasWhiteCorner(picture) == (side <= 160))
        }
    }

    @Test(arguments: [("color=white", box(160, 120)), (markedQuadrants, box(160, 160))])
    func aStaleOrMisshapenThumbnailIsIgnored(source: String, size: PixelSize) throws {
        var heic = HEICBuilder()
        let main = try heic.quadrants()
        heic.refer("thmb", from: try heic.picture(source, size), to: [main])
        let picture = try ImageSource.bytes(heic.file(primary: main)).pixels(.fit(box(100, 100)))
        #expect(picture.quadrants == Quadrants.upright)
        #expect(!hasWhiteCorner(picture))
    }

    @Test(arguments: ["yuv420p10le", "yuv422p", "yuv444p12le", "yuvj420p", "gbrp", "gray", "gray10le"])
    func readsEverySampling(format: String) throws {
        var heic = HEICBuilder()
        let isGrey = format.hasPrefix("gray")
        let tile = try heic.picture(
            "color=\(isGrey ? "0x505050" : "0xC85028"),format=rgb24", box(128, 128), format: format)
        let main = heic.grid([tile, tile], columns: 2, box(251, 125))
        for side in [251, 60, 9] {
            let picture = try ImageSource.bytes(heic.file(primary: main)).pixels(.fit(box(side, side)))
            let corner = picture[picture.size.width - 1, picture.size.height - 1]
            #expect(corner.isNear(isGrey ? [80, 80, 80, 255] : [200, 80, 40, 255]))
        }
    }

    @Test func aCropDecodesOnlyItsTiles() throws {
        var heic = HEICBuilder()
        let main = try heic.quadrants()
        heic.damage(1)
        let source = ImageSource.bytes(heic.file(primary: main))
        let crop = try source.render(RenderRequest(crop: PixelRect(x: 330, y: 140, width: 100, height: 200)))
        #expect(crop.pixels?.quadrants == "GGYY")
        #expect(crop.warning == nil)

        let whole = try source.render()
        #expect(whole.pixels?.quadrants == "?GBY")
        #expect(whole.warning?.hasPrefix("1 of its tiles") == true)
        #expect(failure { try source.pixels(crop: PixelRect(box(10, 10))) } == .undecodable)
    }

    @Test func theCleanApertureComesBeforeTheTurn() throws {
        var heic = HEICBuilder()
        let main = try heic.quadrants([
            HEICBuilder.crop(to: box(100, 200), offCentreBy: 200, 4), HEICBuilder.turn(anticlockwise: 3),
        ])
        let picture = try ImageSource.bytes(heic.file(primary: main)).pixels()
        #expect(picture.size == box(200, 100))
        #expect(picture.quadrants == "YGYG")
    }

    @Test func alphaComesFromItsAuxiliaryPicture() throws {
        var heic = HEICBuilder()
        let main = try heic.quadrants()
        let mask = "color=white:s=630x472,drawbox=0:0:316:236:black:fill"
        heic.refer(
            "auxl", from: try heic.picture(mask, box(630, 472), format: "gray", [HEICBuilder.alphaMark]), to: [main])
        let picture = try ImageSource.bytes(heic.file(primary: main)).pixels(.fit(box(100, 100)))
        #expect(picture.hasAlpha)
        #expect(picture.quadrants == "-GBY")
    }

    @Test(.bug("https://github.com/strukturag/libheif/issues/1190"))
    func anAuxiliaryWithTwoMastersDoesNoHarm() throws {
        var heic = HEICBuilder()
        let main = try heic.quadrants()
        heic.refer("auxl", from: try heic.picture("color=white", box(160, 120)), to: [main, 1])
        #expect(try ImageSource.bytes(heic.file(primary: main)).pixels().quadrants == Quadrants.upright)
    }

    @Test(.bug("https://github.com/immich-app/immich/issues/26581"))
    func colourCodesAreHonoured() throws {
        func shown(_ stored: String, primaries: Int, transfer: Int) throws -> Pixel {
            var heic = HEICBuilder()
            let codes = HEICBuilder.codes(primaries: primaries, transfer: transfer)
            let main = try heic.picture("color=\(stored),format=rgb24", box(64, 64), format: "yuv444p10le", [codes])
            return try ImageSource.bytes(heic.file(primary: main)).pixels().middle
        }
        // sRGB's (200, 80, 40) in Display P3.
        #expect(try shown("0xBA5734", primaries: 12, transfer: 13).isNear([200, 80, 40, 255]))
        // BT.2408 puts an 18% grey card at 38% of the signal in both PQ and HLG. In sRGB, 26 of 203 nits is 100.
        for transfer in [16, 18] {
            #expect(try shown("0x616161", primaries: 9, transfer: transfer).isNear([100, 100, 100, 255]))
        }
        // Paper white, and then a highlight that stays brighter than it, unclipped.
        let white = try shown("0x949494", primaries: 9, transfer: 16)
        let highlight = try shown("0xA8A8A8", primaries: 9, transfer: 16)
        #expect(white.x > 215 && white.x + 8 < highlight.x && highlight.x < 255)
    }

    @Test(arguments: ["a.heic", "a.avif"]) func readsWhatLibheifWrites(name: String) throws {
        let files = try CameraFiles()
        let png = try Quadrants.write("a.png", in: files.scratch, width: 131, height: 97)
        try Tool.run("heif-enc", (name == "a.avif" ? ["--avif"] : []) + [png.path, "-o", files.url(name).path])
        let picture = try ImageSource.at(files.url(name)).pixels()
        #expect(picture.size == box(131, 97))
        #expect(picture.quadrants == Quadrants.upright)
    }
}
