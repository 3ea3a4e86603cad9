import Foundation

/// Reports a download, from 0 to 1.
public typealias PHAssetResourceProgressHandler = (Double) -> Void

/// Whether a request for a resource may download it, and who hears of the progress.
open class PHAssetResourceRequestOptions: NSObject, NSCopying {
    /// Whether a file that is only in remote storage may be downloaded.
    open var isNetworkAccessAllowed = false
    /// Called for downloads only.
    open var progressHandler: PHAssetResourceProgressHandler?

    /// Makes the default options.
    public override init() {}

    /// Returns options with the same values.
    open func copy(with zone: NSZone? = nil) -> Any {
        let copy = PHAssetResourceRequestOptions()
        copy.isNetworkAccessAllowed = isNetworkAccessAllowed
        copy.progressHandler = progressHandler
        return copy
    }
}
