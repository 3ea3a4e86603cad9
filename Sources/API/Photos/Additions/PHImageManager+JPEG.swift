import Foundation
import PhotosCore
import PhotosEngine
import PhotosImaging

extension PHImageManager {
    /// Blocks until an asset's image is ready, and returns it as a JPEG. Not in Apple's PhotoKit.
    ///
    /// It is the picture that a synchronous request and `jpegData(compressionQuality:)` give. With the resize mode
    /// `exact` it often takes less time, since the pixels need not reach this process.
    ///
    /// - Parameters:
    ///   - options: Its `deliveryMode` and `isSynchronous` are ignored.
    ///   - compressionQuality: From 0 to 1.
    /// - Throws: A ``PHPhotosError``.
    public func jpegData(
        for asset: PHAsset, targetSize: CGSize, contentMode: PHImageContentMode, options: PHImageRequestOptions?,
        compressionQuality: CGFloat
    ) throws -> Data {
        let options = options?.copy() as? PHImageRequestOptions ?? PHImageRequestOptions()
        options.isSynchronous = true
        let quality = PixelBuffer.jpegQuality(fraction: compressionQuality)
        return try withPhotosError {
            let media = try AssetMedia(asset)
            var job = try ImageJob(ImageSpecification(targetSize, contentMode, options), of: media, memory: memory)
            if job.cached == nil, let file = try media.renditions.encodedByWorker(job.request, quality: quality) {
                return file
            }
            job.cloud = CloudFetch(
                isAllowed: options.isNetworkAccessAllowed, for: media.asset, id: RequestTable.nextID(),
                handler: options.progressHandler)
            return try job.render().pixels.jpegData(quality: quality)
        }
    }
}
