import Photos

/// Chooses the assets that a group counts and enumerates.
open class ALAssetsFilter: NSObject, @unchecked Sendable {
    let mediaType: PHAssetMediaType?

    /// Passes every asset.
    public override init() { mediaType = nil }

    private init(_ mediaType: PHAssetMediaType) { self.mediaType = mediaType }

    /// A filter that lets every asset through.
    open class func allAssets() -> ALAssetsFilter! { ALAssetsFilter() }
    /// A filter that lets only photos through.
    open class func allPhotos() -> ALAssetsFilter! { ALAssetsFilter(.image) }
    /// A filter that lets only videos through.
    open class func allVideos() -> ALAssetsFilter! { ALAssetsFilter(.video) }
}
