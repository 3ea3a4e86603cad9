import Foundation
import PhotosCore
import PhotosEngine

extension PHAssetResource {
    /// The one file that shows a version of an asset: for `current` the edit's render if there is one, and otherwise
    /// the original. A Live Photo gives its still. Not in Apple's PhotoKit.
    public class func assetResource(for asset: PHAsset, version: PHImageRequestOptionsVersion) throws -> PHAssetResource
    {
        try withPhotosError {
            let media = try AssetMedia(asset)
            return media.resource(try media.files[.audio] ?? media.picture(AssetFiles.Version(version)))
        }
    }
}

extension PHAssetResourceManager {
    /// Writes the edited or the original file of a photo, a video or a sound, byte for byte. Not in Apple's PhotoKit.
    ///
    /// - Returns: The resource that was written. Its type can differ between versions.
    @discardableResult
    public nonisolated(nonsending) func writeData(
        for asset: PHAsset, version: PHImageRequestOptionsVersion, toFile fileURL: URL,
        options: PHAssetResourceRequestOptions? = nil
    ) async throws -> PHAssetResource {
        let resource = try PHAssetResource.assetResource(for: asset, version: version)
        try await writeData(for: resource, toFile: fileURL, options: options)
        return resource
    }
}
