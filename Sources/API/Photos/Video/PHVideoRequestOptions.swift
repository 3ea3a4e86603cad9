import Foundation

public enum PHVideoRequestOptionsVersion: Int, Sendable {
    /// With its edits.
    case current
    case original
}

/// The quality to download. A video that is on this machine always comes as it is.
public enum PHVideoRequestOptionsDeliveryMode: Int, Sendable {
    case automatic, highQualityFormat, mediumQualityFormat, fastFormat
}

/// Reports a download, from 0 to 1. Setting the flag stops it.
public typealias PHAssetVideoProgressHandler = PHAssetImageProgressHandler

/// What a video request asks for.
open class PHVideoRequestOptions: NSObject {
    open var version = PHVideoRequestOptionsVersion.current
    open var deliveryMode = PHVideoRequestOptionsDeliveryMode.automatic
    /// Whether an original that is only in remote storage may be downloaded.
    open var isNetworkAccessAllowed = false
    /// Called for downloads only.
    open var progressHandler: PHAssetVideoProgressHandler?

    public override init() {}
}
