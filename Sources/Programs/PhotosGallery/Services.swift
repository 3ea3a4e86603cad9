import Photos
import PhotosManagement

/// What the routes of one gallery share: the library, the caches and the work in the background.
final class Services: Sendable {
    let library: PHPhotoLibrary
    let webFiles: WebFiles
    let feed: ChangeFeed
    let listings: Listings
    let pictures = Pictures()
    let videoCopies: VideoCopies
    let jobs = Jobs()
    let analysis: BackgroundAnalysis
    private static let erasures = DispatchQueue(label: "Gallery.purges", qos: .utility)

    var assetChanges: AssetChanges { AssetChanges(library: library) }
    var albumChanges: AlbumChanges { AlbumChanges(library: library) }
    var undoRequests: UndoRequests { UndoRequests(library: library) }

    init(library: PHPhotoLibrary, webFiles: WebFiles) {
        self.library = library
        self.webFiles = webFiles
        videoCopies = VideoCopies(library: library)
        listings = Listings(library: library)
        analysis = BackgroundAnalysis(library: library)
        // What has been purged must not live on in a cache.
        feed = ChangeFeed(library: library) { [pictures, videoCopies, listings] in
            pictures.clearThumbnailCache()
            videoCopies.trim()
            listings.dropIdle()
            Self.erasures.async { Self.erasePurgedAssets(of: library, listings: listings) }
        }
        videoCopies.trim()
        Upload.removeLeftovers(in: library.uploadsFolderURL)
    }

    /// Ends the event streams and the background work.
    func stop() {
        feed.stop()
        jobs.cancelAll()
        analysis.stop()
        listings.dropOutdated()
        _ = try? library.erasePurgedAssets()
        videoCopies.removeIfTemporary()
    }

    /// Erases purged assets from the catalog. If snapshots from before the purge are in the way, they are dropped, and
    /// the library tries again by itself.
    private static func erasePurgedAssets(of library: PHPhotoLibrary, listings: Listings) {
        if (try? library.erasePurgedAssets()) == false { listings.dropOutdated() }
    }
}
