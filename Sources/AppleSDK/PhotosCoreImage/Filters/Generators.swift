import Foundation
import PhotosImaging

extension FilterDefinition {
    /// The filters that need no image. Their results have no end.
    static let generators: [FilterDefinition] = [
        FilterDefinition("CIConstantColorGenerator", kCICategoryGenerator, [.color(kCIInputColorKey, .red)]) {
            ImageNode(.kernel(.constant($0.color(kCIInputColorKey))), extent: .infinite)
        },
        linearGradient("CILinearGradient", isSmooth: false),
        linearGradient("CISmoothLinearGradient", isSmooth: true),
        FilterDefinition(
            "CIRadialGradient", kCICategoryGradient,
            [.center, .number("inputRadius0", 5, slider: 0...800), .number("inputRadius1", 100, slider: 0...800)]
                + colors
        ) {
            let ring = PixelKernel.Ring(
                center: $0.center, inner: $0.number("inputRadius0"), outer: $0.number("inputRadius1"))
            let gradient = PixelKernel.radialGradient(ring, $0.color("inputColor0"), $0.color("inputColor1"))
            return ImageNode(.kernel(gradient), extent: .infinite)
        },
    ]

    private static let colors: [Parameter] = [.color("inputColor0", .white), .color("inputColor1", .black)]

    private static func linearGradient(_ name: String, isSmooth: Bool) -> FilterDefinition {
        FilterDefinition(
            name, kCICategoryGradient, [.vector("inputPoint0", 0, 0), .vector("inputPoint1", 200, 200)] + colors
        ) {
            let gradient = PixelKernel.linearGradient(
                from: SIMD2<Float>($0.point("inputPoint0")), to: SIMD2<Float>($0.point("inputPoint1")),
                $0.color("inputColor0"), $0.color("inputColor1"), isSmooth: isSmooth)
            return ImageNode(.kernel(gradient), extent: .infinite)
        }
    }
}
