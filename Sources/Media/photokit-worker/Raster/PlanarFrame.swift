internal import CPhotosCodecs
import PhotosCore

/// A decoded picture with a plane for each channel.
protocol PlanarFrame: AnyObject {
    var size: PixelSize { get }
    var codes: ColorCodes { get }
    var layout: PlaneLayout { get }

    /// The top left `size` samples of a plane.
    func samples(_ index: Int, size: PixelSize) -> photos_plane
}

/// Grey, or luma and chroma, or red, green and blue, and then any alpha.
struct PlaneLayout: Equatable {
    let bits: Int
    let isRGB: Bool
    /// For each plane, the pixels that one of its samples covers.
    let steps: [PixelSize]
}
