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
    private let purgeCleanup: PurgeCleanup

    var assetChanges: AssetChanges { AssetChanges(library: library) }
    var albumChanges: AlbumChanges { AlbumChanges(library: library) }
    var undoRequests: UndoRequests { UndoRequests(library: library) }

    init(library: PHPhotoLibrary, webFiles: WebFiles) {
        self.library = library
        self.webFiles = webFiles
        videoCopies = VideoCopies(library: library)
        listings = Listings(library: library)
        purgeCleanup = PurgeCleanup(library: library, listings: listings)
        // What has been purged must not live on in a cache.
        feed = ChangeFeed(library: library) { [pictures, videoCopies, listings] in
            pictures.clearThumbnailCache()
            videoCopies.trim()
            listings.dropIdle()
        }
        videoCopies.trim()
        Upload.removeLeftovers(in: library.uploadsFolderURL)
    }

    /// Ends the event streams and the background work.
    func stop() {
        feed.stop()
        jobs.cancelAll()
        purgeCleanup.stop()
        videoCopies.removeIfTemporary()
    }
}
