import Foundation
import PhotosCore

extension PHImageManager {
    /// Blocks until an asset's image is ready, and returns it. Not in Apple's PhotoKit.
    ///
    /// Unlike a synchronous request, it can be cancelled. It does not use ``callbackQueue``, so any thread may call it.
    ///
    /// ```swift
    /// let image = try PHImageManager.default().requestImageAndWait(
    ///     for: asset, targetSize: CGSize(width: 800, height: 800), contentMode: .aspectFit, options: nil,
    ///     while: { client.isConnected })
    /// ```
    ///
    /// - Parameters:
    ///   - options: Its `deliveryMode` and `isSynchronous` are ignored: the image always has high quality.
    ///   - shouldContinue: Called on the waiting thread, about 20 times a second. Return false to cancel.
    /// - Throws: A ``PHPhotosError``, whose code is `userCancelled` after a cancellation.
    public func requestImageAndWait(
        for asset: PHAsset, targetSize: CGSize, contentMode: PHImageContentMode, options: PHImageRequestOptions?,
        while shouldContinue: () -> Bool = { true }
    ) throws -> UIImage {
        let options = options?.copy() as? PHImageRequestOptions ?? PHImageRequestOptions()
        options.deliveryMode = .highQualityFormat
        options.isSynchronous = false
        let job = Result { () throws(PhotoError) in
            try ImageJob(ImageSpecification(targetSize, contentMode, options), of: AssetMedia(asset), memory: memory)
        }
        let result = BlockingResult<Delivery<UIImage>>()
        let id = deliver(job.map { ($0, { $0 }) }, options: options, on: DispatchQueue(label: "Photos.image")) {
            result.finish(with: $0)
        }
        let delivery = result.wait(pollingEvery: 0.05) {
            if !shouldContinue() { cancelImageRequest(id) }
        }
        return try delivery.result.mapError { PHPhotosError($0) }.get()
    }

    /// Blocks until a video, a sound or a Live Photo's movie can be read, and returns it. Not in Apple's PhotoKit.
    ///
    /// If `options` allows network access, that includes the time to download the file.
    ///
    /// - Throws: A ``PHPhotosError``.
    public func requestAVAssetAndWait(forVideo asset: PHAsset, options: PHVideoRequestOptions?) throws -> AVAsset {
        let result = BlockingResult<Delivery<AVAsset>>()
        _ = requestVideo(of: asset, options: options) { result.finish(with: $0) }
        return try result.wait().result.mapError { PHPhotosError($0) }.get()
    }
}
