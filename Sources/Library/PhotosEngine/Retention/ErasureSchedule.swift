import Foundation
import PhotosCore

/// Erases the traces of purged assets in the background, for as long as a library is open.
///
/// It cannot be done by the purge itself, whose caller still holds a fetch result with the assets.
final class ErasureSchedule: Sendable {
    private static let queue = DispatchQueue(label: "Photos.erasure", qos: .utility)
    /// Long enough for the purges of one sync to share a pass over the text index.
    private static let delay: TimeInterval = 10

    private let isPending = Locked(false)

    /// Schedules an erasure unless one is pending, and repeats it until no traces remain.
    func noteChange(to library: Library) {
        guard isPending.withLock({ !exchange(&$0, with: true) }) else { return }
        Self.queue.asyncAfter(deadline: .now() + Self.delay) { [weak library] in
            self.isPending.withLock { $0 = false }
            guard let library, (try? library.erasePurgeTraces()) != true else { return }
            self.noteChange(to: library)
        }
    }
}
