// The makers of `CoreImage.CIFilterBuiltins`. Each gives a new filter with its default values.
extension CIFilter {
    public class func colorControls() -> any CIFilter & CIColorControls { BuiltInFilter("CIColorControls") }
    public class func exposureAdjust() -> any CIFilter & CIExposureAdjust { BuiltInFilter("CIExposureAdjust") }
    public class func gammaAdjust() -> any CIFilter & CIGammaAdjust { BuiltInFilter("CIGammaAdjust") }
    public class func hueAdjust() -> any CIFilter & CIHueAdjust { BuiltInFilter("CIHueAdjust") }
    public class func vibrance() -> any CIFilter & CIVibrance { BuiltInFilter("CIVibrance") }
    public class func temperatureAndTint() -> any CIFilter & CITemperatureAndTint {
        BuiltInFilter("CITemperatureAndTint")
    }
    public class func whitePointAdjust() -> any CIFilter & CIWhitePointAdjust { BuiltInFilter("CIWhitePointAdjust") }
    public class func highlightShadowAdjust() -> any CIFilter & CIHighlightShadowAdjust {
        BuiltInFilter("CIHighlightShadowAdjust")
    }
    public class func colorMatrix() -> any CIFilter & CIColorMatrix { BuiltInFilter("CIColorMatrix") }
    public class func colorClamp() -> any CIFilter & CIColorClamp { BuiltInFilter("CIColorClamp") }
    public class func toneCurve() -> any CIFilter & CIToneCurve { BuiltInFilter("CIToneCurve") }
    public class func linearToSRGBToneCurve() -> any CIFilter & CILinearToSRGBToneCurve {
        BuiltInFilter("CILinearToSRGBToneCurve")
    }
    public class func sRGBToneCurveToLinear() -> any CIFilter & CISRGBToneCurveToLinear {
        BuiltInFilter("CISRGBToneCurveToLinear")
    }
    public class func sepiaTone() -> any CIFilter & CISepiaTone { BuiltInFilter("CISepiaTone") }
    public class func colorInvert() -> any CIFilter & CIColorInvert { BuiltInFilter("CIColorInvert") }
    public class func colorMonochrome() -> any CIFilter & CIColorMonochrome { BuiltInFilter("CIColorMonochrome") }
    public class func falseColor() -> any CIFilter & CIFalseColor { BuiltInFilter("CIFalseColor") }
    public class func colorPosterize() -> any CIFilter & CIColorPosterize { BuiltInFilter("CIColorPosterize") }
    public class func colorCube() -> any CIFilter & CIColorCube { BuiltInFilter("CIColorCube") }
    public class func colorCubeWithColorSpace() -> any CIFilter & CIColorCubeWithColorSpace {
        BuiltInFilter("CIColorCubeWithColorSpace")
    }
    public class func vignette() -> any CIFilter & CIVignette { BuiltInFilter("CIVignette") }
    public class func vignetteEffect() -> any CIFilter & CIVignetteEffect { BuiltInFilter("CIVignetteEffect") }
    public class func photoEffectChrome() -> any CIFilter & CIPhotoEffect { BuiltInFilter("CIPhotoEffectChrome") }
    public class func photoEffectFade() -> any CIFilter & CIPhotoEffect { BuiltInFilter("CIPhotoEffectFade") }
    public class func photoEffectInstant() -> any CIFilter & CIPhotoEffect { BuiltInFilter("CIPhotoEffectInstant") }
    public class func photoEffectMono() -> any CIFilter & CIPhotoEffect { BuiltInFilter("CIPhotoEffectMono") }
    public class func photoEffectNoir() -> any CIFilter & CIPhotoEffect { BuiltInFilter("CIPhotoEffectNoir") }
    public class func photoEffectProcess() -> any CIFilter & CIPhotoEffect { BuiltInFilter("CIPhotoEffectProcess") }
    public class func photoEffectTonal() -> any CIFilter & CIPhotoEffect { BuiltInFilter("CIPhotoEffectTonal") }
    public class func photoEffectTransfer() -> any CIFilter & CIPhotoEffect { BuiltInFilter("CIPhotoEffectTransfer") }
    public class func gaussianBlur() -> any CIFilter & CIGaussianBlur { BuiltInFilter("CIGaussianBlur") }
    public class func boxBlur() -> any CIFilter & CIBoxBlur { BuiltInFilter("CIBoxBlur") }
    public class func sharpenLuminance() -> any CIFilter & CISharpenLuminance { BuiltInFilter("CISharpenLuminance") }
    public class func unsharpMask() -> any CIFilter & CIUnsharpMask { BuiltInFilter("CIUnsharpMask") }
    public class func bloom() -> any CIFilter & CIBloom { BuiltInFilter("CIBloom") }
    public class func pixellate() -> any CIFilter & CIPixellate { BuiltInFilter("CIPixellate") }
    public class func areaAverage() -> any CIFilter & CIAreaAverage { BuiltInFilter("CIAreaAverage") }
    public class func lanczosScaleTransform() -> any CIFilter & CILanczosScaleTransform {
        BuiltInFilter("CILanczosScaleTransform")
    }
    public class func straighten() -> any CIFilter & CIStraighten { BuiltInFilter("CIStraightenFilter") }
    public class func affineClamp() -> any CIFilter & CIAffineClamp { BuiltInFilter("CIAffineClamp") }
    public class func sourceOverCompositing() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CISourceOverCompositing")
    }
    public class func sourceInCompositing() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CISourceInCompositing")
    }
    public class func sourceOutCompositing() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CISourceOutCompositing")
    }
    public class func sourceAtopCompositing() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CISourceAtopCompositing")
    }
    public class func additionCompositing() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CIAdditionCompositing")
    }
    public class func multiplyCompositing() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CIMultiplyCompositing")
    }
    public class func minimumCompositing() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CIMinimumCompositing")
    }
    public class func maximumCompositing() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CIMaximumCompositing")
    }
    public class func multiplyBlendMode() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CIMultiplyBlendMode")
    }
    public class func screenBlendMode() -> any CIFilter & CICompositeOperation { BuiltInFilter("CIScreenBlendMode") }
    public class func overlayBlendMode() -> any CIFilter & CICompositeOperation { BuiltInFilter("CIOverlayBlendMode") }
    public class func darkenBlendMode() -> any CIFilter & CICompositeOperation { BuiltInFilter("CIDarkenBlendMode") }
    public class func lightenBlendMode() -> any CIFilter & CICompositeOperation { BuiltInFilter("CILightenBlendMode") }
    public class func hardLightBlendMode() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CIHardLightBlendMode")
    }
    public class func softLightBlendMode() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CISoftLightBlendMode")
    }
    public class func differenceBlendMode() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CIDifferenceBlendMode")
    }
    public class func exclusionBlendMode() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CIExclusionBlendMode")
    }
    public class func colorDodgeBlendMode() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CIColorDodgeBlendMode")
    }
    public class func colorBurnBlendMode() -> any CIFilter & CICompositeOperation {
        BuiltInFilter("CIColorBurnBlendMode")
    }
    public class func blendWithMask() -> any CIFilter & CIBlendWithMask { BuiltInFilter("CIBlendWithMask") }
    public class func blendWithAlphaMask() -> any CIFilter & CIBlendWithMask { BuiltInFilter("CIBlendWithAlphaMask") }
    public class func mix() -> any CIFilter & CIMix { BuiltInFilter("CIMix") }
    public class func dissolveTransition() -> any CIFilter & CIDissolveTransition {
        BuiltInFilter("CIDissolveTransition")
    }
    public class func linearGradient() -> any CIFilter & CILinearGradient { BuiltInFilter("CILinearGradient") }
    public class func smoothLinearGradient() -> any CIFilter & CISmoothLinearGradient {
        BuiltInFilter("CISmoothLinearGradient")
    }
    public class func radialGradient() -> any CIFilter & CIRadialGradient { BuiltInFilter("CIRadialGradient") }
}
