import Foundation
import PhotosCoreImage
import PhotosTestSupport
import Testing

@Suite struct SpatialFilterTests {
    /// Black to the left of x = 0, and white to its right.
    let edge = CIImage.of([[grey(0), grey(1)]]).clampedToExtent().transformed(
        by: CGAffineTransform(translationX: -1, y: 0))
    /// Each pixel's red is its x, and its green its y.
    let ramp = CIImage.of(
        (0..<300).reversed().map { y in (0..<400).map { Light(Float($0) + 0.5, Float(y) + 0.5, 0, 1) } })

    /// A blurred edge is the Gaussian's integral. The wider ones are computed on a smaller copy.
    @Test(arguments: [1.5, 3.9, 4, 10, 75]) func aGaussianBlurFollowsTheErrorFunction(sigma: Double) {
        let reach = Int(4 * sigma)
        let row = edge.applyingGaussianBlur(sigma: sigma).lights(
            in: CGRect(x: -reach, y: 7, width: 2 * reach, height: 1))
        let errors = row.indices.map {
            abs(Double(row[$0].x) - (1 + erf((Double($0 - reach) + 0.5) / sigma / 2.0.squareRoot())) / 2)
        }
        #expect(errors.allSatisfy { $0 < 0.0125 }, "\(errors.max() ?? 0)")
    }

    @Test func aBlurSpreadsBeyondTheExtentAndKeepsItsLight() {
        let blurred = CIImage.of([[grey(1)]]).applyingFilter("CIGaussianBlur", parameters: [kCIInputRadiusKey: 2])
        #expect(blurred.extent == CGRect(x: -6, y: -6, width: 13, height: 13))
        expectClose(blurred.lights().reduce(.zero, +), grey(1))
        #expect(blurred.light(x: -2, y: 1) == blurred.light(x: 2, y: -1))
    }

    @Test(arguments: [5, 101]) func aBoxBlurMakesAStraightRamp(side: Int) {
        let blurred = edge.applyingFilter("CIBoxBlur", parameters: [kCIInputRadiusKey: side])
        for x in [-side / 4, 0, side / 3] {
            expectClose(blurred.light(x: x), grey(0.5 + (Float(x) + 0.5) / Float(side)), within: 0.005)
        }
    }

    @Test func sharpeningAddsTheDifferenceFromABlur() {
        let blurred = edge.applyingGaussianBlur(sigma: 2.5).light(x: 1).x
        expectClose(edge.applyingFilter("CIUnsharpMask").light(x: 1), grey(1 + 0.5 * (1 - blurred)))
        let sharpened = edge.applyingFilter("CISharpenLuminance", parameters: [kCIInputRadiusKey: 2.5])
        expectClose(sharpened.light(x: 1), grey(1 + 0.4 * (1 - blurred)))
        expectClose(CIImage.of([[grey(0.3)]]).applyingFilter("CIUnsharpMask").light(), grey(0.3))
        let glowing = edge.applyingFilter("CIBloom")
        #expect(glowing.light(x: -3).x > 0.15 && glowing.light(x: 3).x == 1)
    }

    @Test func cellsAreAveraged() {
        let cells = ramp.applyingFilter(
            "CIPixellate", parameters: [kCIInputScaleKey: 20, kCIInputCenterKey: CIVector(x: 5, y: 0)])
        #expect(cells.extent == ramp.extent)
        expectClose(cells.light(x: 26, y: 59), Light(35, 50, 0, 1), within: 0.01)
        let area = CIVector(cgRect: CGRect(x: 10, y: 20, width: 300, height: 200))
        let average = ramp.applyingFilter("CIAreaAverage", parameters: [kCIInputExtentKey: area])
        #expect(average.extent == CGRect(x: 0, y: 0, width: 1, height: 1))
        expectClose(average.light(), Light(160, 120, 0, 1), within: 0.01)
    }

    @Test(arguments: [
        CGAffineTransform(translationX: 7, y: -3), CGAffineTransform(translationX: 0.25, y: 0.5),
        CGAffineTransform(scaleX: 3, y: 0.7), CGAffineTransform(scaleX: 0.1, y: 0.23),
        CGAffineTransform(rotationAngle: 0.3),
        CGAffineTransform(rotationAngle: .pi / 2), CGAffineTransform(scaleX: -1, y: 1),
        CGAffineTransform(rotationAngle: 2).scaledBy(x: 0.2, y: 0.2),
    ])
    func aTransformPutsEachPixelInItsPlace(transform: CGAffineTransform) {
        let target = CGPoint(x: 170, y: 130).applying(transform)
        let x = Int(target.x)
        let y = Int(target.y)
        let source = CGPoint(x: Double(x) + 0.5, y: Double(y) + 0.5).applying(transform.inverted())
        expectClose(
            ramp.transformed(by: transform).light(x: x, y: y), Light(Float(source.x), Float(source.y), 0, 1),
            within: 0.02)
    }

    @Test(arguments: [0.5, 0.3, 0.05, 2]) func lanczosScalingKeepsPlacesAndEdges(scale: Double) {
        let scaled = ramp.applyingFilter("CILanczosScaleTransform", parameters: [kCIInputScaleKey: scale])
        #expect(scaled.extent == CGRect(x: 0, y: 0, width: (400 * scale).rounded(), height: (300 * scale).rounded()))
        let expected = Light(Float(10.5 / scale), Float(7.5 / scale), 0, 1)
        expectClose(scaled.light(x: 10, y: 7), expected, within: Float(0.3 / scale))
        #expect(scaled.rendered?.alphaInfo == .noneSkipLast)
    }

    @Test func straighteningLeavesNoClearCorner() {
        let straight = ramp.applyingFilter("CIStraightenFilter", parameters: [kCIInputAngleKey: 0.1])
        #expect(straight.extent == ramp.extent && straight.rendered?.alphaInfo == .noneSkipLast)
        // The picture turns anticlockwise, so its right side shows what lay lower.
        #expect(straight.light(x: 399, y: 150).y < 140)
    }

    @Test func cropsClampsAndNearestSampling() {
        let part = ramp.cropped(to: CGRect(x: 10, y: 20, width: 5.5, height: 5))
        #expect(part.light(x: 10, y: 20) == Light(10.5, 20.5, 0, 1) && part.light(x: 9, y: 20) == .zero)
        #expect(part.light(x: 15, y: 20).w == 0.5)
        #expect(ramp.clampedToExtent().light(x: -5000, y: 9000) == Light(0.5, 299.5, 0, 1))
        #expect(ramp.clampedToExtent().extent.isInfinite && ramp.applyingFilter("CICrop").extent == ramp.extent)
        let blocks = ramp.samplingNearest().transformed(by: CGAffineTransform(scaleX: 4, y: 4))
        #expect(blocks.lights(in: CGRect(x: 3, y: 0, width: 6, height: 1)).map(\.x) == [0.5, 1.5, 1.5, 1.5, 1.5, 2.5])
    }

    @Test(arguments: zip(1...8, ["RGBY", "GRYB", "YBGR", "BYRG", "RBGY", "BRYG", "YGBR", "GYRB"]))
    func orientations(exif: Int32, expected: String) throws {
        let scratch = try Scratch()
        let image = try #require(CIImage(contentsOf: Quadrants.write("a.png", in: scratch, width: 96, height: 64)))
        let turned = image.oriented(forExifOrientation: exif)
        #expect(turned.rendered?.quadrants == expected && turned.extent.origin == .zero)
        #expect(image.transformed(by: image.orientationTransform(forExifOrientation: exif)).extent == turned.extent)
    }
}
