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

    /// The EXIF thumbnail is never used: it is the one that editors leave stale, and it is coarsely compressed.
    func decode(_ view: View) throws -> Raster {
        let previews = file.previewRanges.compactMap {
            try? JPEGPicture(UnsafeRawBufferPointer(rebasing: bytes[$0]), owner: owner, color: color)
        }
        let topBand = PixelRect(x: 0, y: 0, width: size.width, height: size.height.dividedRoundingUp(by: 8))
        return try decode(view, fromAnyOf: previews, margin: 1.5, sample: topBand, decodeOriginal: decodeOriginal)
            ?? decodeOriginal(view)
    }

    private func decodeOriginal(_ view: View) throws -> Raster {
        let reader = try JPEGReader(bytes)
        let side = view.boxSide(upTo: 8, margin: 1.4)
        // The filter reaches three of its own pixels beyond the region, and twice as far in chroma.
        let reach = Int(6 * max(1, Double(view.region.height) / Double(view.size.height))) + 32
        let planes = try reader.readPlanes(
            eighths: 8 / side, bottom: view.region.y + view.region.height + reach, stop: Server.isCancelled)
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
