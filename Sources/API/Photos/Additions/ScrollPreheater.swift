import Foundation

/// Keeps the images around the visible part of a grid cached. Not in Apple's PhotoKit.
///
/// Tell it the visible range whenever that changes, and it starts and stops caching for just the difference.
/// Request each cell's image from the same manager, with the same size, content mode and options. Use it from one
/// thread, and make a new one when the fetch result changes.
///
/// ```swift
/// let preheater = ScrollPreheater(
///     assets: assets, manager: PHCachingImageManager(), targetSize: CGSize(width: 240, height: 240))
/// preheater.update(visibleRange: 0..<30)
/// ```
public final class ScrollPreheater {
    /// The indexes whose images are cached or on their way.
    package private(set) var cachedRange = 0..<0

    private let assets: PHFetchResult<PHAsset>
    private let manager: PHCachingImageManager
    private let targetSize: CGSize
    private let contentMode: PHImageContentMode
    private let options: PHImageRequestOptions?
    private let margin: Int?

    /// Makes a preheater for a fetch result. Nothing is cached until the first `update(visibleRange:)`.
    ///
    /// - Parameter margin: How many assets to cache on each side. By default, as many as are visible.
    public init(
        assets: PHFetchResult<PHAsset>, manager: PHCachingImageManager, targetSize: CGSize,
        contentMode: PHImageContentMode = .aspectFill, options: PHImageRequestOptions? = nil, margin: Int? = nil
    ) {
        self.assets = assets
        self.manager = manager
        self.targetSize = targetSize
        self.contentMode = contentMode
        self.options = options?.copy() as? PHImageRequestOptions
        self.margin = margin
    }

    deinit { update(visibleRange: 0..<0) }

    /// Caches the images in and around the visible range, and stops caching the others. An empty range stops all of
    /// this preheater's caching. Indexes outside the fetch result are ignored.
    public func update(visibleRange: Range<Int>) {
        let all = 0..<assets.count
        let visible = visibleRange.clamped(to: all)
        let reach = visible.isEmpty ? 0 : min(max(0, margin ?? visible.count), all.count)
        let old = cachedRange
        let new = (visible.lowerBound - reach..<visible.upperBound + reach).clamped(to: all)
        cachedRange = new

        // Stopping comes first, to make room. The new images are then started from the nearest to the farthest.
        func distance(_ index: Int) -> Int { max(0, visible.lowerBound - index, index - visible.upperBound + 1) }
        let removed = old.filter { !new.contains($0) }.map(assets.object(at:))
        let added = new.filter { !old.contains($0) }.sorted { distance($0) < distance($1) }.map(assets.object(at:))
        if !removed.isEmpty {
            manager.stopCachingImages(for: removed, targetSize: targetSize, contentMode: contentMode, options: options)
        }
        if !added.isEmpty {
            manager.startCachingImages(for: added, targetSize: targetSize, contentMode: contentMode, options: options)
        }
    }
}
