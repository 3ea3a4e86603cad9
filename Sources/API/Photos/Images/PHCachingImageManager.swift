import Foundation
import PhotosCore

/// An image manager that makes images ahead of need, and holds them until told to stop.
///
/// It holds no more than the library's `memory-cache` setting. Assets beyond that wait until others are stopped.
/// Requests always go ahead of caching.
///
/// ```swift
/// let manager = PHCachingImageManager()
/// let size = CGSize(width: 240, height: 240)
/// manager.startCachingImages(for: [asset], targetSize: size, contentMode: .aspectFill, options: nil)
/// ```
open class PHCachingImageManager: PHImageManager, @unchecked Sendable {
    private let cachesHighQuality = Locked(true)
    private let prefetcher = Prefetcher()

    /// Makes a manager with an empty cache of its own.
    public override init() {}

    deinit { prefetcher.stopAll() }

    /// When false, caching that starts from then on never decodes an original for more than its thumbnail.
    open var allowsCachingHighQualityImages: Bool {
        get { cachesHighQuality.current }
        set { cachesHighQuality.withLock { $0 = newValue } }
    }

    /// Returns at once, and makes the images in the order given.
    ///
    /// They serve requests with the same size, content mode and options. For each asset the first
    /// call counts, until it is stopped. An asset that fails is passed over: a request for it gets the error.
    open func startCachingImages(
        for assets: [PHAsset], targetSize: CGSize, contentMode: PHImageContentMode, options: PHImageRequestOptions?
    ) {
        guard var specification = try? ImageSpecification(targetSize, contentMode, options) else { return }
        if !allowsCachingHighQualityImages { specification.acceptsDegraded = true }
        prefetcher.start(assets, as: specification, in: memory)
    }

    /// Frees the images that were started with these arguments, and stops the work on any that are not ready.
    open func stopCachingImages(
        for assets: [PHAsset], targetSize: CGSize, contentMode: PHImageContentMode, options: PHImageRequestOptions?
    ) {
        guard let specification = try? ImageSpecification(targetSize, contentMode, options) else { return }
        prefetcher.stop(assets, as: specification)
    }

    /// Stops preparing images, for all assets and sizes.
    open func stopCachingImagesForAllAssets() { prefetcher.stopAll() }

    /// Blocks until every image that was started is ready, has failed or is waiting for room.
    package func waitForCaching() { prefetcher.waitUntilIdle() }
}
