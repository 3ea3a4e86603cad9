import Foundation

/// What a Live Photo request asks for.
open class PHLivePhotoRequestOptions: NSObject, NSCopying {
    /// Whether to show the Live Photo with its edits or without.
    open var version = PHImageRequestOptionsVersion.current
    /// Whether a degraded result may come before the final one.
    open var deliveryMode = PHImageRequestOptionsDeliveryMode.opportunistic
    /// Whether files that are only in remote storage may be downloaded.
    open var isNetworkAccessAllowed = false
    /// Called for downloads only.
    open var progressHandler: PHAssetImageProgressHandler?

    /// Makes the default options.
    public override init() {}

    /// Returns options with the same values.
    open func copy(with zone: NSZone? = nil) -> Any {
        let copy = PHLivePhotoRequestOptions()
        copy.version = version
        copy.deliveryMode = deliveryMode
        copy.isNetworkAccessAllowed = isNetworkAccessAllowed
        copy.progressHandler = progressHandler
        return copy
    }

    var imageOptions: PHImageRequestOptions {
        let options = PHImageRequestOptions()
        options.version = version
        options.deliveryMode = deliveryMode
        options.isNetworkAccessAllowed = isNetworkAccessAllowed
        options.progressHandler = progressHandler
        return options
    }
}
