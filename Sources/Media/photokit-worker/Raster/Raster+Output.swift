internal import CPhotosCodecs
import Foundation
import PhotosCore
import PhotosPixels

extension Raster {
    /// Returns the format of a view's pixels: as much colour as the source has and the view allows.
    func format(for view: View) throws -> PixelFormat {
        let conversion = try conversion(for: view)
        let source = PixelFormat(isWide: conversion.isWide, depth: conversion.table == nil ? .eight : depth)
        return view.range.format(for: source)
    }

    /// Renders a view as pixels, with alpha if there is any, turned upright from `turn`.
    func pixels(_ view: View, turn: Orientation = .up) throws -> PixelBuffer {
        let format = try format(for: view)
        guard let alpha else { return try compose(view, turn: turn, format: format) }
        // Colours must be weighted by alpha before they are filtered, so they are composed at the decoded size.
        var large = view
        large.size = PixelSize(nearest: (SIMD2(view.region.size) / components[0].step).rounded(.up))
        let colors = try compose(large, turn: .up, format: format)
        let transparent = try colors.masked(by: alpha.resampled(large), isPremultiplied: isPremultiplied)
        return try transparent.resized(to: view.size).upright(from: turn)
    }

    /// Renders a view as a JPEG, without going through RGB when the samples allow.
    func jpeg(_ view: View, turn: Orientation, quality: Int) throws -> Data {
        let conversion = try conversion(for: view)
        guard alpha == nil, model == .mixed(.jpeg), depth == .eight, !view.needsFullChroma, conversion.changesNothing,
            !conversion.isWide
        else { return try pixels(view, turn: turn).jpegData(quality: quality) }
        // The samples are already what a JPEG holds, so they need never become RGB.
        return try encodeJPEG(planes(view, turn: turn), quality: quality)
    }

    func conversion(for view: View) throws -> ColorConversion {
        let isInk = if case .inks = model { true } else { false }
        return try ColorConversion.from(color, isInk: isInk, allowsWide: view.range != .standard)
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

    /// Combines the components into opaque pixels.
    private func compose(_ view: View, turn: Orientation, format: PixelFormat) throws -> PixelBuffer {
        // Deep samples become light, so that nothing is cut to 8 bits before the colours are final.
        if depth == .sixteen || color.hdrCurve != nil, let light = try opaqueLight(view, turn: turn) {
            return try PixelBuffer(light, format: format, threads: view.threads)
        }
        let planes = try planes(view, turn: turn).map { try $0.converted(to: .eight) }
        defer { withExtendedLifetime(planes) {} }
        let output = try Plane(planes[0].size, channels: PixelBuffer.channelCount)
        let three = (0..<3).map { planes[min($0, planes.count - 1)].raw }
        let conversion = try conversion(for: view)
        switch model {
        case .mixed(let mix): photos_compose(three, mix.weights, conversion.shaper?.raw, output.raw)
        case .inks(let mix, let isBlackInverted):
            photos_compose(three, mix.weights, nil, output.raw)
            photos_insert_channel(planes[3].raw, isBlackInverted, 3, output.raw)
        }
        conversion.finish(output)
        return PixelBuffer(output, hasAlpha: false, isWide: format.isWide)
    }
}
