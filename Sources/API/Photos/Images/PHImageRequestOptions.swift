import Foundation

/// Which state of an asset a request is for.
public enum PHImageRequestOptionsVersion: Int, Sendable {
    /// With its edits.
    case current
    /// Without its edits.
    case unadjusted
    /// Without its edits, and the RAW file of a RAW and JPEG pair.
    case original
}

/// The trade between an early image and a good one.
public enum PHImageRequestOptionsDeliveryMode: Int, Sendable {
    /// A degraded image at once, then the final one. Only the final one if it is in the manager's memory.
    case opportunistic
    /// One result, at full quality.
    case highQualityFormat
    /// One result, which is degraded if full quality would mean decoding the original.
    case fastFormat
}

/// How closely an image matches the target size. No mode enlarges.
public enum PHImageRequestOptionsResizeMode: Int, Sendable {
    /// The full size, whatever the target.
    case none
    /// The whole picture, at least as large as the target needs and perhaps larger.
    case fast
    /// Just the size that the target needs. With `aspectFill` the picture is cropped about its centre.
    case exact
}

/// How a picture meets a target of another shape.
public enum PHImageContentMode: Int, Sendable {
    /// The whole picture fits inside the target size.
    case aspectFit
    /// The picture covers the target size.
    case aspectFill

    /// The same as ``aspectFit``.
    public static var `default`: PHImageContentMode { .aspectFit }
}

/// Reports a download, from 0 to 1. Setting the flag stops it.
public typealias PHAssetImageProgressHandler = (
    Double, (any Error)?, UnsafeMutablePointer<ObjCBool>, [AnyHashable: Any]?
) -> Void

/// What an image request asks for. A request reads its options once, when it is made.
open class PHImageRequestOptions: NSObject, NSCopying {
    /// Whether to show the asset with its edits or without.
    open var version = PHImageRequestOptionsVersion.current
    /// Ignored by a synchronous request, which is always of high quality.
    open var deliveryMode = PHImageRequestOptionsDeliveryMode.opportunistic
    /// How closely the image must match the target size.
    open var resizeMode = PHImageRequestOptionsResizeMode.fast
    /// The part of the upright picture to show, in unit coordinates from the top left. Needs `exact`. Zero means all.
    open var normalizedCropRect = CGRect.zero
    /// Whether an original that is only in remote storage may be downloaded.
    open var isNetworkAccessAllowed = false
    /// Whether the handler is called once, on the calling thread, before the request returns.
    open var isSynchronous = false
    /// Called for downloads only.
    open var progressHandler: PHAssetImageProgressHandler?
    /// Lets an opportunistic request give a second, better degraded image, when a cached preview has one.
    open var allowSecondaryDegradedImage = false
    /// Whether an image keeps what its source has beyond 8-bit sRGB: Display P3, 16 bits and, as far as
    /// ``targetHDRHeadroom`` allows, light that is brighter than white.
    open var preferHDR = false
    /// How many times brighter than white the screen can go. The default of 1 gives no HDR light, and 0 gives all that
    /// the picture has. Any other number below 1 counts as 0.
    open var targetHDRHeadroom: CGFloat = 1

    /// Makes the default options.
    public override init() {}

    /// Returns options with the same values.
    open func copy(with zone: NSZone? = nil) -> Any {
        let copy = PHImageRequestOptions()
        copy.version = version
        copy.deliveryMode = deliveryMode
        copy.resizeMode = resizeMode
        copy.normalizedCropRect = normalizedCropRect
        copy.isNetworkAccessAllowed = isNetworkAccessAllowed
        copy.isSynchronous = isSynchronous
        copy.progressHandler = progressHandler
        copy.allowSecondaryDegradedImage = allowSecondaryDegradedImage
        copy.preferHDR = preferHDR
        copy.targetHDRHeadroom = targetHDRHeadroom
        return copy
    }
}
