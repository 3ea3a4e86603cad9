import PhotosCore
import PhotosTestSupport
import PhotosUIKit
import Testing

@Suite struct ImageTests {
    let scratch: Scratch

    init() throws { scratch = try Scratch() }

    func sample(_ name: String = "a.png", orientation: Orientation = .up) throws -> UIImage {
        let url = try Quadrants.write(name, in: scratch, width: 96, height: 64, orientation: orientation)
        return try #require(UIImage(data: Data(contentsOf: url)))
    }

    @Test(arguments: ["a.heic", "a.jpg", "a.png", "a.webp"]) func opensWithNoLibrary(name: String) throws {
        let image = try sample(name)
        #expect(image.size == CGSize(width: 96, height: 64))
        #expect(image.cgImage?.quadrants == Quadrants.upright)
        #expect(UIImage(contentsOfFile: scratch.url(name).path)?.size == image.size)
    }

    @Test func whatIsNoPictureIsNil() throws {
        #expect(UIImage(data: Data()) == nil)
        #expect(UIImage(data: Data([0xFF, 0xD8, 0xFF, 0xE0, 0])) == nil)
        #expect(UIImage(contentsOfFile: scratch.url("absent.jpg").path) == nil)
        #expect(UIImage(contentsOfFile: try Quadrants.writeVideo("a.mov", in: scratch).path) == nil)
        #expect(UIImage().jpegData(compressionQuality: 1) == nil)
    }

    @Test(arguments: [
        (Orientation.right, UIImage.Orientation.right, "BRYG"), (.left, .left, "GYRB"),
        (.leftMirrored, .leftMirrored, "RBGY"), (.upMirrored, .upMirrored, "GRYB"),
    ])
    func pixelsStayAsStoredAndFilesComeUpright(exif: Orientation, expected: UIImage.Orientation, shown: String) throws {
        let image = try sample("a.jpg", orientation: exif)
        #expect(image.imageOrientation == expected)
        #expect(image.cgImage?.quadrants == Quadrants.upright)
        #expect(image.size.width == (exif.swapsSides ? 64 : 96))
        for data in [image.pngData(), image.jpegData(compressionQuality: 0.9), image.tiffRepresentation] {
            let again = try #require(data.flatMap(UIImage.init(data:)))
            #expect((again.imageOrientation, again.cgImage?.quadrants) == (.up, shown))
        }
    }

    @Test func pixelAccessAndCropping() throws {
        let image = try #require(sample().cgImage)
        let corner = try #require(image.cropping(to: CGRect(x: 95.5, y: 63, width: 50, height: 50)))
        #expect(corner.sides == [1, 1])
        let bytes = try #require(CFDataGetBytePtr(corner.dataProvider?.data))
        #expect(Array(UnsafeBufferPointer(start: bytes, count: 4)) == [255, 255, 0, 255])
        withExtendedLifetime(corner) {}
        #expect(image.cropping(to: CGRect(x: 96, y: 0, width: 5, height: 5)) == nil)
        #expect(image.cropping(to: CGRect(x: CGFloat.nan, y: 0, width: 5, height: 5)) == nil)
    }

    @Test func aContextHasItsOriginAtTheBottomLeft() throws {
        let image = try #require(sample().cgImage)
        let context = try #require(bitmap(96, 64))
        context.draw(image, in: CGRect(x: 0, y: 0, width: 96, height: 64))
        #expect(context.makeImage()?.dataProvider?.data == image.dataProvider?.data)
        context.setFillColor(.white)
        context.fill(CGRect(x: 0, y: 0, width: 48, height: 32))
        context.clear(CGRect(x: 48, y: 32, width: 48, height: 32))
        #expect(context.makeImage()?.quadrants == "R-WY")
        #expect(context.makeImage()?.cropping(to: CGRect(x: 0, y: 0, width: 48, height: 64))?.quadrants == "RRWW")
    }

    @Test func drawingFollowsTheTransformAndTheClip() throws {
        let context = try #require(bitmap(16, 24))
        context.clip(to: CGRect(x: 0, y: 0, width: 16, height: 12))
        context.translateBy(x: 16, y: 0)
        context.rotate(by: .pi / 2)
        context.draw(try #require(sample().cgImage), in: CGRect(x: 0, y: 0, width: 24, height: 16))
        context.fill(.infinite.applying(CGAffineTransform(scaleX: .nan, y: 1)))
        #expect(context.makeImage()?.quadrants == "--RB")
    }

    @Test func otherLayoutsBlendAndConvert() throws {
        let bgra = CGImageAlphaInfo.premultipliedFirst.rawValue | CGBitmapInfo.byteOrder32Little.rawValue
        let context = try #require(bitmap(2, 2, info: bgra))
        context.setFillColor(red: 1, green: 0, blue: 0, alpha: 0.5)
        context.fill(CGRect(x: 0, y: 0, width: 2, height: 2))
        let image = try #require(context.makeImage())
        #expect(image.dataProvider?.data?.prefix(4) == Data([0, 0, 128, 128]))
        let again = UIImage(cgImage: image).pngData().flatMap(UIImage.init(data:))
        #expect(again?.cgImage?.dataProvider?.data?.prefix(4) == Data([255, 0, 0, 128]))
        #expect(bitmap(0, 2) == nil)
    }

    @Test func aRendererDrawsUprightFromTheTopLeft() throws {
        let turned = try sample("a.jpg", orientation: .right)
        let image = UIGraphicsImageRenderer(size: CGSize(width: 8, height: 12)).image { context in
            turned.draw(in: CGRect(x: 0, y: 0, width: 8, height: 12))
            UIColor.white.setFill()
            context.fill(CGRect(x: 0, y: 0, width: 4, height: 6))
        }
        #expect((image.size, image.cgImage?.sides) == (CGSize(width: 8, height: 12), [24, 36]))
        #expect(image.cgImage?.quadrants == "WRYG")
        #expect(UIGraphicsGetCurrentContext() == nil)
    }

    @Test func theMacWayToAJPEG() throws {
        let image: NSImage = try sample()
        let jpeg = image.tiffRepresentation.flatMap(NSBitmapImageRep.init(data:))?
            .representation(using: .jpeg, properties: [.compressionFactor: 0.9])
        #expect(jpeg?.prefix(2) == Data([0xFF, 0xD8]))
        #expect(jpeg.flatMap(NSImage.init(data:))?.cgImage?.quadrants == Quadrants.upright)
    }
}
