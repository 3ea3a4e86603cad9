import Foundation
import PhotosCore

extension PHImageManager {
    func startExportSessionRequest(
        forVideo asset: PHAsset, options: PHVideoRequestOptions?, exportPreset: String,
        resultHandler: @escaping (AVAssetExportSession?, [AnyHashable: Any]?) -> Void
    ) -> PHImageRequestID {
        requestVideo(of: asset, options: options) { video in
            let result = video.result.flatMap { movie -> Result<AVAssetExportSession, PhotoError> in
                guard let session = AVAssetExportSession(asset: movie, presetName: exportPreset) else {
                    return .failure(PhotoError(.notSupportedForAsset, "there is no export preset '\(exportPreset)'"))
                }
                session.libraryMetadata = (asset.record.captureDate, asset.record.location)
                return .success(session)
            }
            let delivery = Delivery(id: video.id, result: result)
            resultHandler(delivery.value, delivery.info)
        }
    }
}
