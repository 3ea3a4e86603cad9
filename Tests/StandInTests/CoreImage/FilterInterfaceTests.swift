import Foundation
import PhotosCoreImage
import Testing

@Suite struct FilterInterfaceTests {
    let image = CIImage.of([[grey(0.25), grey(0.5)]])

    @Test func aFilterHasKeysDefaultsAndAttributes() throws {
        #expect(
            CIFilter(name: "CINoSuchFilter") == nil && CIFilter(name: "CISepiaTone", parameters: ["inputEV": 1]) == nil)
        let filter = try #require(CIFilter(name: "CIGaussianBlur"))
        #expect(filter.name == "CIGaussianBlur" && filter.inputKeys == [kCIInputImageKey, kCIInputRadiusKey])
        #expect(filter.outputImage == nil)
        filter.setValue(image, forKey: kCIInputImageKey)
        filter.setValue(CGFloat(1), forKey: kCIInputRadiusKey)
        #expect((filter.value(forKey: kCIOutputImageKey) as? CIImage)?.extent.width == 8)
        let copy = try #require(filter.copy() as? CIFilter)
        filter.setDefaults()
        #expect([filter, copy].map { $0.value(forKey: kCIInputRadiusKey) as? Double } == [10, 1])
        #expect((filter.attributes[kCIInputRadiusKey] as? [String: Any])?[kCIAttributeSliderMax] as? Double == 100)
    }

    @Test(arguments: CIFilter.filterNames(inCategory: kCICategoryBuiltIn).filter { !$0.contains("Cube") })
    func everyFilterRendersWithItsDefaults(name: String) throws {
        let filter = try #require(CIFilter(name: name))
        for key in filter.inputKeys where key.hasSuffix("Image") { filter.setValue(image, forKey: key) }
        #expect(try #require(filter.outputImage).light().sum().isFinite)
    }

    @Test func typedPropertiesAreTheKeysValues() throws {
        let exposure = CIFilter.exposureAdjust()
        exposure.inputImage = image
        exposure.ev = 1
        #expect(exposure.value(forKey: kCIInputEVKey) as? Double == 1 && exposure.inputImage === image)
        expectClose(try #require(exposure.outputImage).light(), grey(0.5))
        exposure.inputImage = nil
        #expect(exposure.outputImage == nil)
        #expect(CIFilter.pixellate().center == CGPoint(x: 150, y: 150) && CIFilter.colorMatrix().gVector.y == 1)
        #expect(CIFilter.straighten().name == "CIStraightenFilter" && CIFilter.whitePointAdjust().color == .white)
    }

    @Test func aTransformIsTakenAsAValueOrAsItIs() {
        let shift = CGAffineTransform(translationX: 5, y: 0)
        for value in [shift, NSValue(cgAffineTransform: shift)] as [Any] {
            #expect(
                image.applyingFilter("CIAffineTransform", parameters: [kCIInputTransformKey: value]).extent.minX == 5)
        }
    }

    @Test func aSubclassChainsOtherFilters() throws {
        final class Brighten: CIFilter {
            var inputImage: CIImage?
            var inputStops = 2.0

            override var outputImage: CIImage? {
                inputImage?.applyingFilter("CIExposureAdjust", parameters: [kCIInputEVKey: inputStops])
            }
        }
        let filter = Brighten()
        #expect(filter.inputKeys == ["inputImage", "inputStops"] && filter.value(forKey: "inputImage") == nil)
        filter.inputImage = image
        expectClose(try #require(filter.value(forKey: kCIOutputImageKey) as? CIImage).light(), grey(1))
    }

    @Test func valuesReadTheirOwnDescriptions() {
        #expect(
            CIVector(x: 1, y: 0.5).stringRepresentation == "[1 0.5]"
                && CIVector(string: "[1 0.5]") == CIVector(x: 1, y: 0.5))
        #expect(CIColor(string: CIColor.gray.stringRepresentation) == .gray)
    }
}
