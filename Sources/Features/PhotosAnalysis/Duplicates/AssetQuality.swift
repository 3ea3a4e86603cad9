import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// How much there is to lose with one copy of a picture.
struct AssetQuality {
    private let soundFiles: Int
    /// Greater for the original that is nearer to what the camera wrote.
    private let original: (pixels: Int, isFromCamera: Int, bytes: Int)
    /// A bit for each role that one of its sound files has, and ``rawBit`` for a RAW file.
    private let kindsOfFiles: UInt32

    /// No role has the number 0.
    private static let rawBit: UInt32 = 1

    init(of asset: AssetRecord, resources: [ResourceRecord]) {
        // A render counts too, so that an edited asset beats a plain copy of its edit, which lacks the original.
        let sound = resources.filter { $0.role != .adjustmentData && $0.blob != nil && $0.blob?.damage == nil }
        soundFiles = sound.count
        kindsOfFiles = sound.reduce(0) { kinds, file in
            let isRAW = FileFormat(uti: file.contentType)?.isRAW == true
            return kinds | 1 << UInt32(file.role.rawValue) | (isRAW ? Self.rawBit : 0)
        }

        let format = FileFormat(uti: asset.contentType)
        // A HEIC is smaller than the JPEG that was made of it, and yet is the original.
        let isFromCamera = (asset.camera.model == nil ? 0 : 2) + (format == .heic || format?.isRAW == true ? 1 : 0)
        let main = resources.first(where: \.role.isMain)
        original = (main.map { $0.size.width * $0.size.height } ?? 0, isFromCamera, main?.blob?.byteCount ?? 0)
    }

    /// Greater for the asset that is kept by default.
    var rank: (Int, Int, Int, Int) { (soundFiles, original.pixels, original.isFromCamera, original.bytes) }

    /// Whether its original is as good as the other's, and it has every kind of file that the other has.
    func covers(_ other: AssetQuality) -> Bool {
        original >= other.original && other.kindsOfFiles & ~kindsOfFiles == 0
    }
}

extension CatalogReader {
    /// Whether the first of some assets has all that the others have, so that it can take their place.
    package func isFirstBestInEveryWay(among assets: [AssetRecord]) throws -> Bool {
        let qualities = try assets.map { AssetQuality(of: $0, resources: try resources(of: $0.id)) }
        return qualities.dropFirst().allSatisfy { qualities[0].covers($0) }
    }
}
