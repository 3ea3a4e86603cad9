internal import CPhotosPixels
import PhotosCore
import PhotosPixels
import PhotosWorkerProtocol

/// Which part of a stored picture a request wants, how large, and which way up.
struct ResultFrame {
    /// What must be decoded.
    let view: View
    /// How to turn what ``decode(_:)`` gives.
    let turn: Orientation
    /// Set when the picture is straightened: where the result lies on it, and the result's size.
    let slant: (placement: Placement, size: PixelSize)?

    init(of picture: any Picture, _ request: RenderRequest, threads: Int) throws(ImagingError) {
        let upright = picture.orientation.upright(picture.size)
        var view = View(region: PixelRect(picture.size), size: picture.size)
        if let geometry = request.geometry {
            guard geometry.isSound else { throw ImagingError(.invalidRequest, "the edit's crop or angle is unsound") }
            let crop = geometry.cropRect(of: upright)
            if geometry.angle == 0 {
                turn = picture.orientation.followed(by: geometry.orientation)
                slant = nil
                view.region = crop.stored(in: picture.size, orientation: turn)
                view.size = view.region.size
            } else {
                turn = .up
                slant = (geometry.placement(inStored: picture.size, orientation: picture.orientation), crop.size)
            }
        } else {
            guard let crop = (request.crop ?? PixelRect(upright)).clipped(to: upright) else {
                throw ImagingError(.invalidRequest, "the crop lies outside the picture of \(upright)")
            }
            turn = request.upright ? picture.orientation : .up
            slant = nil
            view.region = crop.stored(in: picture.size, orientation: picture.orientation)
            view.size = picture.orientation.upright(try request.target.size(for: crop.size))
        }
        if case .jpeg(let quality) = request.output {
            view.needsFullChroma = quality >= photos_jpeg_full_chroma_quality
        }
        view.threads = threads
        view.previews = request.previews
        view.range = request.range
        self.view = view
    }

    /// Decodes the picture, and returns its samples with the view of them that is the result.
    func decode(_ picture: any Picture) throws -> (Raster, View) {
        let raster = try picture.decode(view)
        guard let slant else { return (raster, view) }
        var whole = view
        whole.region = PixelRect(slant.size)
        whole.size = slant.size
        return (try raster.warped(slant.placement, to: slant.size, threads: view.threads), whole)
    }
}

extension RenderRequest.Target {
    /// Returns the size of the result, for a picture or a crop of this size.
    fileprivate func size(for source: PixelSize) throws(ImagingError) -> PixelSize {
        let size =
            switch self {
            case .full: source
            case .fit(let box): box.isEmpty ? box : source.fitting(box)
            case .cover(let box): box.isEmpty ? box : source.covering(box)
            case .exact(let size): size
            }
        guard size.isRenderable else { throw ImagingError(.invalidRequest, "a picture cannot be \(size) pixels") }
        return size
    }
}
