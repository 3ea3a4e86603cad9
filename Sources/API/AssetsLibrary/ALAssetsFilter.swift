import Photos

/// Chooses the assets that a group counts and enumerates.
open class ALAssetsFilter: NSObject, @unchecked Sendable {
    let mediaType: PHAssetMediaType?

    /// Passes every asset.
    public override init() { mediaType = nil }

    private init(_ mediaType: PHAssetMediaType) { self.mediaType = mediaType }

    open class func allAssets() -> ALAssetsFilter! { ALAssetsFilter() }
    open class func allPhotos() -> ALAssetsFilter! { ALAssetsFilter(.image) }
    open class func allVideos() -> ALAssetsFilter! { ALAssetsFilter(.video) }
}
