import Photos
import PhotosManagement

/// Replaces a library's draft thumbnails for as long as its gallery runs, but not while photos are coming in.
final class ThumbnailRefiner: Sendable {
    /// The library must have been unchanged for this long.
    private static let quietSeconds = 3.0

    private let stopped = DispatchSemaphore(value: 0)
    private let running = DispatchGroup()

    /// - Parameter didRefine: Called whenever some thumbnails may have changed.
    init(library: PHPhotoLibrary, didRefine: @escaping @Sendable () -> Void) {
        running.enter()
        Thread.detachNewThread { [stopped, running] in
            defer { running.leave() }
            var pause = Self.quietSeconds
            var seen = library.currentChangeToken
            while stopped.wait(timeout: .now() + pause) == .timedOut {
                let present = library.currentChangeToken
                // A failure, such as a full disk, leaves the drafts for the next try.
                let didWork = present == seen && (try? library.refineSomeThumbnails()) == true
                if didWork { didRefine() }
                pause = didWork ? 0 : Self.quietSeconds
                seen = present
            }
        }
    }

    func stop() {
        stopped.signal()
        _ = running.wait(timeout: .now() + 2)
    }
}
