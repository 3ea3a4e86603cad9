internal import CPhotosCodecs
import Foundation
import PhotosCore
import PhotosPixels

/// An area of a picture that frames are shrunk into as they are decoded. Threads may draw separate tiles at once.
final class Canvas: Sendable {
    /// What the first frame said about its colours.
    let codes: ColorCodes
    private let area: PixelRect
    private let layout: PlaneLayout
    /// For each plane, the pixels of the picture that one of its samples covers.
    private let steps: [PixelSize]
    private let planes: [Plane]

    /// Each sample averages `boxSide` by `boxSide` pixels. Chroma that is already as coarse is copied.
    ///
    /// - Parameter isFullRange: What the container says of the samples, which counts for more than the frame's word.
    init(area: PixelRect, boxSide: Int, like frame: some PlanarFrame, isFullRange: Bool? = nil) throws {
        self.area = area
        var codes = frame.codes.ignoringIdentity
        codes.isFullRange = isFullRange ?? codes.isFullRange
        self.codes = codes
        layout = frame.layout
        steps = layout.steps.map { PixelSize(width: max($0.width, boxSide), height: max($0.height, boxSide)) }
        let depth: SampleDepth = layout.bits > 8 ? .sixteen : .eight
        planes = try steps.map { try Plane(area.size.divided(by: $0), depth: depth) }
    }

    /// Shrinks a decoded tile into its place on the canvas. Throws if its size or format does not fit.
    func draw(_ frame: some PlanarFrame, in place: PixelRect) throws(ImagingError) {
        let visible = visibleSize(of: place)
        guard frame.layout == layout, frame.size.width >= visible.width, frame.size.height >= visible.height else {
            throw .undecodable("a tile does not have the size or format that the file states")
        }
        for (index, step) in layout.steps.enumerated() {
            let samples = frame.samples(index, size: visible.divided(by: step))
            let across = Int32(steps[index].width / step.width)
            let down = Int32(steps[index].height / step.height)
            let target = part(of: index, at: place)
            if planes[index].depth == .eight {
                photos_shrink(samples, across, down, target)
            } else {
                let isChroma = !layout.isRGB && (1...2).contains(index)
                photos_shrink_deep(samples, Int32(layout.bits), isChroma || !codes.isFullRange, across, down, target)
            }
        }
        withExtendedLifetime(frame) {}
    }

    func paintGrey(_ place: PixelRect) {
        for index in planes.indices {
            let part = part(of: index, at: place)
            let rowLength = Int(part.width) * planes[index].depth.byteCount
            for row in 0..<Int(part.height) { memset(part.data + row * part.stride, 128, rowLength) }
        }
    }

    /// Returns the canvas's planes as a raster with these colour codes and this profile.
    func raster(codes: ColorCodes, profile: [UInt8]?) -> Raster {
        let parts = zip(planes, steps).map { Component(plane: $0, origin: SIMD2(area.x, area.y), step: SIMD2($1)) }
        let mix = layout.isRGB ? .rgb : parts.count < 3 ? .grey(isFullRange: codes.isFullRange) : Mix(codes)
        // An ICC profile cannot describe light brighter than white.
        let color = profile.flatMap { codes.isHDR ? nil : ColorSpace(profile: $0) } ?? ColorSpace(codes)
        return Raster(
            components: Array(parts.prefix(3)), model: .mixed(mix), color: color,
            alpha: parts.count == 4 ? parts[3] : nil)
    }

    /// The size of the part of a tile that lies within the area. Tiles on the right and bottom edges overhang.
    private func visibleSize(of place: PixelRect) -> PixelSize {
        PixelSize(
            width: min(place.width, area.x + area.width - place.x),
            height: min(place.height, area.y + area.height - place.y))
    }

    /// Returns the samples of a plane that start inside `place`.
    private func part(of index: Int, at place: PixelRect) -> photos_plane {
        let visible = visibleSize(of: place)
        let corner = PixelSize(width: place.x - area.x, height: place.y - area.y)
        let start = corner.divided(by: steps[index])
        let end = PixelSize(width: corner.width + visible.width, height: corner.height + visible.height)
            .divided(by: steps[index])
        var part = planes[index].raw
        part.data += start.height * part.stride + start.width * planes[index].depth.byteCount
        part.width = Int32(end.width - start.width)
        part.height = Int32(end.height - start.height)
        return part
    }
}

extension PixelSize {
    /// Divides each side by the step's, rounding up.
    fileprivate func divided(by step: PixelSize) -> PixelSize {
        PixelSize(width: width.dividedRoundingUp(by: step.width), height: height.dividedRoundingUp(by: step.height))
    }
}
