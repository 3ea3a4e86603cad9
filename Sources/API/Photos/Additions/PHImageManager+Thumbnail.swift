import Foundation
import PhotosCore
import PhotosEngine

extension PHImageManager {
    /// An asset's grid thumbnail as a file, for a client that sends pictures on. Not in Apple's PhotoKit.
    ///
    /// It is 240 px on its short side, and a JPEG unless the picture is transparent. The JPEG is the one in the
    /// cache, so nothing is decoded. If the cache has none, the call blocks while it is made.
    public func thumbnailData(for asset: PHAsset) throws -> (data: Data, contentType: UTType) {
        let cached = try withPhotosError {
            let media = try AssetMedia(asset)
            return try (media.picture(.current).blob?.hash).flatMap(media.renditions.thumbnails.opaqueJPEG)
        }
        if let cached { return (cached, .jpeg) }
        let options = PHImageRequestOptions()
        options.isSynchronous = true
        var image = UIImage?.none
        var failure = (any Error)?.none
        let size = CGSize(width: Thumbnails.shortSide, height: Thumbnails.shortSide)
        requestImage(for: asset, targetSize: size, contentMode: .aspectFill, options: options) {
            image = $0
            failure = $1?[PHImageErrorKey] as? any Error
        }
        guard let file = image?.encoded(jpegQuality: 0.85) else {
            throw failure ?? PHPhotosError(.internalError, "cannot encode the thumbnail of \(asset.record.filename)")
        }
        return file
    }
}
