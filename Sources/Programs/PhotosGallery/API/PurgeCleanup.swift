import Photos
import PhotosManagement

/// Erases purged assets from the catalog. The gallery's own snapshots would otherwise delay that for as long as it
/// runs.
final class PurgeCleanup: @unchecked Sendable {
    private let library: PHPhotoLibrary
    private let listings: Listings
    private let timer = DispatchSource.makeTimerSource(queue: DispatchQueue(label: "Gallery.purges", qos: .utility))

    private static let interval = 10.0

    init(library: PHPhotoLibrary, listings: Listings) {
        self.library = library
        self.listings = listings
        timer.schedule(deadline: .now() + Self.interval, repeating: Self.interval)
        timer.setEventHandler { [weak self] in self?.erase() }
        timer.activate()
    }

    deinit { timer.cancel() }

    func stop() {
        timer.cancel()
        erase()
    }

    /// Erases purged assets, and drops outdated snapshots if they are in the way. Errors are ignored, because the timer
    /// tries again.
    private func erase() {
        guard (try? library.erasePurgedAssets()) == false else { return }
        listings.dropOutdated()
        _ = try? library.erasePurgedAssets()
    }
}
