import PhotosCore
import PhotosFormats
import PhotosPixels
import PhotosWorkerProtocol

/// Something that can be decoded, in part and at less than its full size.
protocol Picture {
    /// As stored, in square pixels, without what the file says to crop away.
    var size: PixelSize { get }
    var orientation: Orientation { get }

    /// Decodes at least the view's region, in enough detail for the view's size.
    func decode(_ view: View) throws -> Raster

    /// Opens the picture's gain map, which is stored the same way up. Nil when it has no sound one.
    func gainMap() throws -> (picture: any Picture, encoding: GainMapEncoding)?
}

extension Picture {
    func gainMap() throws -> (picture: any Picture, encoding: GainMapEncoding)? { nil }
}

/// A region of a stored picture, and the size that it is wanted at.
struct View {
    var region: PixelRect
    var size: PixelSize
    /// False when the result is a JPEG that will keep its chroma at half size.
    var needsFullChroma = true
    /// How many cores the work may use.
    var threads = 1
    var previews = RenderRequest.Previews.any
    /// How much colour the result may have.
    var range = ColorRange.standard

    /// Pixels of the picture for each pixel of the result, on the side that shrinks less.
    var reduction: Double { (SIMD2(region.size) / SIMD2(size)).min() }

    /// Returns the largest power of two by which plain averaging may shrink the picture first. The Lanczos filter must
    /// still be left `margin` times more pixels than it puts out, or fine detail turns into false patterns.
    func boxSide(upTo limit: Int, margin: Double = 1.9) -> Int {
        var side = 1
        while side < limit, Double(2 * side) * margin <= reduction { side *= 2 }
        return side
    }

    /// The same view of a copy that has `copy` pixels where the picture has `original`.
    func scaled(from original: PixelSize, to copy: PixelSize) -> View {
        let scale = SIMD2(copy) / SIMD2(original)
        let start = (SIMD2(region.x, region.y) * scale).rounded(.down)
        let end = (SIMD2(region.x + region.width, region.y + region.height) * scale).rounded(.up)
        let rect = PixelRect(
            x: Int(start.x), y: Int(start.y), width: Int(end.x - start.x), height: Int(end.y - start.y))
        var view = self
        view.region = rect.clipped(to: copy) ?? PixelRect(copy)
        return view
    }
}

extension Int {
    func dividedRoundingUp(by divisor: Int) -> Int { (self + divisor - 1) / divisor }
}
