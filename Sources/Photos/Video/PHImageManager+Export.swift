import Foundation
import PhotosCore

extension PHImageManager {
    /// Requests a session that exports a video with the library's date and place. Set its URL and type, and start it.
    ///
    /// The handler is called once, on a private queue.
    @discardableResult
    public func requestExportSession(
        forVideo asset: PHAsset, options: PHVideoRequestOptions?, exportPreset: String,
        resultHandler: @escaping (AVAssetExportSession?, [AnyHashable: Any]?) -> Void
    ) -> PHImageRequestID {
        requestVideo(of: asset, options: options) { video in
            let result = video.result.flatMap { movie -> Result<AVAssetExportSession, PhotoError> in
                guard let session = AVAssetExportSession(asset: movie, presetName: exportPreset) else {
                    return .failure(PhotoError(.notSupportedForAsset, "there is no export preset '\(exportPreset)'"))
                }
                session.catalogued = (asset.record.captureDate, asset.record.location)
                return .success(session)
            }
            let delivery = Delivery(id: video.id, result: result)
            resultHandler(delivery.value, delivery.info)
        }
    }
}
