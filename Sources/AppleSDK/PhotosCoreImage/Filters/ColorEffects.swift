import Foundation
import PhotosImaging

extension FilterDefinition {
    static let colorEffects: [FilterDefinition] = [
        effect("CISepiaTone", .number(kCIInputIntensityKey, 1, slider: 0...1)) {
            $0.image.applying(.sepia(intensity: $0.intensity))
        },
        effect("CIColorInvert") { $0.image.applying(.gain(-1), bias: 1) },
        effect(
            "CIColorMonochrome", .color(kCIInputColorKey, CIColor(red: 0.6, green: 0.45, blue: 0.3)),
            .number(kCIInputIntensityKey, 1, slider: 0...1)
        ) {
            $0.image.applying(.monochrome($0.color(kCIInputColorKey), intensity: $0.intensity))
        },
        effect(
            "CIFalseColor", .color("inputColor0", CIColor(red: 0.3, green: 0, blue: 0)),
            .color("inputColor1", CIColor(red: 1, green: 0.9, blue: 0.8))
        ) { arguments in
            let dark = arguments.color("inputColor0").rgb
            let span = arguments.color("inputColor1").rgb - dark
            return arguments.image.applying(.matrix(RGBAMatrix(Matrix3(diagonal: span) * .saturation(0), bias: dark)))
        },
        effect("CIColorPosterize", .number("inputLevels", 6, slider: 2...30)) { arguments in
            let levels = Float(max(2, arguments.number("inputLevels")))
            return arguments.image.inSpace(.sRGB) { $0.applying(.posterize(levels: levels)) }
        },
        effect("CIColorCube", cubeDimension, cubeData) { applyCube($0, to: $0.image) },
        effect("CIColorCubeWithColorSpace", cubeDimension, cubeData, Parameter("inputColorSpace", .colorSpace)) {
            arguments in
            let space = arguments.values["inputColorSpace"] as? CGColorSpace ?? .standard
            return arguments.image.inSpace(space.encoding) { applyCube(arguments, to: $0) }
        },
        effect(
            "CIVignette", .number(kCIInputIntensityKey, 0, slider: -1...1), .number(kCIInputRadiusKey, 1, slider: 0...2)
        ) {
            arguments in
            let extent = arguments.image.extent
            guard !extent.isNull, !extent.isEndless else { return arguments.image }
            let corner = hypot(Double(extent.width), Double(extent.height)) / 2
            let ring = PixelKernel.Ring(
                center: SIMD2(CGPoint(x: extent.midX, y: extent.midY)),
                inner: corner * (1 - 0.5 * min(max(arguments.radius, 0), 2)), outer: corner * 1.1)
            return arguments.image.applying(.vignette(ring, intensity: 1 - pow(0.25, arguments.intensity)))
        },
        effect(
            "CIVignetteEffect", .center, .number(kCIInputRadiusKey, 150, slider: 0...2000),
            .number(kCIInputIntensityKey, 1, slider: -1...1), .number("inputFalloff", 0.5, slider: 0...1)
        ) { arguments in
            let spread = abs(arguments.radius * arguments.number("inputFalloff"))
            let ring = PixelKernel.Ring(
                center: arguments.center, inner: arguments.radius - spread, outer: arguments.radius + spread)
            return arguments.image.applying(.vignette(ring, intensity: arguments.intensity))
        },
    ]

    private static let cubeDimension = Parameter.number("inputCubeDimension", 2, slider: 2...64)
    private static let cubeData = Parameter("inputCubeData", .data)

    private static func applyCube(_ arguments: FilterArguments, to image: ImageNode) -> ImageNode {
        guard
            let cube = ColorCube(side: Int(arguments.number(cubeDimension.key)), entries: arguments.data(cubeData.key))
        else { return image.refused("a colour cube needs a dimension from 2 to 64, and four floats for each entry") }
        return image.applying(.cube(cube))
    }

    private static func effect(
        _ name: String, _ parameters: Parameter..., make: @escaping @Sendable (FilterArguments) -> ImageNode
    ) -> FilterDefinition {
        FilterDefinition(name, kCICategoryColorEffect, [.image] + parameters, make: make)
    }
}
