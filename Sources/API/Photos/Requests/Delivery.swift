import Foundation
import PhotosCore

/// One call of a result handler.
struct Delivery<Value> {
    let id: PHImageRequestID
    let result: Result<Value, PhotoError>
    var isDegraded = false

    var value: Value? { try? result.get() }

    var info: [AnyHashable: Any] {
        var info: [AnyHashable: Any] = [
            PHImageResultRequestIDKey: NSNumber(value: id), PHImageResultIsDegradedKey: NSNumber(value: isDegraded),
        ]
        guard case .failure(let error) = result else { return info }
        info[PHImageErrorKey] = PHPhotosError(error)
        if error.code == .cancelled { info[PHImageCancelledKey] = NSNumber(value: true) }
        if error.code == .networkAccessRequired { info[PHImageResultIsInCloudKey] = NSNumber(value: true) }
        return info
    }
}

extension PhotoError {
    static let requestCancelled = PhotoError(.cancelled, "the request was cancelled")
}
