internal import CPhotosPixels
import Foundation
import PhotosCore
import PhotosPixels
import PhotosWorkerProtocol

/// Decodes a picture as the request asks, and returns the result's facts with its pixels, PNG or JPEG.
func render(_ picture: any Picture, _ request: RenderRequest, threads: Int) throws -> (RenderFacts, Data) {
    try picture.size.checkLimit()
    var view = try View(of: picture, request)
    view.threads = threads
    let raster = try picture.decode(view)
    try Server.checkCancellation()
    let turn = request.upright ? picture.orientation : .up
    let bytes =
        switch request.output {
        case .pixels: try raster.pixels(view, turn: turn).bytes
        case .png: try raster.pixels(view, turn: turn).pngData()
        case .jpeg(let quality): try raster.jpeg(view, turn: turn, quality: quality)
        }
    let facts = RenderFacts(
        size: turn.upright(view.size), orientation: request.upright ? .up : picture.orientation,
        sourceSize: picture.orientation.upright(picture.size), hasAlpha: raster.alpha != nil, warning: raster.warning,
        time: (picture as? VideoPicture)?.time)
    return (facts, bytes)
}

extension View {
    fileprivate init(of picture: any Picture, _ request: RenderRequest) throws(ImagingError) {
        let whole = picture.orientation.upright(picture.size)
        guard let crop = (request.crop ?? PixelRect(whole)).clipped(to: whole) else {
            throw ImagingError(.invalidRequest, "the crop lies outside the picture of \(whole)")
        }
        let size =
            switch request.target {
            case .full: crop.size
            case .fit(let box): box.isEmpty ? box : crop.size.fitting(box)
            case .cover(let box): box.isEmpty ? box : crop.size.covering(box)
            case .exact(let size): size
            }
        guard size.isRenderable else { throw ImagingError(.invalidRequest, "a picture cannot be \(size) pixels") }
        self.init(
            region: crop.stored(in: picture.size, orientation: picture.orientation),
            size: picture.orientation.upright(size))
        if case .jpeg(let quality) = request.output { needsFullChroma = quality >= photos_jpeg_full_chroma_quality }
    }
}
