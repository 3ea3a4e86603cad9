internal import CPhotosPixels
import Foundation
import PhotosCore
import PhotosPixels
import PhotosWorkerProtocol

/// Decodes a picture as the request asks, and returns the result's facts with its pixels, PNG or JPEG. The levels of
/// any gain map follow those.
func render(_ picture: any Picture, _ request: RenderRequest, threads: Int) throws -> (RenderFacts, Data) {
    try picture.size.checkLimit()
    let frame = try ResultFrame(of: picture, request, threads: threads)
    let (raster, view) = try frame.decode(picture)
    try Server.checkCancellation()
    var bytes = try output(of: raster, view, turn: frame.turn, request)
    var facts = RenderFacts(
        size: frame.turn.upright(view.size), orientation: request.upright ? .up : picture.orientation,
        sourceSize: picture.orientation.upright(picture.size), hasAlpha: raster.alpha != nil, warning: raster.warning,
        time: (picture as? VideoPicture)?.time)
    facts.format = try raster.format(for: view)
    facts.isDraft = raster.isDraft
    if request.range == .hdr, raster.alpha == nil,
        var map = try raster.derivedGainMap(view, turn: frame.turn, isForFile: request.output != .pixels)
            ?? frame.gainMap(of: picture)
    {
        if request.adjustments.saturation < 0 { map = try map.withoutColor() }
        facts.gainMap = GainMapFacts(map)
        bytes += map.levels.bytes
    }
    return (facts, bytes)
}

/// Returns the pixels of a view, or the file that the request asks for.
private func output(of raster: Raster, _ view: View, turn: Orientation, _ request: RenderRequest) throws -> Data {
    var view = view
    if case .jpeg(let quality) = request.output {
        if view.range != .standard { view.range = .wide }
        if request.adjustments.isNeutral { return try raster.jpeg(view, turn: turn, quality: quality) }
    }
    let pixels =
        if request.adjustments.isNeutral {
            try raster.pixels(view, turn: turn)
        } else {
            try PixelBuffer(
                AdjustedLight(raster.light(view, turn: turn), request.adjustments), format: raster.format(for: view),
                threads: view.threads)
        }
    return switch request.output {
    case .pixels: pixels.bytes
    case .png: try pixels.pngData()
    case .jpeg(let quality): try pixels.jpegData(quality: quality)
    }
}
