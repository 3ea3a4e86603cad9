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
        try resampled(from: SIMD2(view.region.x, view.region.y), extent: SIMD2(view.region.size), to: view.size)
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

    func moved(by offset: SIMD2<Double>) -> Raster { changingComponents { $0.origin += offset } }

    func stretched(by scale: SIMD2<Double>) -> Raster {
        changingComponents {
            $0.origin *= scale
            $0.step *= scale
        }
    }

    private func changingComponents(_ change: (inout Component) -> Void) -> Raster {
        var copy = self
        for index in components.indices { change(&copy.components[index]) }
        if alpha != nil { change(&copy.alpha!) }
        return copy
    }
}

extension Raster {
    /// Copies grey, RGB, RGBA or CMYK pixels.
    init(interleaved pixels: photos_plane, color: ColorSpace, isCMYK: Bool = false) throws {
        let parts = try (0..<pixels.channels).map { channel in
            let plane = try Plane(PixelSize(width: Int(pixels.width), height: Int(pixels.height)))
            photos_extract_channel(pixels, channel, plane.raw)
            return Component(plane: plane)
        }
        if isCMYK {
            self.init(components: parts, model: .inks(.rgb, isBlackInverted: false), color: color)
            return
        }
        let isGrey = parts.count < 3
        // Screenshots often have an alpha channel that hides nothing.
        let hasAlpha = parts.count.isMultiple(of: 2) && !photos_is_opaque(parts[parts.count - 1].plane.raw)
        self.init(
            components: Array(parts.prefix(isGrey ? 1 : 3)), model: .mixed(isGrey ? .grey(isFullRange: true) : .rgb),
            color: color, alpha: hasAlpha ? parts.last : nil)
    }
}
