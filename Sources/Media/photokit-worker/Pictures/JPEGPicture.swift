internal import CPhotosPixels
import Foundation
import PhotosCore
import PhotosFormats
import PhotosPixels

/// A JPEG file, or one inside another file.
struct JPEGPicture: Picture {
    let size: PixelSize
    let orientation: Orientation
    private let bytes: UnsafeRawBufferPointer
    private let owner: Any
    private let file: JPEGFile
    private let color: ColorSpace

    /// `owner` keeps `bytes` alive. `color` counts when the JPEG states none of its own.
    init(_ bytes: UnsafeRawBufferPointer, owner: Any, color: ColorSpace = .sRGB) throws {
        size = try JPEGReader(bytes).size
        let start = UnsafeMutableRawPointer(mutating: bytes.baseAddress!)
        file = try JPEGFile(ByteSource(Data(bytesNoCopy: start, count: bytes.count, deallocator: .none)))
        orientation = file.orientation
        self.bytes = bytes
        self.owner = owner
        self.color = file.iccProfile.map(ColorSpace.icc) ?? (file.isAdobeRGB ? .adobeRGB : color)
    }

    /// Decodes from a large embedded preview if one suffices, and else from the picture itself. The EXIF thumbnail is
    /// never used: it is the one that editors leave stale, and it is coarsely compressed.
    func decode(_ view: View) throws -> Raster {
        let previews = file.previewRanges.compactMap {
            try? JPEGPicture(UnsafeRawBufferPointer(rebasing: bytes[$0]), owner: owner, color: color)
        }
        let topBand = PixelRect(x: 0, y: 0, width: size.width, height: size.height.dividedRoundingUp(by: 8))
        return try decode(view, fromAnyOf: previews, margin: 1.5, sample: topBand, decodeOriginal: decodeOriginal)
            ?? decodeOriginal(view)
    }

    func gainMap() throws -> (picture: any Picture, encoding: GainMapEncoding)? {
        guard let (range, encoding) = file.gainMap else { return nil }
        return (try JPEGPicture(UnsafeRawBufferPointer(rebasing: bytes[range]), owner: owner), encoding)
    }

    /// Decodes the planes down to the view's bottom edge, reduced as far as the view allows.
    private func readPlanes(_ reader: JPEGReader, _ view: View) throws -> [JPEGReader.Part] {
        // The filter reaches three of its own pixels beyond the region, and twice as far in chroma.
        let reach = Int(8 * max(1, Double(view.region.height) / Double(view.size.height))) + 32
        let bottom = view.region.y + view.region.height + reach
        let stop = Server.isCancelled
        // Blocks keep a little more detail than the result has. One sample is a plain average, and needs more.
        let needed = 8 / view.reduction
        let eighths = needed * 1.4 <= 1 ? 1 : max(2, Int((needed * 1.2).rounded(.up)))
        let chroma = view.needsFullChroma ? min(8, max(eighths, Int((2 * needed).rounded(.up)))) : eighths
        if eighths < 8,
            let planes = try reader.shrinkPlanes(
                eighths: eighths, chromaEighths: chroma, bottom: bottom, threads: view.threads, stop: stop)
        {
            return planes
        }
        return try reader.readPlanes(eighths: 8 / view.boxSide(upTo: 8, margin: 1.4), bottom: bottom, stop: stop)
    }

    /// Decodes a view from the main picture, and not from a preview.
    private func decodeOriginal(_ view: View) throws -> Raster {
        let reader = try JPEGReader(bytes)
        let planes = try readPlanes(reader, view)
        let model: Raster.Model =
            switch reader.header.model {
            case .grey: .mixed(.grey(isFullRange: true))
            case .ycbcr: .mixed(.jpeg)
            case .rgb: .mixed(.rgb)
            case .cmyk:
                .inks(file.adobeTransform == nil ? .rgb : .negative, isBlackInverted: file.adobeTransform != nil)
            case .ycck: .inks(.jpeg, isBlackInverted: true)
            }
        return Raster(
            components: planes.map { Component(plane: $0.plane, step: $0.step) }, model: model, color: color,
            warning: reader.warning)
    }
}
