import Foundation
import PhotosCoreImage
import Testing

/// The expected values come from the formulas of Apple's filter reference, or of the W3C for blend modes.
@Suite struct ColorFilterTests {
    let color = Light(0.5, 0.25, 0.1, 1)
    let luminance: Float = 0.2126 * 0.5 + 0.7152 * 0.25 + 0.0722 * 0.1

    func result(_ name: String, _ parameters: [String: Any] = [:], of input: Light? = nil) -> Light {
        CIImage.of([[input ?? color]]).applyingFilter(name, parameters: parameters).light()
    }

    @Test func colorControls() {
        expectClose(result("CIColorControls"), color)
        expectClose(result("CIColorControls", [kCIInputSaturationKey: 0]), grey(luminance))
        expectClose(result("CIColorControls", [kCIInputSaturationKey: 2]), color * 2 - grey(luminance))
        expectClose(result("CIColorControls", [kCIInputContrastKey: 1.5]), Light(0.5, 0.125, -0.1, 1))
        expectClose(result("CIColorControls", [kCIInputBrightnessKey: 0.1]), Light(0.6, 0.35, 0.2, 1))
    }

    @Test func exposureGammaAndInversion() {
        expectClose(result("CIExposureAdjust", [kCIInputEVKey: 2]), Light(2, 1, 0.4, 1))
        expectClose(result("CIGammaAdjust", ["inputPower": 2]), Light(0.25, 0.0625, 0.01, 1))
        expectClose(result("CIColorInvert"), Light(0.5, 0.75, 0.9, 1))
        expectClose(result("CIColorInvert", of: color * 0.5), Light(0.5, 0.75, 0.9, 1) * 0.5)
        expectClose(result("CILinearToSRGBToneCurve", of: grey(0.214_041)), grey(0.5))
        expectClose(result("CISRGBToneCurveToLinear", of: grey(0.5)), grey(0.214_041))
    }

    @Test func matrixClampAndHue() {
        let matrix: [String: Any] = [
            "inputRVector": CIVector(x: 0, y: 2, z: 1, w: 0), "inputAVector": CIVector(x: 0, y: 0, z: 0, w: 0.5),
            "inputBiasVector": CIVector(x: 0, y: 0, z: 0.2, w: 0),
        ]
        expectClose(result("CIColorMatrix", matrix), Light(0.6, 0.25, 0.3, 1) * 0.5)
        expectClose(result("CIColorClamp", of: Light(2, -1, 0.5, 1)), Light(1, 0, 0.5, 1))
        expectClose(result("CIHueAdjust", [kCIInputAngleKey: 2 * Double.pi / 3]), Light(0.1, 0.5, 0.25, 1))
        expectClose(result("CIWhitePointAdjust", [kCIInputColorKey: CIColor.yellow]), Light(0.5, 0.25, 0, 1))
        let ends = ["inputColor0": CIColor.blue, "inputColor1": CIColor.red]
        expectClose(result("CIFalseColor", ends), Light(luminance, 0, 1 - luminance, 1))
    }

    @Test func temperatureFollowsTheBlackBody() {
        expectClose(result("CITemperatureAndTint"), color)
        // CIE's illuminant A is a black body of 2856 K, and has these values in linear sRGB.
        let tungsten = result("CITemperatureAndTint", ["inputTargetNeutral": CIVector(x: 2856, y: 0)], of: grey(1))
        expectClose(tungsten, Light(1.845, 0.826, 0.233, 1), within: 0.08)
        let magenta = result("CITemperatureAndTint", ["inputNeutral": CIVector(x: 6500, y: 50)], of: grey(0.5))
        #expect(magenta.y < magenta.x && magenta.y < magenta.z)
    }

    @Test func vibranceSparesPureColorsAndGreys() {
        let full = [kCIInputAmountKey: 1]
        expectClose(result("CIVibrance", full, of: Light(1, 0, 0, 1)), Light(1, 0, 0, 1))
        expectClose(result("CIVibrance", full, of: grey(0.3)), grey(0.3))
        #expect(result("CIVibrance", full).x > color.x && result("CIVibrance", full).z < color.z)
    }

    @Test func shadowsAndHighlightsMoveApart() {
        expectClose(result("CIHighlightShadowAdjust"), color)
        let lifted = ["inputShadowAmount": 1]
        #expect(result("CIHighlightShadowAdjust", lifted, of: grey(0.02)).x > 0.05)
        expectClose(result("CIHighlightShadowAdjust", lifted, of: grey(1)), grey(1))
        #expect(result("CIHighlightShadowAdjust", ["inputHighlightAmount": 0.3], of: grey(0.9)).x < 0.7)
    }

    @Test func toningMixesWithTheOriginal() {
        for name in ["CISepiaTone", "CIColorMonochrome"] {
            let full = result(name, of: grey(0.2))
            #expect(full.x > full.y && full.y > full.z, "\(name)")
            expectClose(result(name, [kCIInputIntensityKey: 0.5]), (result(name) + color) / 2)
        }
    }

    @Test func photoEffectsDifferAndKeepTheOrderOfTones() {
        let names = CIFilter.filterNames(inCategory: kCICategoryColorEffect).filter { $0.hasPrefix("CIPhotoEffect") }
        #expect(Set(names.map { result($0) }).count == 8)
        for name in names {
            let ramp = CIImage.of([(0...20).map { grey(Float($0) / 20) }]).applyingFilter(name).lights().map(\.y)
            #expect(ramp == ramp.sorted() && ramp[0] < 0.02 && ramp[20] > 0.75, "\(name)")
        }
        let noir = result("CIPhotoEffectNoir")
        expectClose(noir, grey(noir.x))
    }

    @Test func curvesPassThroughTheirPoints() {
        expectClose(result("CIToneCurve"), color)
        expectClose(result("CIToneCurve", ["inputPoint2": CIVector(x: 0.5, y: 0.7)], of: grey(0.25)), grey(0.49))
        expectClose(result("CIColorPosterize", ["inputLevels": 2]), Light(1, 1, 0, 1))
    }

    @Test func aCubeIsInterpolated() {
        let steps: [Float] = [0, 0.5, 1]
        var swapping: [Light] = []
        for blue in steps { for green in steps { for red in steps { swapping.append(Light(blue, green, red, 1)) } } }
        let cube: [String: Any] = ["inputCubeDimension": 3, "inputCubeData": swapping.withUnsafeBytes { Data($0) }]
        expectClose(result("CIColorCube", cube), Light(0.1, 0.25, 0.5, 1))
        expectClose(result("CIColorCubeWithColorSpace", cube), Light(0.1, 0.25, 0.5, 1))
    }

    @Test func vignettesDarkenOnlyTheOutside() {
        let white = CIImage.white.cropped(to: CGRect(x: 100, y: 100, width: 200, height: 100))
        let corners = white.applyingFilter("CIVignette", parameters: [kCIInputIntensityKey: 1])
        expectClose(corners.light(x: 200, y: 150), grey(1))
        #expect(corners.light(x: 100, y: 100).x < 0.4 && corners.light(x: 100, y: 100) == corners.light(x: 299, y: 199))
        let circle = white.applyingFilter("CIVignetteEffect", parameters: [kCIInputRadiusKey: 20])
        #expect(circle.light(x: 150, y: 150) == grey(1) && circle.light(x: 190, y: 150) == grey(0))
    }

    @Test(
        arguments: [
            ("CIMultiplyBlendMode", 0.15), ("CIScreenBlendMode", 0.8), ("CIOverlayBlendMode", 0.3),
            ("CIHardLightBlendMode", 0.6), ("CISoftLightBlendMode", 0.324), ("CIDarkenBlendMode", 0.2),
            ("CILightenBlendMode", 0.75), ("CIDifferenceBlendMode", 0.55), ("CIExclusionBlendMode", 0.65),
            ("CIColorDodgeBlendMode", 0.8), ("CIColorBurnBlendMode", 0), ("CIAdditionCompositing", 0.95),
            ("CIMultiplyCompositing", 0.15), ("CIMinimumCompositing", 0.2), ("CIMaximumCompositing", 0.75),
        ] as [(String, Float)])
    func blendMode(name: String, expected: Float) {
        expectClose(
            result(name, [kCIInputBackgroundImageKey: CIImage.of([[grey(0.2)]])], of: grey(0.75)), grey(expected))
    }

    @Test func porterDuffOperators() {
        let background = [kCIInputBackgroundImageKey: CIImage.of([[Light(0, 0, 0.8, 0.8)]])]
        let red = Light(0.5, 0, 0, 0.5)
        expectClose(result("CISourceOverCompositing", background, of: red), Light(0.5, 0, 0.4, 0.9))
        expectClose(result("CISourceInCompositing", background, of: red), Light(0.4, 0, 0, 0.4))
        expectClose(result("CISourceOutCompositing", background, of: red), Light(0.1, 0, 0, 0.1))
        expectClose(result("CISourceAtopCompositing", background, of: red), Light(0.4, 0, 0.4, 0.8))
        expectClose(result("CIMultiplyBlendMode", background, of: red), Light(0.1, 0, 0.4, 0.9))
    }

    @Test func masksAndMixes() {
        let masking = [kCIInputBackgroundImageKey: CIImage.black, kCIInputMaskImageKey: CIImage.of([[grey(0.25)]])]
        expectClose(result("CIBlendWithMask", masking, of: grey(1)), grey(0.25))
        expectClose(result("CIBlendWithAlphaMask", masking, of: grey(1)), grey(1))
        expectClose(
            result("CIMix", [kCIInputBackgroundImageKey: CIImage.black, kCIInputAmountKey: 0.3], of: grey(1)), grey(0.3)
        )
        expectClose(
            result("CIDissolveTransition", [kCIInputTargetImageKey: CIImage.black, kCIInputTimeKey: 0.3], of: grey(1)),
            grey(0.7))
    }

    @Test func gradients() throws {
        let linear = CIFilter.linearGradient()
        linear.point1 = CGPoint(x: 0, y: 10)
        expectClose(try #require(linear.outputImage).light(x: 77, y: 2), grey(0.75))
        let radial = CIFilter.radialGradient()
        radial.center = CGPoint(x: 0.5, y: 0.5)
        radial.radius0 = 0
        radial.radius1 = 10
        expectClose(try #require(radial.outputImage).light(x: -3, y: 4), grey(0.5))
    }

    @Test func aContextCanWorkInAnotherSpace() {
        let inverted = CIImage(color: CIColor(red: 0.25, green: 0.25, blue: 0.25)).applyingFilter("CIColorInvert")
        let pixel = CGRect(x: 0, y: 0, width: 1, height: 1)
        expectClose(inverted.lights(in: pixel)[0], grey(1 - 0.050_876))
        expectClose(
            inverted.lights(in: pixel, context: CIContext(options: [.workingColorSpace: NSNull()]))[0], grey(0.75))
    }
}
