import Foundation

/// Reports a download, from 0 to 1.
public typealias PHAssetResourceProgressHandler = (Double) -> Void

open class PHAssetResourceRequestOptions: NSObject, NSCopying {
    /// Whether a file that is only in remote storage may be downloaded.
    open var isNetworkAccessAllowed = false
    /// Called for downloads only.
    open var progressHandler: PHAssetResourceProgressHandler?

    public override init() {}

    open func copy(with zone: NSZone? = nil) -> Any {
        let copy = PHAssetResourceRequestOptions()
        copy.isNetworkAccessAllowed = isNetworkAccessAllowed
        copy.progressHandler = progressHandler
        return copy
    }
}
