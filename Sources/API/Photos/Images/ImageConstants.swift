import Foundation

/// Identifies a request to an image manager, so that it can be cancelled.
public typealias PHImageRequestID = Int32

/// A value that no request has.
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
