import Foundation

/// What a Live Photo request asks for.
open class PHLivePhotoRequestOptions: NSObject, NSCopying {
    open var version = PHImageRequestOptionsVersion.current
    open var deliveryMode = PHImageRequestOptionsDeliveryMode.opportunistic
    /// Whether files that are only in remote storage may be downloaded.
    open var isNetworkAccessAllowed = false
    /// Called for downloads only.
    open var progressHandler: PHAssetImageProgressHandler?

    public override init() {}

    open func copy(with zone: NSZone? = nil) -> Any {
        let copy = PHLivePhotoRequestOptions()
        (copy.version, copy.deliveryMode) = (version, deliveryMode)
        (copy.isNetworkAccessAllowed, copy.progressHandler) = (isNetworkAccessAllowed, progressHandler)
        return copy
    }

    var imageOptions: PHImageRequestOptions {
        let options = PHImageRequestOptions()
        (options.version, options.deliveryMode) = (version, deliveryMode)
        (options.isNetworkAccessAllowed, options.progressHandler) = (isNetworkAccessAllowed, progressHandler)
        return options
    }
}
