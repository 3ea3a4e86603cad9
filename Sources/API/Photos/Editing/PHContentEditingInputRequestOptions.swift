import Foundation

/// Identifies a request for editing input, so that it can be cancelled.
public typealias PHContentEditingInputRequestID = Int

/// An `NSNumber` that is true when the content is only in remote storage and the request may not fetch it.
public let PHContentEditingInputResultIsInCloudKey = "PHContentEditingInputResultIsInCloudKey"
/// An `NSNumber` that is true when the request was cancelled.
public let PHContentEditingInputCancelledKey = "PHContentEditingInputCancelledKey"
/// A ``PHPhotosError``, which casts to `NSError` too. It says why there is no input.
public let PHContentEditingInputErrorKey = "PHContentEditingInputErrorKey"

/// What a request for editing input asks for.
open class PHContentEditingInputRequestOptions: NSObject {
    /// Asked about an edited asset's last edit, on a private queue. If it says true, the input is what that edit
    /// started from, with its data. By default it says false, and the input is the edit's render.
    open var canHandleAdjustmentData: (PHAdjustmentData) -> Bool = { _ in false }
    /// Whether content that is only in remote storage may be downloaded.
    open var isNetworkAccessAllowed = false
    /// Called on a private queue during a download, and with 1 when the content is at hand. Setting the flag cancels.
    open var progressHandler: ((Double, UnsafeMutablePointer<ObjCBool>) -> Void)?
    /// Saves a decode when ``PHContentEditingInput/displaySizeImage`` is not needed.
    open var skipsDisplaySizeImage = false

    /// Which half of a RAW and JPEG pair to start from. Until it is set, the half that the asset shows is used.
    open var originalResourceChoice: PHAsset.OriginalResourceChoice {
        get { statedChoice ?? .compressed }
        set { statedChoice = newValue }
    }

    private(set) var statedChoice: PHAsset.OriginalResourceChoice?

    /// Makes the default options.
    public override init() {}
}
