import Foundation
import PhotosCoreImage
import PhotosTestSupport
import Testing

@Suite(.timeLimit(.minutes(10))) struct RandomGraphTests {
    let window = CGRect(x: -20, y: -20, width: 160, height: 140)

    /// A chain of steps that move and spread pixels.
    ///
    /// - Parameter wildness: Scales and distances range over this many powers of ten, up and down.
    func randomImage(wildness: Double, using random: inout SeededRandom) -> CIImage {
        func size() -> Double { pow(10, Double.random(in: -wildness...wildness, using: &random)) }
        func signed() -> Double { Bool.random(using: &random) ? size() : -size() }
        let noise = CIImage.of(
            (0..<40).map { _ in (0..<50).map { _ in grey(Float.random(in: 0...1, using: &random)) } })
        var image = noise
        for _ in 0..<5 {
            image =
                switch Int.random(in: 0..<9, using: &random) {
                case 0:
                    image.transformed(by: CGAffineTransform(signed(), signed(), signed(), signed(), signed(), signed()))
                case 1: image.transformed(by: CGAffineTransform(size(), 0, 0, signed(), signed(), 40))
                case 2: image.applyingGaussianBlur(sigma: 3 * size())
                case 3: image.clampedToExtent()
                case 4: image.cropped(to: CGRect(x: signed(), y: signed(), width: 50 * size(), height: 50 * size()))
                case 5:
                    image.applyingFilter(
                        "CILanczosScaleTransform",
                        parameters: [kCIInputScaleKey: size(), kCIInputAspectRatioKey: size()])
                case 6: image.applyingFilter("CIPixellate", parameters: [kCIInputScaleKey: 3 * size()])
                case 7: image.applyingFilter("CIStraightenFilter", parameters: [kCIInputAngleKey: signed()])
                default: image.composited(over: noise)
                }
        }
        return image
    }

    /// The planner asks each step for only what the rectangle needs, and that must never change a pixel.
    @Test(arguments: UInt64(0)..<40) func aPartIsTheSameAsInTheWhole(seed: UInt64) {
        var random = SeededRandom(seed: seed)
        let image = randomImage(wildness: 0.6, using: &random)
        let whole = image.lights(in: window)
        for _ in 0..<3 {
            let x = Int.random(in: 0..<50, using: &random)
            let y = Int.random(in: 0..<40, using: &random)
            let row = Int(window.maxY) - 1 - y
            expectClose(image.light(x: x, y: y), whole[row * Int(window.width) + x - Int(window.minX)], within: 0.002)
        }
    }

    @Test(arguments: UInt64(0)..<100) func aWildGraphRendersOrIsRefused(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let image = randomImage(wildness: seed.isMultiple(of: 2) ? 2.5 : 7, using: &random)
        let scratch = try Scratch()
        do {
            try CIContext().writeJPEGRepresentation(
                of: image.composited(over: .black).cropped(to: window), to: scratch.url("a.jpg"),
                colorSpace: CGColorSpaceCreateDeviceRGB())
            #expect(CIImage(contentsOf: scratch.url("a.jpg"))?.extent.size == window.size)
        } catch {
            #expect(error.localizedDescription.contains(/limit|radius|billion/), "\(error.localizedDescription)")
        }
    }
}
