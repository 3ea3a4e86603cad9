import Foundation
import PhotosCore
import PhotosEngine
import PhotosImaging

/// An asset's grid thumbnail as a file, which is 240 px on its short side. Not in Apple's PhotoKit.
public struct PHThumbnail: Sendable {
    /// A JPEG, or a PNG if the picture is transparent.
    public let data: Data
    /// Which of the two it is.
    public let contentType: UTType
    /// Whether a better one may take its place, so that it should not be cached for long.
    public let isDraft: Bool
}

extension PHImageManager {
    /// An asset's grid thumbnail, for a client that sends pictures on. Not in Apple's PhotoKit.
    ///
    /// It is in Display P3, with its profile, if it has colours that sRGB lacks. A JPEG is the one in the cache, so
    /// nothing is decoded. If the cache has none, the call blocks while it is made.
    public func thumbnail(for asset: PHAsset) throws -> PHThumbnail { try thumbnail(for: asset, range: .wide) }

    /// The same as ``thumbnail(for:)``, but always in sRGB. Not in Apple's PhotoKit.
    public func thumbnailData(for asset: PHAsset) throws -> (data: Data, contentType: UTType) {
        let thumbnail = try thumbnail(for: asset, range: .standard)
        return (thumbnail.data, thumbnail.contentType)
    }

    private func thumbnail(for asset: PHAsset, range: ColorRange) throws -> PHThumbnail {
        try withPhotosError {
            let media = try AssetMedia(asset)
            let picture = try media.picture(.current)
            let cached = (picture.blob?.hash).flatMap(media.renditions.thumbnails.record)
            if let cached, cached.alphaRuns == nil, range == .wide || !PixelBuffer.isWide(jpeg: cached.jpeg) {
                return PHThumbnail(data: cached.jpeg, contentType: .jpeg, isDraft: cached.isDraft)
            }
            let pixels = try media.renditions.thumbnail(of: picture, range: range)
            guard let file = UIImage(pixels).encoded(jpegQuality: 0.85) else {
                throw PhotoError(.internalError, "cannot encode the thumbnail of \(asset.record.filename)")
            }
            let made = cached ?? (picture.blob?.hash).flatMap(media.renditions.thumbnails.record)
            return PHThumbnail(data: file.data, contentType: file.contentType, isDraft: made?.isDraft ?? true)
        }
    }
}
