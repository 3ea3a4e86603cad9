/// Has the previews on either side of a viewer's page ready before the person swipes. Use it from one thread.
///
/// ```swift
/// let prefetcher = NeighbourPrefetcher(assets: MediaAlbum(album), reach: 2)
/// prefetcher.show(page: 5)
/// ```
public final class NeighbourPrefetcher {
    private let assets: AnyRandomAccessCollection<MediaAsset>
    private let reach: Int
    private var prefetched: [Int: MediaPicture] = [:]

    /// - Parameters:
    ///   - assets: The viewer's pages: an array or a ``MediaAlbum``.
    ///   - reach: How many pages to prepare on each side.
    public init(assets: some RandomAccessCollection<MediaAsset>, reach: Int = 1) {
        self.assets = AnyRandomAccessCollection(assets)
        self.reach = min(max(0, reach), assets.count)
    }

    deinit { for picture in prefetched.values { picture.setPrefetched(false) } }

    /// The pages whose previews are being kept ready.
    package var pages: [Int] { prefetched.keys.sorted() }

    /// Starts on the pages near this one, nearest first, and stops on the others.
    public func show(page: Int) {
        let all = 0..<assets.count
        let wanted = all.contains(page) ? (0...reach).flatMap { [page + $0, page - $0] }.filter(all.contains) : []
        for page in pages where !wanted.contains(page) { prefetched.removeValue(forKey: page)?.setPrefetched(false) }
        for page in wanted where prefetched[page] == nil {
            prefetched[page] = assets[assets.index(assets.startIndex, offsetBy: page)].preview
            prefetched[page]?.setPrefetched(true)
        }
    }
}
