import Foundation
import PhotosCore

public typealias PHImageRequestID = Int32

public let PHInvalidImageRequestID: PHImageRequestID = 0

/// As a target size, asks for the whole picture at its full size, whatever the modes and the crop.
public let PHImageManagerMaximumSize = CGSize(width: -1, height: -1)

/// The `NSNumber` that the request returned.
public let PHImageResultRequestIDKey = "PHImageResultRequestIDKey"
/// An `NSNumber` that is true when the image is smaller than was asked.
public let PHImageResultIsDegradedKey = "PHImageResultIsDegradedKey"
/// An `NSNumber` that is true when the original is only in remote storage and the request may not fetch it.
public let PHImageResultIsInCloudKey = "PHImageResultIsInCloudKey"
/// An `NSNumber` that is true when the request was cancelled.
public let PHImageCancelledKey = "PHImageCancelledKey"
/// A ``PHPhotosError``, which casts to `NSError` too. It says why there is no result.
public let PHImageErrorKey = "PHImageErrorKey"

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
