import Foundation
import PhotosCore
import PhotosImaging
import PhotosTestSupport
import Testing

@Suite struct PixelBufferTests {
    private func numbered(_ size: PixelSize) throws -> PixelBuffer {
        try PixelBuffer(size) { [UInt8($0), UInt8($1), 7, 255] }
    }

    @Test(arguments: Orientation.allCases) func turningAndCroppingAgree(orientation: Orientation) throws {
        let stored = try numbered(box(37, 21))
        let upright = try stored.upright(from: orientation)
        let corners: [Pixel: String] = [
            [0, 0, 7, 255]: "R", [36, 0, 7, 255]: "G", [0, 20, 7, 255]: "B", [36, 20, 7, 255]: "Y",
        ]
        let right = upright.size.width - 1
        let bottom = upright.size.height - 1
        let seen = [upright[0, 0], upright[right, 0], upright[0, bottom], upright[right, bottom]]
        #expect(seen.compactMap { corners[$0] }.joined() == orientation.quadrants)

        let rect = PixelRect(x: 2, y: 5, width: 11, height: 7)
        let cut = try stored.cropped(to: rect.stored(in: stored.size, orientation: orientation))
        #expect(try cut.upright(from: orientation) == upright.cropped(to: rect))
    }

    @Test(arguments: [box(100, 75), box(37, 200), box(250, 190)])
    func resizingMatchesLanczos(target: PixelSize) throws {
        let files = try CameraFiles()
        let url = try files.scene("scene.png", box(320, 240))
        let resized = try PixelBuffer(readByVips: url, size: box(320, 240)).resized(to: target)
        #expect(try resized.psnr(PixelBuffer(readByVips: url, resizedTo: target, size: box(320, 240))) > 38)
    }

    @Test func aPlainColourSurvivesAnySize() throws {
        var random = SeededRandom(seed: 1)
        func size() -> PixelSize { box(.random(in: 1...90, using: &random), .random(in: 1...40, using: &random)) }
        for (from, to) in (0..<40).map({ _ in (size(), size()) }) + [(box(40_000, 1), box(1, 1))] {
            let resized = try PixelBuffer(from) { _, _ in [1, 128, 254, 255] }.resized(to: to)
            #expect(try resized == PixelBuffer(to) { _, _ in [1, 128, 254, 255] })
        }
    }

    @Test func transparentColoursDoNotBleed() throws {
        let stripes = try PixelBuffer(box(16, 16), hasAlpha: true) { x, _ in
            x % 2 == 0 ? [255, 0, 0, 255] : [0, 255, 0, 0]
        }
        #expect(try stripes.resized(to: box(4, 4)).middle.isNear([255, 0, 0, 128]))
    }

    @Test func encodedPicturesReadBackElsewhere() throws {
        let files = try CameraFiles()
        let original = try numbered(box(37, 21))
        #expect(
            try PixelBuffer(readByVips: files.scratch.write("a.png", original.pngData()), size: original.size)
                == original)
        let jpeg = try original.jpegData(quality: 90)
        #expect(
            try PixelBuffer(readByVips: files.scratch.write("a.jpg", jpeg), size: original.size).psnr(original) > 40)
        #expect(try PixelBuffer(jpeg: jpeg).psnr(original) > 40)
    }

    @Test func aTransparentJPEGIsOnWhite() throws {
        let glass = try PixelBuffer(box(8, 8), hasAlpha: true) { _, _ in [0, 0, 255, 128] }
        #expect(try PixelBuffer(jpeg: glass.jpegData(quality: 90)).middle.isNear([127, 127, 255, 255]))
    }

    @Test func nonsenseThrows() throws {
        let picture = try numbered(box(64, 64))
        let jpeg = try picture.jpegData(quality: 90)
        for bytes in [Data(), Data("text".utf8), jpeg.dropLast(100)] {
            #expect(failure { try PixelBuffer(jpeg: bytes) } == .undecodable)
        }
        for size in [box(0, 5), box(-1, -1), box(.max, .max)] {
            #expect(failure { try picture.resized(to: size) } == .invalidRequest)
        }
        #expect(
            failure { try picture.cropped(to: PixelRect(x: .max, y: 0, width: .max, height: 1)) } == .invalidRequest)
        #expect(failure { try picture.resized(to: box(70_000, 1)).jpegData(quality: 80) } == .invalidRequest)
    }
}
