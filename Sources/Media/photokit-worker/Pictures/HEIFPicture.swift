internal import CPhotosCodecs
import Foundation
import PhotosCore
import PhotosFormats
import PhotosPixels

/// A picture of a HEIC or AVIF file, decoded tile by tile.
struct HEIFPicture: Picture {
    let size: PixelSize
    let orientation: Orientation
    private let file: HEIFFile
    private let item: HEIFItem
    private let grid: TileGrid

    /// Embedded thumbnails are compressed hard. They serve for a grid, up to this short side, and no further.
    private static let thumbnailLimit = 256

    /// Opens the file's picture. Nil for the rare kinds that only libheif can put together, such as overlays.
    static func open(_ input: Input) throws -> (any Picture)? {
        guard let file = try unlessUndecodable({ try HEIFFile(input.source) }) else {
            // An animation need not have a still as well. If the file is no animation either, parsing it again throws
            // the real error.
            if let frame = try unlessUndecodable({ try VideoPicture(input, at: nil) }) { return frame }
            return try HEIFPicture(HEIFFile(input.source))
        }
        return try HEIFPicture(file)
    }

    init?(_ file: HEIFFile, item: HEIFItem? = nil) throws {
        let item = item ?? file.primary
        guard let grid = try TileGrid(file, item) else { return nil }
        self.file = file
        self.item = item
        self.grid = grid
        size = item.croppedSize
        orientation = file.orientation(of: item)
    }

    func decode(_ view: View) throws -> Raster {
        guard let alphaItem = file.alpha(of: item) else { return try decodeOpaque(view) }
        var raster = try decodeOriginal(view)
        if let alpha = try HEIFPicture(file, item: alphaItem), alpha.size.isRenderable {
            // A mask often leaves the crop to its picture.
            let mask =
                alphaItem.size == item.size
                ? try decodeOriginal(view, from: alpha.grid)
                : try alpha.decodeOriginal(view.scaled(from: size, to: alpha.size)).stretched(
                    by: SIMD2(size) / SIMD2(alpha.size))
            raster.alpha = mask.components[0]
            raster.isPremultiplied = file.isPremultiplied(item)
        }
        return raster
    }

    /// Decodes a view of a picture without alpha, from an embedded thumbnail when one will do.
    private func decodeOpaque(_ view: View) throws -> Raster {
        guard view.previews == .any, item.id == file.primary.id,
            min(view.size.width, view.size.height) <= Self.thumbnailLimit
        else {
            return try decodeOriginal(view)
        }
        let thumbnails = file.thumbnails.compactMap { try? HEIFPicture(file, item: $0) }
        let previews = thumbnails.filter { $0.orientation == orientation }
        let sample = item.crop == nil ? grid.middleTile : nil
        var draft = try decode(view, fromAnyOf: previews, margin: 1, sample: sample) { try decodeOriginal($0) }
        draft?.isDraft = true
        return try draft ?? decodeOriginal(view)
    }

    func gainMap() throws -> (picture: any Picture, encoding: GainMapEncoding)? {
        guard item.id == file.primary.id, let (mapItem, encoding) = file.gainMap,
            mapItem.transform ?? orientation == orientation, let map = try HEIFPicture(file, item: mapItem)
        else { return nil }
        return (map, encoding)
    }

    /// Decodes a view from the item's own tiles, or from another grid, with the item's crop and colours.
    private func decodeOriginal(_ view: View, from other: TileGrid? = nil) throws -> Raster {
        var uncropped = view
        uncropped.region.x += item.crop?.x ?? 0
        uncropped.region.y += item.crop?.y ?? 0
        let (canvas, warning) = try (other ?? grid).decode(uncropped)

        let own = file.color(of: item)
        let main = file.color(of: file.primary)
        let codes = own.codes.map { canvas.codes.overridden(by: $0) } ?? canvas.codes
        let profile = own.iccProfile ?? (own.codes == nil ? main.iccProfile : nil)
        var raster = canvas.raster(codes: codes, profile: profile)
        raster.warning = warning
        return raster.moved(by: -SIMD2(item.crop?.x ?? 0, item.crop?.y ?? 0))
    }
}

extension ColorCodes {
    /// These codes, with each replaced by the container's wherever the container specifies one.
    fileprivate func overridden(by stated: HEIFItem.ColorCodes) -> ColorCodes {
        /// Returns the first code, or the second if the first is unspecified.
        func choose(_ first: Int, _ second: Int) -> Int { first == Self.unspecified ? second : first }
        return ColorCodes(
            primaries: choose(stated.primaries, primaries), transfer: choose(stated.transfer, transfer),
            matrix: choose(stated.matrix, matrix), isFullRange: stated.isFullRange)
    }
}
