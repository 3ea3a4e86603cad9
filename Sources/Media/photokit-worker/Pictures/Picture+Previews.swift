import PhotosCore
import PhotosPixels

extension Picture {
    /// Whether `preview` has this picture's proportions. Black bars, or a crop since it was made, change them.
    func hasShape(of preview: any Picture, tolerance: Double = 0) -> Bool {
        guard preview.size.isRenderable else { return false }
        let scale = SIMD2(preview.size) / SIMD2(size)
        let roundingError = 1.5 / SIMD2(preview.size).min()
        return scale.max() / scale.min() - 1 <= roundingError + tolerance
    }

    /// Whether `preview` has `margin` times the pixels that the view needs, on each side.
    func isServed(by preview: any Picture, for view: View, margin: Double = 1) -> Bool {
        let available = SIMD2(view.region.size) * SIMD2(preview.size) / SIMD2(size)
        return all(available + 0.5 .>= SIMD2(view.size) * margin)
    }

    /// Decodes a view of this picture from a smaller copy that is stored the same way up.
    func decode(_ view: View, from preview: any Picture) throws -> Raster {
        try preview.decode(view.scaled(from: size, to: preview.size)).stretched(by: SIMD2(size) / SIMD2(preview.size))
    }

    /// Decodes the view from the smallest preview that suffices and is not stale, if there is one.
    ///
    /// `sample` is a region that `decodeOriginal` can decode cheaply. A preview must look the same there.
    func decode(
        _ view: View, fromAnyOf previews: [any Picture], margin: Double, sample: PixelRect?,
        decodeOriginal: (View) throws -> Raster
    ) throws -> Raster? {
        let usable = previews.filter { hasShape(of: $0) && isServed(by: $0, for: view, margin: margin) }
        guard view.previews != .never, let preview = usable.min(by: { $0.size.width < $1.size.width }),
            preview.size.width < size.width,
            let raster = try unlessUndecodable({
                try decode(View(region: PixelRect(size), size: view.whole(size)), from: preview)
            }), raster.warning == nil
        else { return nil }
        guard let sample else { return raster }
        let patch = View(region: sample, size: PixelSize(width: 6, height: 6))
        // Where the original is too damaged to compare, the preview is the best that there is.
        guard let original = try unlessUndecodable({ try decodeOriginal(patch) }) else { return raster }
        return try raster.pixels(patch).resembles(original.pixels(patch)) ? raster : nil
    }
}

extension View {
    /// Returns the size of the whole picture at this view's scale.
    fileprivate func whole(_ picture: PixelSize) -> PixelSize {
        let scaled = (SIMD2(picture) * SIMD2(size) / SIMD2(region.size)).rounded(.up)
        return PixelSize(width: Int(scaled.x), height: Int(scaled.y))
    }
}

extension PixelBuffer {
    /// Whether the two differ by no more than a camera's own previews do.
    fileprivate func resembles(_ other: PixelBuffer) -> Bool {
        let mostLevels = 4
        return zip(bytes, other.bytes).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) } <= mostLevels * bytes.count
    }
}
