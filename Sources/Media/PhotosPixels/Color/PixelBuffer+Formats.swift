internal import CPhotosPixels
import Foundation
import PhotosCore

extension PixelBuffer {
    /// The same picture in another format, with its gain map.
    package func converted(to target: PixelFormat) throws(ImagingError) -> PixelBuffer {
        guard target != format else { return self }
        var result: PixelBuffer
        if format.depth == .eight, target == .standard {
            result = try changed { photos_shape(Shaper.displayP3ToSRGB.raw, $0.raw) }
            result.format = target
        } else {
            result = try PixelBuffer(light, format: target)
        }
        result.gainMap = gainMap
        return result
    }

    /// The picture with no more than a range admits.
    package func limited(to range: ColorRange) throws(ImagingError) -> PixelBuffer {
        var result = try converted(to: range.format(for: format))
        if range != .hdr { result.gainMap = nil }
        return result
    }

    /// An 8-bit picture in sRGB, if that loses none of its colours that anyone would see, and otherwise itself.
    package func narrowedIfLossless() throws(ImagingError) -> PixelBuffer {
        guard format == PixelFormat(isWide: true, depth: .eight), !usesWideColors else { return self }
        return try converted(to: .standard)
    }

    /// Whether more than a speck of the picture lies clearly outside sRGB. It looks at a sample of the pixels.
    private var usesWideColors: Bool {
        let sampleStep = 13
        let smallestShare = 0.002
        // Noise in the shadows, and rounding, put colours this far outside.
        let margin: Float = 0.01
        let lights = LightTable.displayP3.lights
        return bytes.withUnsafeBytes { levels in
            let samples = stride(from: 0, to: levels.count, by: sampleStep * Self.channelCount)
            let outside = samples.count { start in
                let color =
                    lights[Int(levels[start])] + lights[LightTable.levelCount + Int(levels[start + 1])]
                    + lights[2 * LightTable.levelCount + Int(levels[start + 2])]
                return color.min() < -margin || color.max() > 1 + 4 * margin
            }
            return Double(outside) > smallestShare * Double(samples.underestimatedCount)
        }
    }
}
