import Foundation

/// A built-in filter in its typed form. It has the properties of all filters, and the maker's protocol shows its own.
final class BuiltInFilter: CIFilter, CIColorControls, CIExposureAdjust, CIGammaAdjust, CIHueAdjust, CIVibrance,
    CITemperatureAndTint, CIWhitePointAdjust, CIHighlightShadowAdjust, CIColorMatrix, CIColorClamp, CIToneCurve,
    CILinearToSRGBToneCurve, CISRGBToneCurveToLinear, CISepiaTone, CIColorInvert, CIColorMonochrome, CIFalseColor,
    CIColorPosterize, CIColorCube, CIColorCubeWithColorSpace, CIVignette, CIVignetteEffect, CIPhotoEffect,
    CIGaussianBlur, CIBoxBlur, CISharpenLuminance, CIUnsharpMask, CIBloom, CIPixellate, CIAreaAverage,
    CILanczosScaleTransform, CIStraighten, CIAffineClamp, CICompositeOperation, CIBlendWithMask, CIMix,
    CIDissolveTransition, CILinearGradient, CISmoothLinearGradient, CIRadialGradient
{
    convenience init(_ name: String) {
        guard let definition = FilterDefinition.all[name] else { preconditionFailure("\(name) is not defined") }
        self.init(definition)
    }

    @Input("inputImage") var inputImage: CIImage?
    @Input("inputSaturation") var saturation: Float
    @Input("inputBrightness") var brightness: Float
    @Input("inputContrast") var contrast: Float
    @Input("inputEV") var ev: Float
    @Input("inputPower") var power: Float
    @Input("inputAngle") var angle: Float
    @Input("inputAmount") var amount: Float
    @Input("inputNeutral") var neutral: CIVector
    @Input("inputTargetNeutral") var targetNeutral: CIVector
    @Input("inputColor") var color: CIColor
    @Input("inputRadius") var radius: Float
    @Input("inputShadowAmount") var shadowAmount: Float
    @Input("inputHighlightAmount") var highlightAmount: Float
    @Input("inputRVector") var rVector: CIVector
    @Input("inputGVector") var gVector: CIVector
    @Input("inputBVector") var bVector: CIVector
    @Input("inputAVector") var aVector: CIVector
    @Input("inputBiasVector") var biasVector: CIVector
    @Input("inputMinComponents") var minComponents: CIVector
    @Input("inputMaxComponents") var maxComponents: CIVector
    @Input("inputPoint0") var point0: CGPoint
    @Input("inputPoint1") var point1: CGPoint
    @Input("inputPoint2") var point2: CGPoint
    @Input("inputPoint3") var point3: CGPoint
    @Input("inputPoint4") var point4: CGPoint
    @Input("inputIntensity") var intensity: Float
    @Input("inputColor0") var color0: CIColor
    @Input("inputColor1") var color1: CIColor
    @Input("inputLevels") var levels: Float
    @Input("inputCubeDimension") var cubeDimension: Float
    @Input("inputCubeData") var cubeData: Data
    @Input("inputColorSpace") var colorSpace: CGColorSpace?
    @Input("inputCenter") var center: CGPoint
    @Input("inputFalloff") var falloff: Float
    @Input("inputSharpness") var sharpness: Float
    @Input("inputScale") var scale: Float
    @Input("inputExtent") var extent: CGRect
    @Input("inputAspectRatio") var aspectRatio: Float
    @Input("inputTransform") var transform: CGAffineTransform
    @Input("inputBackgroundImage") var backgroundImage: CIImage?
    @Input("inputMaskImage") var maskImage: CIImage?
    @Input("inputTargetImage") var targetImage: CIImage?
    @Input("inputTime") var time: Float
    @Input("inputRadius0") var radius0: Float
    @Input("inputRadius1") var radius1: Float
}
