import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

struct EditingTests {
    private func adjusted(_ color: Pixel, _ change: (inout Adjustments) -> Void) throws -> Pixel {
        var adjustments = Adjustments()
        change(&adjustments)
        let picture = try PixelBuffer(box(1, 1)) { _, _ in color }
        return try PixelBuffer(AdjustedLight(picture.light, adjustments), format: .standard)[0, 0]
    }

    @Test func eachSliderDoesWhatItsNameSays() throws {
        let (dark, grey, light): (Pixel, Pixel, Pixel) = (
            [40, 40, 40, 255], [118, 118, 118, 255], [230, 230, 230, 255]
        )
        // Level 118 is 18% of white, and 162 is 36%.
        #expect(try adjusted(grey) { $0.exposure = 1 }.isNear([162, 162, 162, 255], by: 1))
        #expect(try adjusted(dark) { $0.contrast = 1 }.x < 30 && adjusted(light) { $0.contrast = 1 }.x > 240)
        #expect(try adjusted(dark) { $0.shadows = 1 }.x > 60 && adjusted(light) { $0.shadows = 1 }.x <= 231)
        #expect(try adjusted(light) { $0.highlights = -1 }.x < 205 && adjusted(dark) { $0.highlights = -1 } == dark)
        // Red has 21% of the luminance of white, which is level 127.
        #expect(try adjusted([255, 0, 0, 255]) { $0.saturation = -1 }.isNear([127, 127, 127, 255], by: 1))
        let warm = try adjusted(grey) { $0.warmth = 1 }
        let magenta = try adjusted(grey) { $0.tint = 1 }
        #expect(warm.x > warm.y && warm.y > warm.z && magenta.x > magenta.y && magenta.z > magenta.y)
        #expect(try adjusted([0, 0, 0, 255]) { $0.fade = 1 }.x > 40)
    }

    @Test func noSettingsMakeALighterToneTheDarker() throws {
        let ramp = try PixelBuffer(box(256, 1)) { x, _ in [UInt8(x), UInt8(x), UInt8(x), 255] }
        for signs in 0..<8 {
            var adjustments = Adjustments()
            adjustments.contrast = signs & 1 == 0 ? 1 : -1
            adjustments.shadows = signs & 2 == 0 ? 1 : -1
            adjustments.highlights = signs & 4 == 0 ? 1 : -1
            let result = try PixelBuffer(AdjustedLight(ramp.light, adjustments), format: .standard)
            #expect((1..<256).allSatisfy { result[$0, 0].y >= result[$0 - 1, 0].y })
        }
    }

    @Test(arguments: Orientation.allCases) func aSlightAngleFramesAsNoAngleDoes(stored: Orientation) throws {
        let scratch = try Scratch()
        let file = try ImageSource.at(
            Quadrants.write("a.jpg", in: scratch, width: 200, height: 120, orientation: stored))
        for pose in Orientation.allCases {
            var request = RenderRequest()
            request.geometry = Geometry()
            request.geometry?.isMirrored = pose.isMirrored
            request.geometry?.quarterTurns = pose.clockwiseTurns
            for angle in [0, 0.5] {
                request.geometry?.angle = angle
                #expect(try file.render(request).pixels?.quadrants == stored.followed(by: pose).quadrants)
            }
        }
    }

    @Test func straighteningTurnsClockwiseAndLeavesNoEmptyCorner() throws {
        // The horizon rises to the right by ten degrees.
        let tilted = try PixelBuffer(box(400, 300)) { x, y in
            Double(y) + 0.5 - 150 < (200 - Double(x) - 0.5) * tan(.pi / 18) ? [0, 0, 255, 255] : [0, 255, 0, 255]
        }
        var request = RenderRequest()
        request.geometry = Geometry()
        request.geometry?.angle = 10
        let level = try #require(ImageSource.bytes(tilted.pngData()).render(request).pixels)
        #expect(level.size == box(328, 246))
        for x in [0, 164, 327] {
            #expect([0, 120].allSatisfy { level[x, $0].isNear([0, 0, 255, 255]) })
            #expect([125, 245].allSatisfy { level[x, $0].isNear([0, 255, 0, 255]) })
        }
    }

    @Test func anUnsoundFrameIsRefused() throws {
        let file = ImageSource.bytes(try PixelBuffer(box(8, 8)) { _, _ in [9, 9, 9, 255] }.pngData())
        for change: (inout Geometry) -> Void in [{ $0.angle = 46 }, { $0.cropEnd = .zero }, { $0.quarterTurns = 4 }] {
            var request = RenderRequest()
            request.geometry = Geometry()
            change(&request.geometry!)
            #expect(failure { try file.render(request) } == .invalidRequest)
        }
    }

    @Test func aRAWFileKeepsTheHighlightsBeyondItsWhite() throws {
        // The sensor has a speck that is four times as bright as the rest, which the usual exposure shows as white.
        let side = 200
        let samples = (0..<side * side).flatMap { index -> [UInt8] in
            let isSpeck = (94..<106).contains(index % side) && (94..<106).contains(index / side)
            return .big(isSpeck ? 32_000 : 8000, 2)
        }
        let fields: TIFFBuilder.Fields = [
            0xFE: .longs([0]), 0x100: .longs([side]), 0x101: .longs([side]), 0x102: .shorts([16]), 0x103: .shorts([1]),
            0x106: .shorts([32803]), 0x10F: .text("Maker"), 0x110: .text("One"), 0x111: .longs([8]),
            0x115: .shorts([1]), 0x116: .longs([side]), 0x117: .longs([samples.count]), 0x828D: .shorts([2, 2]),
            0x828E: .bytes([0, 1, 1, 2]), 0xC612: .bytes([1, 4, 0, 0]),
        ]
        let file = ImageSource.bytes(Data(TIFFBuilder.file(main: fields, pixels: samples)))
        var request = RenderRequest()
        request.previews = .never
        let plain = try #require(file.render(request).pixels)
        #expect(plain.middle.y == 255 && plain[20, 20].y >= 250)
        request.adjustments.exposure = -2.5
        let darkened = try #require(file.render(request).pixels)
        #expect(abs(linear(Double(darkened.middle.y) / 255) / linear(Double(darkened[20, 20].y) / 255) - 4) < 0.3)
    }
}
