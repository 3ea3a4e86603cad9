import Foundation
import PhotosImaging

extension FilterDefinition {
    /// The filters that look at a pixel's surroundings.
    static let blurs: [FilterDefinition] = [
        FilterDefinition("CIGaussianBlur", kCICategoryBlur, [.image, radius(10)]) {
            $0.image.blurred(sigma: $0.radius)
        },
        FilterDefinition("CIBoxBlur", kCICategoryBlur, [.image, radius(10)]) { arguments in
            guard arguments.radius <= FilterLimits.radius else { return arguments.image.refusedRadius }
            return arguments.image.blurred(.box(side: Int(max(arguments.radius, 0)) | 1))
        },
        FilterDefinition(
            "CISharpenLuminance", kCICategorySharpen,
            [.image, .number(kCIInputSharpnessKey, 0.4, slider: 0...2), radius(1.69, upTo: 20)]
        ) { arguments in
            let kernel = PixelKernel.sharpen(amount: Float(arguments.number(kCIInputSharpnessKey)), luminanceOnly: true)
            return arguments.image.combinedWithBlur(sigma: arguments.radius, by: kernel)
        },
        FilterDefinition("CIUnsharpMask", kCICategorySharpen, [.image, radius(2.5), halfIntensity]) {
            $0.image.combinedWithBlur(sigma: $0.radius, by: .sharpen(amount: $0.intensity, luminanceOnly: false))
        },
        FilterDefinition("CIBloom", kCICategoryStylize, [.image, radius(10), halfIntensity]) { arguments in
            let glow = arguments.image.blurred(sigma: arguments.radius)
            return ImageNode(
                .kernel(.bloom(intensity: arguments.intensity)), of: arguments.image, glow, extent: glow.extent)
        },
        FilterDefinition(
            "CIPixellate", kCICategoryStylize, [.image, .center, .number(kCIInputScaleKey, 8, slider: 1...100)]
        ) {
            arguments in
            let image = arguments.image
            let side = max(1, Int(arguments.number(kCIInputScaleKey).rounded()))
            guard Double(side) <= FilterLimits.radius else { return image.refusedRadius }
            guard let corner = CGRect(origin: arguments.vector(kCIInputCenterKey).cgPointValue, size: .zero).pixelRect
            else { return image.refused("the centre of CIPixellate is too far out") }
            let cell = PixelRect(x: corner.x, y: corner.y, width: side, height: side)
            return ImageNode(.averageCells(cell), of: image.clamped(to: image.extent), extent: image.extent)
        },
        FilterDefinition("CIAreaAverage", kCICategoryReduction, [.image, .vector(kCIInputExtentKey, 0, 0, 640, 80)]) {
            arguments in
            let rect = arguments.vector(kCIInputExtentKey).cgRectValue
            guard let area = rect.pixelRect, area.size.isRenderable else {
                return arguments.image.refused("the extent of CIAreaAverage is empty or too large")
            }
            let corner = CGRect(x: area.x, y: area.y, width: 1, height: 1)
            return ImageNode(.averageCells(area), of: arguments.image, extent: corner)
                .transformed(by: CGAffineTransform(translationX: -corner.minX, y: -corner.minY))
        },
    ]

    private static let halfIntensity = Parameter.number(kCIInputIntensityKey, 0.5, slider: 0...1)

    private static func radius(_ value: Double, upTo most: Double = 100) -> Parameter {
        .number(kCIInputRadiusKey, value, slider: 0...most)
    }
}
