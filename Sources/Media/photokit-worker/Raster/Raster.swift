internal import CPhotosCodecs
import PhotosCore
import PhotosPixels

/// A plane of samples, and where they lie in the stored picture.
struct Component {
    let plane: Plane
    /// The top left corner of the first sample, in pixels of the picture.
    var origin = SIMD2<Double>.zero
    /// Pixels of the picture for each sample.
    var step = SIMD2<Double>.one

    /// Returns a region, given in the picture's coordinates, as a plane of `size`.
    func resampled(from start: SIMD2<Double>, extent: SIMD2<Double>, to size: PixelSize) throws -> Plane {
        let corner = (start - origin) / step
        let span = extent / step
        return try plane.resampled(photos_window(x: corner.x, y: corner.y, width: span.x, height: span.y), to: size)
    }

    func resampled(_ view: View) throws -> Plane {
        let isWholePlane = origin == .zero && step == .one && view.region == PixelRect(plane.size)
        if isWholePlane, view.size == plane.size { return plane }
        return try resampled(from: SIMD2(view.region.x, view.region.y), extent: SIMD2(view.region.size), to: view.size)
    }
}

extension Component {
    /// Copies one channel of interleaved pixels.
    init(channel: Int32, of pixels: photos_plane, depth: SampleDepth) throws {
        self.init(plane: try Plane(PixelSize(width: Int(pixels.width), height: Int(pixels.height)), depth: depth))
        photos_extract_channel(pixels, Int32(depth.byteCount), channel, plane.raw)
    }
}

/// Decoded samples, still in the colours and the sampling of their file.
///
/// They are resampled first, so that colour conversion touches only the pixels of the result.
struct Raster {
    enum Model: Equatable {
        /// One or three components that mix to red, green and blue.
        case mixed(Mix)
        /// Three components that mix to cyan, magenta and yellow, and a fourth for black.
        case inks(Mix, isBlackInverted: Bool)
    }

    var components: [Component]
    var model: Model
    var color: ColorSpace
    var alpha: Component?
    var isPremultiplied = false
    var warning: String?
    /// Whether the samples are those of a thumbnail that the file embeds.
    var isDraft = false

    var depth: SampleDepth { components[0].plane.depth }

    /// Returns the samples that lie under a grid at any angle, as a raster of that grid's size.
    func warped(_ placement: Placement, to size: PixelSize, threads: Int) throws -> Raster {
        try changingComponents { component in
            // Chroma that is stored at half the size stays so, which is a quarter of the work.
            let isHalved = component.step == 2 * components[0].step
            let step: SIMD2<Double> = isHalved ? [2, 2] : .one
            let onPlane = placement.coarsened(by: step).onPlane(at: component.origin, step: component.step)
            let planeSize = PixelSize(nearest: (SIMD2(size) / step).rounded(.up))
            component = Component(
                plane: try component.plane.warped(onPlane, to: planeSize, threads: threads), step: step)
            try Server.checkCancellation()
        }
    }

    func moved(by offset: SIMD2<Double>) -> Raster { changingComponents { $0.origin += offset } }

    func stretched(by scale: SIMD2<Double>) -> Raster {
        changingComponents {
            $0.origin *= scale
            $0.step *= scale
        }
    }

    private func changingComponents(_ change: (inout Component) throws -> Void) rethrows -> Raster {
        var copy = self
        for index in components.indices { try change(&copy.components[index]) }
        if alpha != nil { try change(&copy.alpha!) }
        return copy
    }
}

extension Raster {
    /// Copies grey, RGB, RGBA or CMYK pixels.
    init(interleaved pixels: photos_plane, depth: SampleDepth, color: ColorSpace, isCMYK: Bool) throws {
        let parts = try (0..<pixels.channels).map { try Component(channel: $0, of: pixels, depth: depth) }
        if isCMYK {
            self.init(components: parts, model: .inks(.rgb, isBlackInverted: false), color: color)
            return
        }
        let isGrey = parts.count < 3
        // Screenshots often have an alpha channel that hides nothing.
        let hasAlpha =
            parts.count.isMultiple(of: 2) && !photos_is_opaque(parts[parts.count - 1].plane.raw, Int32(depth.byteCount))
        self.init(
            components: Array(parts.prefix(isGrey ? 1 : 3)), model: .mixed(isGrey ? .grey(isFullRange: true) : .rgb),
            color: color, alpha: hasAlpha ? parts.last : nil)
    }
}
