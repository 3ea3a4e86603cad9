import PhotosTestSupport
import PhotosUIKit
import Testing

/// The edges and the colour spaces of a context.
@Suite struct DrawingTests {
    private func bytes(of image: CGImage?) -> [Int] { (image?.dataProvider?.data ?? Data()).map(Int.init) }

    private func alphas(of context: CGContext) -> [Int] {
        bytes(of: context.makeImage()).enumerated().filter { $0.offset % 4 == 3 }.map(\.element)
    }

    private func pixel(in name: String) throws -> CGContext {
        let space = try #require(CGColorSpace(name: name))
        return try #require(
            CGContext(
                data: nil, width: 1, height: 1, bitsPerComponent: 8, bytesPerRow: 0, space: space,
                bitmapInfo: CGImageAlphaInfo.premultipliedLast.rawValue))
    }

    private static let unit = CGRect(x: 0, y: 0, width: 1, height: 1)

    @Test(arguments: [(true, true), (true, false), (false, true)])
    func anEdgeIsSmoothOnlyIfBothSwitchesAreOn(should: Bool, allows: Bool) throws {
        let context = try #require(bitmap(3, 1))
        context.saveGState()
        context.setAllowsAntialiasing(allows)
        context.setShouldAntialias(false)
        context.restoreGState()
        if !should { context.setShouldAntialias(false) }
        context.fill(CGRect(x: 0.25, y: 0, width: 2, height: 1))
        #expect(alphas(of: context) == (should && allows ? [191, 255, 64] : [255, 255, 0]))
    }

    @Test func aTiltedClipIsTilted() throws {
        let context = try #require(bitmap(20, 20))
        context.translateBy(x: 10, y: 10)
        context.rotate(by: .pi / 4)
        context.clip(to: CGRect(x: -5, y: -5, width: 10, height: 10))
        context.fill(CGRect(x: -50, y: -50, width: 100, height: 100))
        let alphas = alphas(of: context)
        #expect(abs(alphas.reduce(0, +) - 100 * 255) < 255 && alphas[4 * 20 + 4] == 0 && alphas[10 * 20 + 10] == 255)
    }

    /// The levels of sRGB's red in each space, as CSS Color 4 converts it.
    @Test(arguments: [
        (CGColorSpace.displayP3, [234, 51, 35]), (CGColorSpace.adobeRGB1998, [219, 0, 0]),
        (CGColorSpace.itur_2020, [202, 59, 19]), (CGColorSpace.linearSRGB, [255, 0, 0]),
    ])
    func drawingConvertsToTheSpaceOfTheContext(name: String, red: [Int]) throws {
        let source = try pixel(in: CGColorSpace.sRGB)
        let (drawn, filled) = (try pixel(in: name), try pixel(in: name))
        for context in [source, filled] {
            context.setFillColor(red: 1, green: 0, blue: 0, alpha: 1)
            context.fill(Self.unit)
        }
        drawn.draw(try #require(source.makeImage()), in: Self.unit)
        let image = try #require(drawn.makeImage())
        #expect(bytes(of: image) == red + [255] && bytes(of: filled.makeImage()) == red + [255])
        #expect(image.colorSpace?.name == name)
        let written = try #require(UIImage(cgImage: image).pngData().flatMap { UIImage(data: $0) })
        #expect(zip(bytes(of: written.cgImage), [255, 0, 0]).allSatisfy { abs($0 - $1) <= 2 })
    }

    @Test func genericRGBIsLinearAndHasItsOwnPrimaries() throws {
        let generic = try pixel(in: CGColorSpace.genericRGBLinear)
        generic.setFillColor(gray: 0.5, alpha: 1)
        generic.fill(Self.unit)
        #expect(bytes(of: generic.makeImage()) == [55, 55, 55, 255])
        generic.data?.copyMemory(from: [255, 0, 0, 255] as [UInt8], byteCount: 4)
        let plain = try pixel(in: CGColorSpace.sRGB)
        plain.draw(try #require(generic.makeImage()), in: Self.unit)
        #expect(bytes(of: plain.makeImage()) == [255, 38, 0, 255])
    }
}
