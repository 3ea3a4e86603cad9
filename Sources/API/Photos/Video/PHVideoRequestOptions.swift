import Foundation

/// Which version of a video a request asks for.
public enum PHVideoRequestOptionsVersion: Int, Sendable {
    /// With its edits.
    case current
    /// As it was added, without edits.
    case original
}

/// The quality to download. A video that is on this machine always comes as it is.
public enum PHVideoRequestOptionsDeliveryMode: Int, Sendable {
    /// The library chooses.
    case automatic
    /// The best quality.
    case highQualityFormat
    /// A medium quality.
    case mediumQualityFormat
    /// The quality that arrives soonest.
    case fastFormat
}

/// Reports a download, from 0 to 1. Setting the flag stops it.
public typealias PHAssetVideoProgressHandler = PHAssetImageProgressHandler

/// What a video request asks for.
open class PHVideoRequestOptions: NSObject {
    /// Whether to give the video with its edits or without.
    open var version = PHVideoRequestOptionsVersion.current
    /// The quality to download. A video that is on this machine always comes as it is.
    open var deliveryMode = PHVideoRequestOptionsDeliveryMode.automatic
    /// Whether an original that is only in remote storage may be downloaded.
    open var isNetworkAccessAllowed = false
    /// Called for downloads only.
    open var progressHandler: PHAssetVideoProgressHandler?

    /// Makes the default options.
    public override init() {}
}
