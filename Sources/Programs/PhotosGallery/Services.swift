import Photos
import PhotosManagement

/// What the routes share for one library: the caches and the work in the background.
final class Services: Sendable {
    let library: PHPhotoLibrary
    let feed: ChangeFeed
    let listings: Listings
    let pictures = Pictures()
    let videoCopies: VideoCopies
    let videoStreams: VideoStreams
    let analysis: BackgroundAnalysis
    private let refiner: ThumbnailRefiner
    let jobs = Jobs(atMost: Limits.jobs)
    let guestJobs = Jobs(atMost: Limits.guestJobs)
    let archiveSelections = ArchiveSelections()
    let backups: DeviceBackups
    private static let erasures = DispatchQueue(label: "Gallery.purges", qos: .utility)

    var assetChanges: AssetChanges { AssetChanges(library: library) }
    var albumChanges: AlbumChanges { AlbumChanges(library: library) }
    var undoRequests: UndoRequests { UndoRequests(library: library) }

    init(library: PHPhotoLibrary) {
        self.library = library
        backups = DeviceBackups(library: library)
        videoCopies = VideoCopies(library: library)
        videoStreams = VideoStreams(library: library, folder: videoCopies.folder)
        listings = Listings(library: library)
        analysis = BackgroundAnalysis(library: library)
        refiner = ThumbnailRefiner(library: library) { [pictures] in pictures.clearThumbnailCache() }
        // What has been purged must not live on in a cache.
        feed = ChangeFeed(library: library) { [pictures, videoCopies, videoStreams, listings] in
            pictures.clearThumbnailCache()
            videoCopies.trim()
            videoStreams.dropOutdated()
            listings.dropIdle()
            Self.erasures.async { Self.erasePurgedAssets(of: library, listings: listings) }
        }
        videoCopies.trim()
        IncomingFile.removeLeftovers(in: library.uploadsFolderURL)
    }

    /// Drops what the caches have of assets that have just left the library, without waiting for the observer.
    func forgetRemovedAssets() {
        pictures.clearThumbnailCache()
        listings.dropOutdated()
    }

    /// Ends the event streams and the background work.
    func stop() {
        feed.stop()
        jobs.cancelAll()
        analysis.stop()
        refiner.stop()
        guestJobs.cancelAll()
        videoStreams.dropAll()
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
