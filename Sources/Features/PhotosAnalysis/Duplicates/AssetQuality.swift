import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// How much there is to lose with one copy of a picture.
struct AssetQuality {
    let soundFiles: Int
    let pixels: Int
    /// Greater for the original that is nearer to what the camera wrote.
    let closenessToCamera: Int
    let bytes: Int

    init(of asset: AssetRecord, resources: [ResourceRecord]) {
        // A render counts too, so that an edited asset beats a plain copy of its edit, which lacks the original.
        soundFiles = resources.count(where: \.isWorthKeeping)
        let format = FileFormat(uti: asset.contentType)
        // A HEIC is smaller than the JPEG that was made of it, and yet is the original.
        closenessToCamera = (asset.camera.model == nil ? 0 : 2) + (format == .heic || format?.isRAW == true ? 1 : 0)
        let main = resources.first(where: \.role.isMain)
        pixels = main?.pixelCount ?? 0
        bytes = main?.blob?.byteCount ?? 0
    }

    /// Greater for the asset that comes first in its group.
    var rank: (Int, Int, Int, Int) { (soundFiles, pixels, closenessToCamera, bytes) }
}

extension ResourceRecord {
    var pixelCount: Int { size.width * size.height }

    /// Whether it is a picture, a movie or a sound that has a place and is not known to be damaged.
    var isWorthKeeping: Bool { role != .adjustmentData && blob?.location != nil && blob?.damage == nil }
}
