import Foundation
import PhotosCoreImage
import PhotosTestSupport
import PhotosUIKit
import Testing

@Suite struct ContextTests {
    let scratch: Scratch
    let context = CIContext()
    let sRGB = CGColorSpaceCreateDeviceRGB()

    init() throws { scratch = try Scratch() }

    func quadrants(_ name: String = "a.png") throws -> CIImage {
        try #require(CIImage(contentsOf: Quadrants.write(name, in: scratch, width: 96, height: 64)))
    }

    @Test func everyLevelSurvivesATripThroughLinearLight() throws {
        let levels = Data((0...255).flatMap { [$0, 255 - $0, $0 / 2, 255] })
        let image = CIImage(
            bitmapData: levels, bytesPerRow: 1024, size: CGSize(width: 256, height: 1), format: .RGBA8, colorSpace: sRGB
        )
        #expect(image.rendered?.dataProvider?.data == levels)
    }

    @Test func sourcesOfEveryKindMeetInOneImage() throws {
        let file = try quadrants()
        let data = try #require(
            CIImage(data: Data(contentsOf: Quadrants.write("b.jpg", in: scratch, width: 96, height: 64))))
        let drawn = try #require(
            file.oriented(.down).rendered.map(UIImage.init(cgImage:)).flatMap { CIImage(image: $0) })
        let image = file.cropped(to: CGRect(x: 0, y: 32, width: 48, height: 32))
            .composited(over: drawn.cropped(to: CGRect(x: 48, y: 32, width: 48, height: 32)))
            .composited(over: data.cropped(to: CGRect(x: 48, y: 0, width: 48, height: 32)))
        #expect(image.rendered?.quadrants == "RB-Y")
        #expect(context.createCGImage(image.composited(over: .white), from: file.extent)?.quadrants == "RBWY")
    }

    @Test func pixelBuffersGoBothWays() throws {
        var made: CVPixelBuffer?
        #expect(CVPixelBufferCreate(nil, 96, 64, kCVPixelFormatType_32BGRA, nil, &made) == kCVReturnSuccess)
        let buffer = try #require(made)
        context.render(try quadrants(), to: buffer)
        #expect(CVPixelBufferGetBaseAddress(buffer)?.load(as: SIMD4<UInt8>.self) == [0, 0, 255, 255])
        context.render(.black, to: buffer, bounds: CGRect(x: 48, y: 0, width: 500, height: 32), colorSpace: sRGB)
        #expect(CIImage(cvPixelBuffer: buffer).rendered?.quadrants == "RGBK")
    }

    @Test func aWidePictureStaysWide() throws {
        let p3 = try #require(CGColorSpace(name: CGColorSpace.displayP3))
        let red = try #require(CIColor(red: 1, green: 0, blue: 0, colorSpace: p3))
        let patch = CIImage(color: red).cropped(to: CGRect(x: 0, y: 0, width: 16, height: 16))
        try context.writeJPEGRepresentation(of: patch, to: scratch.url("red.jpg"), colorSpace: p3)
        let read = try #require(CIImage(contentsOf: scratch.url("red.jpg")))
        #expect(read.colorSpace == p3)
        let dimmed = read.applyingFilter("CIExposureAdjust", parameters: [kCIInputEVKey: -1])
        try context.writePNGRepresentation(of: dimmed, to: scratch.url("dim.png"), format: .RGBA16, colorSpace: p3)
        let facts = try Tool.run("exiftool", ["-s3", "-BitDepth", "-ProfileDescription", scratch.url("dim.png").path])
            .text
        #expect(facts.hasPrefix("16\n") && facts.contains("P3"))
        // Display P3's red lies outside sRGB, where it has these values.
        let expected = Light(1.2249, -0.0421, -0.0196, 2) / 2
        expectClose(try #require(CIImage(contentsOf: scratch.url("dim.png"))).light(), expected, within: 0.01)
    }

    @Test func otherSpacesGetTheirOwnLevels() throws {
        let pixel = CGRect(x: 0, y: 0, width: 1, height: 1)
        func levels(_ image: CIImage, _ space: CGColorSpace?) -> Data? {
            context.createCGImage(image, from: pixel, format: .RGBA8, colorSpace: space)?.dataProvider?.data
        }
        #expect(levels(.gray, CGColorSpace(name: CGColorSpace.linearSRGB)) == Data([55, 55, 55, 255]))
        #expect(levels(.green, CGColorSpaceCreateDeviceGray()) == Data([220, 220, 220, 255]))
    }

    @Test func alphaIsPremultipliedUnlessTheContextSaysOtherwise() throws {
        let veil = CIImage(color: CIColor(red: 1, green: 0, blue: 0, alpha: 0.4)).cropped(
            to: CGRect(x: 0, y: 0, width: 1, height: 1))
        for (premultiplies, expected) in [(true, [102, 102, 0, 0]), (false, [102, 255, 0, 0])] as [(Bool, [UInt8])] {
            var pixel = [UInt8](repeating: 9, count: 4)
            CIContext(options: [.outputPremultiplied: premultiplies])
                .render(veil, toBitmap: &pixel, rowBytes: 4, bounds: veil.extent, format: .ARGB8, colorSpace: sRGB)
            #expect(pixel == expected)
        }
        let png = try #require(context.pngRepresentation(of: veil, format: .RGBA8, colorSpace: sRGB))
        expectClose(try #require(CIImage(data: png)).light(), Light(0.4, 0, 0, 0.4))
    }

    @Test func aFilteredFileKeepsItsPropertiesAndTakesAQuality() throws {
        let url = try Quadrants.write("a.jpg", in: scratch, width: 96, height: 64)
        try Quadrants.tag(url, ["-Make=Acme"])
        let image = try #require(CIImage(contentsOf: url)).applyingFilter("CISepiaTone")
        let quality = CIImageRepresentationOption(rawValue: kCGImageDestinationLossyCompressionQuality)
        let fine = try #require(context.jpegRepresentation(of: image, colorSpace: sRGB, options: [quality: 1]))
        let coarse = try #require(context.jpegRepresentation(of: image, colorSpace: sRGB, options: [quality: 0.1]))
        #expect(coarse.count < fine.count)
        #expect((CIImage(data: fine)?.properties["{TIFF}"] as? [String: Any])?["Make"] as? String == "Acme")
    }
}
