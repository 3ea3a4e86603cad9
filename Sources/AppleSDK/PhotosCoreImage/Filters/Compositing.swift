import Foundation
import PhotosImaging

extension FilterDefinition {
    static let compositing: [FilterDefinition] =
        blendModes.map { name, mode in
            FilterDefinition(name, kCICategoryCompositeOperation, [.image, .background]) {
                $0.image.composited(over: $0.background, mode: mode)
            }
        } + [
            masking("CIBlendWithMask", usesAlpha: false), masking("CIBlendWithAlphaMask", usesAlpha: true), mix,
            dissolve,
        ]

    private static let blendModes: [String: BlendMode] = [
        "CISourceOverCompositing": .sourceOver, "CISourceInCompositing": .sourceIn,
        "CISourceOutCompositing": .sourceOut, "CISourceAtopCompositing": .sourceAtop,
        "CIAdditionCompositing": .addition, "CIMultiplyCompositing": .product, "CIMinimumCompositing": .minimum,
        "CIMaximumCompositing": .maximum, "CIMultiplyBlendMode": .multiply, "CIScreenBlendMode": .screen,
        "CIOverlayBlendMode": .overlay, "CIDarkenBlendMode": .darken, "CILightenBlendMode": .lighten,
        "CIHardLightBlendMode": .hardLight, "CISoftLightBlendMode": .softLight, "CIDifferenceBlendMode": .difference,
        "CIExclusionBlendMode": .exclusion, "CIColorDodgeBlendMode": .colorDodge, "CIColorBurnBlendMode": .colorBurn,
    ]

    private static let mix = FilterDefinition(
        "CIMix", kCICategoryStylize, [.image, .background, .number(kCIInputAmountKey, 1, slider: 0...1)]
    ) {
        mixing($0.image, into: $0.background, amount: $0.number(kCIInputAmountKey))
    }

    private static let dissolve = FilterDefinition(
        "CIDissolveTransition", kCICategoryTransition,
        [.image, Parameter(kCIInputTargetImageKey, .optionalImage), .number(kCIInputTimeKey, 0, slider: 0...1)]
    ) {
        mixing($0.image(kCIInputTargetImageKey), into: $0.image, amount: min(max($0.number(kCIInputTimeKey), 0), 1))
    }

    private static func mixing(_ image: ImageNode, into background: ImageNode, amount: Double) -> ImageNode {
        let extent = image.extent.joined(with: background.extent)
        return ImageNode(.kernel(.mix(amount: Float(amount))), of: image, background, extent: extent)
    }

    private static func masking(_ name: String, usesAlpha: Bool) -> FilterDefinition {
        FilterDefinition(name, kCICategoryStylize, [.image, .background, Parameter(kCIInputMaskImageKey, .image)]) {
            let mask = $0.image(kCIInputMaskImageKey)
            let extent = $0.image.extent.overlap(with: mask.extent).joined(with: $0.background.extent)
            return ImageNode(.kernel(.mask(usesAlpha: usesAlpha)), of: $0.image, $0.background, mask, extent: extent)
        }
    }
}
