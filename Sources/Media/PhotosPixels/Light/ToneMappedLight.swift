import Foundation
import PhotosCore

/// A PQ or HLG picture, brought into the range of a standard screen.
///
/// Shadows and mid-tones keep their light. All three channels are dimmed alike, which keeps the hue, and lets a grey
/// gain map undo it.
package struct ToneMappedLight: LightSource {
    /// Light below this share of white is left alone.
    private static let knee: Float = 0.5

    private let source: PlaneLight
    private let peak: Float
    private let displayGamma: Float

    package init(_ source: PlaneLight, curve: Curve) {
        self.source = source
        peak = Float(curve.peak)
        displayGamma = Float(curve.displayGamma)
    }

    package var size: PixelSize { source.size }
    package var hasAlpha: Bool { source.hasAlpha }

    package func read(row: Int, from column: Int, into pixels: UnsafeMutableBufferPointer<SIMD4<Float>>) {
        source.read(row: row, from: column, into: pixels)
        for index in pixels.indices {
            let shown = displayed(pixels[index])
            pixels[index] = shown.brightened(by: dimming(of: shown.brightest))
        }
    }

    /// Makes the map that brings back the light that was taken away. Nil when none was.
    package func gainMap(depth: SampleDepth) throws(ImagingError) -> GainMap? {
        let brightest = Locked<Float>(0)
        source.forEachRun { _, _, pixels in
            let inRun = pixels.reduce(0) { max($0, displayed($1).brightest) }
            brightest.withLock { $0 = max($0, inRun) }
        }
        let stops = -log2(dimming(of: brightest.current))
        guard stops > 0.01 else { return nil }
        let levels = try Plane(size, channels: PixelBuffer.channelCount, depth: depth)
        source.forEachRun { row, column, pixels in
            for index in pixels.indices {
                let share = -log2(dimming(of: displayed(pixels[index]).brightest)) / stops
                levels.setPixel(column: column + index, row: row, to: SIMD4(share, share, share, 1))
            }
        }
        return GainMap(levels: PixelBuffer(levels, hasAlpha: false), curve: GainCurve(stops: stops), isGrey: true)
    }

    /// The light that an HDR screen shows for a pixel. HLG leaves it to the screen to raise its luminance to a power.
    private func displayed(_ pixel: SIMD4<Float>) -> SIMD4<Float> {
        guard displayGamma != 1 else { return pixel }
        return pixel.brightened(by: pow(max(pixel.luminance / peak, 0), displayGamma - 1))
    }

    /// The factor for a pixel whose brightest channel has this light. The curve is Reinhard's, from the knee to the
    /// peak.
    private func dimming(of light: Float) -> Float {
        guard light > Self.knee else { return 1 }
        let excess = (light - Self.knee) / (1 - Self.knee)
        let range = (peak - Self.knee) / (1 - Self.knee)
        let compressed = min(excess * (1 + excess / (range * range)) / (1 + excess), 1)
        return (Self.knee + (1 - Self.knee) * compressed) / light
    }
}
