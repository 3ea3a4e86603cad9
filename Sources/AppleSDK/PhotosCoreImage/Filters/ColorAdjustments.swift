import Foundation
import PhotosImaging

extension FilterDefinition {
    static let colorAdjustments: [FilterDefinition] = [
        adjustment(
            "CIColorControls", .number(kCIInputSaturationKey, 1, slider: 0...2),
            .number(kCIInputBrightnessKey, 0, slider: -1...1), .number(kCIInputContrastKey, 1, slider: 0.25...4)
        ) { arguments in
            let contrast = arguments.number(kCIInputContrastKey)
            return arguments.image.applying(
                .gain(contrast) * .saturation(arguments.number(kCIInputSaturationKey)),
                bias: 0.5 - 0.5 * contrast + arguments.number(kCIInputBrightnessKey))
        },
        adjustment("CIExposureAdjust", .number(kCIInputEVKey, 0, slider: -10...10)) { arguments in
            let gain = exp2(arguments.number(kCIInputEVKey))
            return gain.isReasonable
                ? arguments.image.applying(.gain(gain)) : arguments.image.refused("an EV is over 29")
        },
        adjustment("CIGammaAdjust", .number("inputPower", 1, slider: 0.25...4)) {
            $0.image.applying(.power(Float($0.number("inputPower"))))
        },
        adjustment("CIHueAdjust", .number(kCIInputAngleKey, 0, slider: -.pi ... .pi)) {
            $0.image.applying(.hueRotation($0.number(kCIInputAngleKey)))
        },
        adjustment("CIVibrance", .number(kCIInputAmountKey, 0, slider: -1...1)) {
            $0.image.applying(.vibrance(Float($0.number(kCIInputAmountKey))))
        },
        adjustment("CITemperatureAndTint", .vector("inputNeutral", 6500, 0), .vector("inputTargetNeutral", 6500, 0)) {
            $0.image.applying(.adaptation(from: $0.point("inputNeutral"), to: $0.point("inputTargetNeutral")))
        },
        adjustment("CIWhitePointAdjust", .color(kCIInputColorKey, .white)) {
            $0.image.applying(Matrix3(diagonal: $0.color(kCIInputColorKey).rgb))
        },
        adjustment(
            "CIHighlightShadowAdjust", .number(kCIInputRadiusKey, 0, slider: 0...10),
            .number("inputShadowAmount", 0, slider: -1...1), .number("inputHighlightAmount", 1, slider: 0.3...1)
        ) { arguments in
            let kernel = PixelKernel.relight(
                highlights: Float(arguments.number("inputHighlightAmount")),
                shadows: Float(arguments.number("inputShadowAmount")))
            return arguments.image.combinedWithBlur(sigma: arguments.radius, by: kernel)
        },
        adjustment(
            "CIColorMatrix", .vector("inputRVector", 1, 0, 0, 0), .vector("inputGVector", 0, 1, 0, 0),
            .vector("inputBVector", 0, 0, 1, 0), .vector("inputAVector", 0, 0, 0, 1),
            .vector("inputBiasVector", 0, 0, 0, 0)
        ) { arguments in
            let bias = arguments.quadruple("inputBiasVector")
            let matrix = RGBAMatrix(rows: "RGBA".map { arguments.quadruple("input\($0)Vector") }, bias: bias)
            // A bias in alpha gives colour to the clear plane around the image.
            let extent = bias.w > 0 ? .infinite : arguments.image.extent
            return ImageNode(.kernel(.matrix(matrix)), of: arguments.image, extent: extent)
        },
        adjustment("CIColorClamp", .vector("inputMinComponents", 0, 0, 0, 0), .vector("inputMaxComponents", 1, 1, 1, 1))
        {
            $0.image.applying(
                .clamp(Pixel($0.quadruple("inputMinComponents")), Pixel($0.quadruple("inputMaxComponents"))))
        },
        adjustment(
            "CIToneCurve", .vector("inputPoint0", 0, 0), .vector("inputPoint1", 0.25, 0.25),
            .vector("inputPoint2", 0.5, 0.5), .vector("inputPoint3", 0.75, 0.75), .vector("inputPoint4", 1, 1)
        ) { arguments in
            guard let curve = ToneCurve(through: (0...4).map { arguments.point("inputPoint\($0)") }) else {
                return arguments.image.refused("the points of CIToneCurve do not run from left to right")
            }
            return arguments.image.inSpace(ColorEncoding(.sRGB, .power(2))) {
                $0.applying(.curves(Array(repeating: curve.table, count: 3)))
            }
        },
        adjustment("CILinearToSRGBToneCurve") { $0.image.applying(.encode(.sRGB)) },
        adjustment("CISRGBToneCurveToLinear") { $0.image.applying(.decode(.sRGB)) },
    ]

    private static func adjustment(
        _ name: String, _ parameters: Parameter..., make: @escaping @Sendable (FilterArguments) -> ImageNode
    ) -> FilterDefinition {
        FilterDefinition(name, kCICategoryColorAdjustment, [.image] + parameters, make: make)
    }
}

extension Pixel {
    var rgb: SIMD3<Double> { SIMD3(Double(x), Double(y), Double(z)) }
}
