import Photos
import PhotosManagement

/// The streams of one library that have been watched lately, with the segments that they have converted.
final class VideoStreams: @unchecked Sendable {
    private struct Entry {
        let assetID: String
        let movieTag: String
        let side: Int
        let stream: VideoStream
    }

    private let library: PHPhotoLibrary
    private let folder: URL
    /// Keeps two requests from opening the same stream.
    private let openings = NameLocks()
    private let lock = NSLock()
    /// The most recently used first.
    private var entries: [Entry] = []

    init(library: PHPhotoLibrary, folder: URL) {
        self.library = library
        self.folder = folder
    }

    /// Calls `body` with the stream of an asset's current movie.
    func withStream<Result>(
        of asset: PHAsset, side: Int, while shouldContinue: () -> Bool, _ body: (VideoStream) throws -> Result
    ) throws -> Result {
        let movie = try Originals.movieResource(of: asset, isCurrent: true)
        let stream = try openings.withLock(on: asset.id) {
            let known = lock.withLock {
                entries.first { ($0.assetID, $0.movieTag, $0.side) == (asset.id, movie.tag, side) }?.stream
            }
            let stream =
                try known
                ?? VideoStream(movie, in: library, longestSide: side, cachingIn: folder, while: shouldContinue)
            noteUse(of: Entry(assetID: asset.id, movieTag: movie.tag, side: side, stream: stream))
            // The asset may have been purged while its stream was being opened.
            if known == nil { dropOutdated() }
            return stream
        }
        do { return try body(stream) } catch let error as PHPhotosError where error.code != .userCancelled {
            // What it has cached may have come from a damaged download.
            lock.withLock { entries.removeAll { $0.stream === stream } }
            throw error
        }
    }

    /// Drops the streams of assets that have been purged, and of movies that an edit has replaced.
    func dropOutdated() {
        let ids = Set(lock.withLock { entries.map(\.assetID) })
        guard !ids.isEmpty else { return }
        let current = try? library.useChecked {
            PHAsset.existing(Array(ids)).map { ($0.id, try? Originals.movieResource(of: $0, isCurrent: true).tag) }
        }
        let tags = Dictionary(current ?? []) { first, _ in first }
        lock.withLock { entries.removeAll { ids.contains($0.assetID) && tags[$0.assetID] != $0.movieTag } }
    }

    func dropAll() { lock.withLock { entries = [] } }

    /// Puts a stream first, and drops the least recently used beyond the limits.
    private func noteUse(of entry: Entry) {
        lock.withLock {
            entries.removeAll { $0.stream === entry.stream }
            entries.insert(entry, at: 0)
            var byteCount = entries.reduce(0) { $0 + $1.stream.byteCountOnDisk }
            while entries.count > 1, entries.count > Limits.videoStreams || byteCount > Limits.videoStreamBytes {
                byteCount -= entries.removeLast().stream.byteCountOnDisk
            }
        }
    }
}
