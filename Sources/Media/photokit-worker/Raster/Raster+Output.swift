internal import CPhotosCodecs
import Foundation
import PhotosCore
import PhotosPixels

extension Raster {
    /// Renders a view as sRGB pixels, with alpha if there is any, turned upright from `turn`.
    func pixels(_ view: View, turn: Orientation = .up) throws -> PixelBuffer {
        guard let alpha else { return PixelBuffer(try compose(view, turn: turn), hasAlpha: false) }
        // Colours must be weighted by alpha before they are filtered, so they are composed at the decoded size.
        let decoded = (SIMD2(view.region.size) / components[0].step).rounded(.up)
        let large = View(region: view.region, size: PixelSize(width: Int(decoded.x), height: Int(decoded.y)))
        let plane = try compose(large, turn: .up)
        let mask = try alpha.resampled(large)
        withExtendedLifetime(mask) { photos_insert_channel(mask.raw, false, 3, plane.raw) }
        if isPremultiplied { photos_unpremultiply(plane.raw) }
        return try PixelBuffer(plane, hasAlpha: true).resized(to: view.size).upright(from: turn)
    }

    /// Renders a view as a JPEG, without going through RGB when the samples allow.
    func jpeg(_ view: View, turn: Orientation, quality: Int) throws -> Data {
        guard alpha == nil, model == .mixed(.jpeg), !view.needsFullChroma,
            try ColorConversion.from(color).changesNothing
        else { return try pixels(view, turn: turn).jpegData(quality: quality) }
        // The samples are already what a JPEG holds, so they need never become RGB.
        return try encodeJPEG(planes(view, turn: turn), quality: quality)
    }

    /// Resamples each component to the size of the result, or to half that for chroma that the encoder would halve
    /// anyway.
    private func planes(_ view: View, turn: Orientation) throws -> [Plane] {
        let halvesChroma = if case .mixed(let mix) = model { mix.hasChroma && !view.needsFullChroma } else { false }
        return try components.enumerated().map { index, component in
            try index > 0 && halvesChroma
                ? halved(component, view, turn: turn) : component.resampled(view).upright(from: turn)
        }
    }

    /// Resamples a component to one sample for each two by two pixels of the upright result. An odd side overhangs at
    /// its upright end.
    private func halved(_ component: Component, _ view: View, turn: Orientation) throws -> Plane {
        let upright = turn.upright(view.size)
        let even = PixelSize(width: upright.width + upright.width % 2, height: upright.height + upright.height % 2)
        let covered = PixelRect(even).stored(in: view.size, orientation: turn)
        let scale = SIMD2(view.region.size) / SIMD2(view.size)
        return try component.resampled(
            from: SIMD2(view.region.x, view.region.y) + SIMD2(covered.x, covered.y) * scale,
            extent: SIMD2(covered.size) * scale, to: PixelSize(width: covered.width / 2, height: covered.height / 2)
        ).upright(from: turn)
    }

    /// Combines the components into opaque sRGB pixels.
    private func compose(_ view: View, turn: Orientation) throws -> Plane {
        let planes = try planes(view, turn: turn)
        defer { withExtendedLifetime(planes) {} }
        let output = try Plane(planes[0].size, channels: PixelBuffer.bytesPerPixel)
        let three = (0..<3).map { planes[min($0, planes.count - 1)].raw }
        switch model {
        case .mixed(let mix):
            let conversion = try ColorConversion.from(color)
            photos_compose(three, mix.weights, conversion.shaper, output.raw)
            conversion.finish(output)
        case .inks(let mix, let isBlackInverted):
            photos_compose(three, mix.weights, nil, output.raw)
            photos_insert_channel(planes[3].raw, isBlackInverted, 3, output.raw)
            try ColorConversion.from(color, isInk: true).finish(output)
        }
        return output
    }
}
