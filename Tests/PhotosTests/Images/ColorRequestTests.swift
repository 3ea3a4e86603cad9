import Photos
import PhotosCore
import PhotosImaging
import PhotosManagement
import PhotosTestSupport
import Testing

struct ColorRequestTests {
    private let media: MediaLibrary
    private let asset: PHAsset

    /// The picture is a red that only Display P3 has, with a map that makes it four times as bright.
    init() throws {
        media = try MediaLibrary()
        func plain(_ color: [UInt8], isWide: Bool) throws -> PixelBuffer {
            try PixelBuffer(
                size: PixelSize(width: 800, height: 600), hasAlpha: false,
                format: PixelFormat(isWide: isWide, depth: .eight),
                bytes: Data(repeatElement(color, count: 800 * 600).joined()))
        }
        var picture = try plain([200, 0, 0, 255], isWide: true)
        picture.gainMap = GainMap(
            levels: try plain([255, 255, 255, 255], isWide: false), curve: GainCurve(stops: 2), isGrey: true)
        asset = try media.add([media.scratch.write("a.jpg", picture.jpegData(quality: 100))])[0]
    }

    private func image(side: CGFloat = 400, headroom: CGFloat?) throws -> UIImage {
        let options = PHImageRequestOptions()
        options.resizeMode = .exact
        options.preferHDR = headroom != nil
        options.targetHDRHeadroom = headroom ?? 8
        let copy = try #require(options.copy() as? PHImageRequestOptions)
        return try PHImageManager().requestImageAndWait(
            for: asset, targetSize: square(side), contentMode: .aspectFit, options: copy, while: { true })
    }

    /// The first call lets the worker encode, and the second, which also keeps a preview, encodes here.
    @Test(arguments: [PHImageContentMode.aspectFit, .aspectFill])
    func aJPEGIsThePictureOfARequestWhoeverEncodesIt(contentMode: PHImageContentMode) throws {
        let url = try Quadrants.write("b.jpg", in: media.scratch, width: 1600, height: 1200, orientation: .right)
        let turned = try media.add([url])[0]
        let options = PHImageRequestOptions()
        options.resizeMode = .exact
        let manager = PHImageManager()
        func decodedJPEG(of asset: PHAsset) throws -> PixelBuffer {
            try PixelBuffer(
                jpeg: manager.jpegData(
                    for: asset, targetSize: square(501), contentMode: contentMode, options: options,
                    compressionQuality: 0.9))
        }
        for asset in [turned, asset] {
            let (first, second) = try (decodedJPEG(of: asset), decodedJPEG(of: asset))
            #expect(first.size == second.size && max(first.size.width, first.size.height) == 501)
            let difference = zip(first.bytes, second.bytes).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) }
            #expect(difference < first.bytes.count && !first.format.isWide)
        }
        #expect(throws: PHPhotosError.self) {
            try manager.jpegData(
                for: asset, targetSize: .zero, contentMode: contentMode, options: options, compressionQuality: 0.9)
        }
    }

    private func firstRed(_ image: UIImage) throws -> Float {
        let pixels = try #require(image.cgImage)
        let data = try #require(pixels.dataProvider?.data)
        #expect(data.count == pixels.bytesPerRow * pixels.height)
        return pixels.bitmapInfo.contains(.floatComponents)
            ? Float(data.withUnsafeBytes { $0.load(as: Float16.self) }) : Float(data[0])
    }

    @Test(arguments: [100, 400] as [CGFloat]) func onlyARequestThatPrefersHDRGetsMoreThanSRGB(side: CGFloat) throws {
        // The second round is answered from the cache.
        for _ in 0..<2 {
            let standard = try image(side: side, headroom: nil)
            #expect(standard.cgImage?.colorSpace?.name == CGColorSpace.sRGB && !standard.isHighDynamicRange)
            #expect(try abs(firstRed(standard) - 219) <= 2)

            let wide = try image(side: side, headroom: 1)
            #expect(wide.cgImage?.colorSpace?.name == CGColorSpace.displayP3 && !wide.isHighDynamicRange)
            #expect(try abs(firstRed(wide) - 200) <= 2)

            for (target, headroom) in [(0, 4), (0.5, 4), (-1, 4), (.nan, 4), (16, 4), (2, 2)] as [(CGFloat, Float)] {
                let bright = try image(side: side, headroom: target)
                #expect(bright.cgImage?.colorSpace?.name == CGColorSpace.extendedLinearDisplayP3)
                #expect(bright.cgImage?.contentHeadroom == headroom && bright.cgImage?.bitsPerPixel == 64)
                #expect(try abs(firstRed(bright) / (0.578 * headroom) - 1) < 0.03)
            }
            try media.engine.renditions().flush()
        }
    }

    @Test func aPreviewKeepsItsGainMapAndServesAnyRangeOnceTheOriginalHasGone() throws {
        _ = try image(headroom: 0)
        try media.engine.renditions().flush()
        let decodes = try media.decodeCount
        #expect(try image(headroom: 0).isHighDynamicRange && media.decodeCount == decodes)
        try FileManager.default.removeItem(at: media.original(of: asset))
        #expect(try abs(firstRed(image(headroom: nil)) - 219) <= 2)
    }

    @Test func anHDRImageIsWrittenDrawnAndCropped() throws {
        let bright = try image(headroom: 0)
        let source = try #require(
            bright.jpegData(compressionQuality: 0.9).flatMap { CGImageSourceCreateWithData($0, nil) })
        let decoded = CGImageSourceCreateImageAtIndex(
            source, 0, [kCGImageSourceDecodeRequest: kCGImageSourceDecodeToHDR])
        #expect(decoded?.contentHeadroom == 4 && CGImageSourceCreateImageAtIndex(source, 0, nil)?.contentHeadroom == 1)
        #expect(bright.cgImage?.cropping(to: CGRect(x: 1, y: 1, width: 9, height: 9))?.contentHeadroom == 4)
        let drawn = UIGraphicsImageRenderer(size: square(8)).image { _ in
            bright.draw(in: CGRect(origin: .zero, size: square(8)))
        }
        #expect(try abs(firstRed(drawn) - 219) <= 2)
    }

    @Test func aThumbnailIsWideOnlyWhereThatIsAskedFor() throws {
        #expect(try PixelBuffer.isWide(jpeg: media.manager.thumbnail(for: asset).data))
        #expect(try !PixelBuffer.isWide(jpeg: media.manager.thumbnailData(for: asset).data))
    }

    @Test func aHEICsOwnThumbnailIsReplacedByABetterOne() throws {
        let files = try CameraFiles()
        let scene = try files.encode(
            "a.png", from: "testsrc2=s=1280x960,format=gbrp,gblur=sigma=2", ["-frames:v", "1"])
        let options = ["-q", "30", "-p", "preset=ultrafast", "-t", "320", "-o", files.url("a.heic").path]
        try Tool.run("heif-enc", options + [scene.path])
        let photo = try media.add([files.url("a.heic")])[0]
        let file = try ImageSource.file(FileSystem().open(FilePath(files.url("a.heic"))))
        let truth = try #require(WorkerPool.shared.render(file, RenderRequest()).pixels)
            .resized(to: PixelSize(width: 320, height: 240))
        func error() throws -> Int {
            let shown = try PixelBuffer(jpeg: media.manager.thumbnail(for: photo).data)
            return zip(Array(shown.bytes), Array(truth.bytes)).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) }
        }
        let before = try error()
        #expect(try media.manager.thumbnail(for: photo).isDraft && !media.manager.thumbnail(for: asset).isDraft)
        #expect(try media.library.refineSomeThumbnails() && !media.library.refineSomeThumbnails())
        #expect(try !media.manager.thumbnail(for: photo).isDraft && error() < before * 3 / 4)
    }
}
