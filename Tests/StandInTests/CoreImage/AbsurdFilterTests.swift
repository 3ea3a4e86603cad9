import Foundation
import PhotosCoreImage
import PhotosTestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct AbsurdFilterTests {
    let scratch: Scratch
    let image = CIImage.gray.cropped(to: CGRect(x: 0, y: 0, width: 64, height: 48))

    init() throws { scratch = try Scratch() }

    /// Writing must fail for this reason, and leave no file.
    func expectRefusal(_ image: CIImage, _ reason: String, sourceLocation: SourceLocation = #_sourceLocation) {
        let url = scratch.url("out.jpg")
        let error = #expect(throws: CocoaError.self, sourceLocation: sourceLocation) {
            try CIContext().writeJPEGRepresentation(of: image, to: url, colorSpace: CGColorSpaceCreateDeviceRGB())
        }
        let message = error?.localizedDescription ?? ""
        #expect(message.contains(reason) && message.contains("out.jpg"), "\(message)", sourceLocation: sourceLocation)
        #expect(!FileManager.default.fileExists(atPath: url.path), sourceLocation: sourceLocation)
    }

    @Test func extentsThatCannotBeRendered() {
        expectRefusal(.red, "infinite")
        expectRefusal(.empty(), "empty")
        expectRefusal(image.transformed(by: CGAffineTransform(scaleX: 0, y: 1)), "empty")
        expectRefusal(image.transformed(by: CGAffineTransform(scaleX: 1e4, y: 1e4)), "cannot be")
        expectRefusal(image.cropped(to: CGRect(x: Double.nan, y: 0, width: 1, height: 1)), "not a number")
        expectRefusal(image.transformed(by: CGAffineTransform(rotationAngle: .nan)), "not a number")
        #expect(CIContext().createCGImage(image, from: .infinite) == nil)
    }

    @Test func argumentsBeyondTheLimits() {
        expectRefusal(image.applyingFilter("CINoSuchFilter"), "no filter named CINoSuchFilter")
        expectRefusal(image.applyingFilter("CISepiaTone", parameters: ["inputEV": 1]), "no input named inputEV")
        expectRefusal(image.applyingFilter("CISepiaTone", parameters: [kCIInputIntensityKey: "1"]), "inputIntensity")
        expectRefusal(image.applyingGaussianBlur(sigma: 1e6), "radius")
        expectRefusal(image.applyingGaussianBlur(sigma: .nan), "radius")
        let tiny = CGAffineTransform(scaleX: 1e-7, y: 1e-7)
        expectRefusal(image.clampedToExtent().transformed(by: tiny).cropped(to: image.extent), "too large")
        #expect(
            CIFilter(name: "CIGaussianBlur", parameters: [kCIInputImageKey: image, kCIInputRadiusKey: 1e6])?.outputImage
                == nil)
    }

    @Test func graphsThatAreTooDeepOrTooCostly() {
        func repeating(_ count: Int, from start: CIImage? = nil, _ step: (CIImage) -> CIImage) -> CIImage {
            (0..<count).reduce(start ?? image) { image, _ in step(image) }
        }
        expectClose(repeating(490) { $0.applyingFilter("CIColorInvert") }.light(), image.light())
        expectRefusal(repeating(50_000) { $0.applyingFilter("CIColorInvert") }, "follow each other")
        expectRefusal(repeating(100) { $0.composited(over: $0) }, "4000 steps")
        let large = CIImage.gray.cropped(to: CGRect(x: 0, y: 0, width: 10_000, height: 10_000))
        expectRefusal(repeating(200, from: large) { $0.applyingFilter("CIColorInvert") }, "too much work")
        expectRefusal(repeating(400) { $0.applyingGaussianBlur(sigma: 3) }, "too much")
    }

    /// Each call must end, with pixels or without, and none may trap.
    @Test(arguments: [Double.nan, .infinity, -1e9, 1e9, 1e-30, 0])
    func everyInputTakesAnyNumber(number: Double) throws {
        for name in CIFilter.filterNames(inCategory: nil) {
            let filter = try #require(CIFilter(name: name))
            for key in filter.inputKeys where key.hasSuffix("Image") { filter.setValue(image, forKey: key) }
            for key in filter.inputKeys {
                switch filter.value(forKey: key) {
                case is NSNumber: filter.setValue(number, forKey: key)
                case is CIVector: filter.setValue(CIVector(x: number, y: number, z: number, w: number), forKey: key)
                case is CIColor:
                    filter.setValue(CIColor(red: number, green: 0, blue: number, alpha: number), forKey: key)
                default: continue
                }
                defer { filter.setDefaults() }
                guard let output = filter.outputImage else { continue }
                #expect(number.isFinite || name == "CICrop", "\(name) \(key)")
                do {
                    try CIContext().writePNGRepresentation(
                        of: output.composited(over: .clear).cropped(to: image.extent), to: scratch.url("any.png"),
                        format: .RGBA8, colorSpace: CGColorSpaceCreateDeviceRGB())
                } catch {
                    #expect(error.localizedDescription.contains(/limit|not finite/), "\(name) \(key): \(error)")
                }
            }
        }
    }

    @Test func aDamagedFileIsNamed() throws {
        let whole = try Data(contentsOf: Quadrants.write("a.png", in: scratch, width: 96, height: 64))
        let damaged = try #require(CIImage(contentsOf: scratch.write("cut.png", whole.prefix(40))))
        expectRefusal(damaged.applyingFilter("CISepiaTone"), "cut.png")
    }
}
