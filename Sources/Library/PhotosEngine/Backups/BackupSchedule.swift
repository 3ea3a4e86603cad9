import Foundation
import PhotosCore

/// Backs a catalog up in the background after it changes, as often as its size allows.
final class BackupSchedule: Sendable {
    private static let queue = DispatchQueue(label: "Photos.backups", qos: .utility)
    /// The process waits for this group when it exits. Otherwise a command that ends right after its change would never
    /// finish a backup.
    private static let awaitedAtExit: DispatchGroup = {
        atexit { BackupSchedule.awaitedAtExit.wait() }
        return DispatchGroup()
    }()

    private let isPending = Locked(false)

    /// Returns the time between backups: a minute for each megabyte, from one minute to one day.
    static func interval(catalogBytes: Int) -> TimeInterval { min(max(Double(catalogBytes) / 1e6, 1) * 60, 86_400) }

    /// Starts a backup in the background, unless one is pending.
    func noteChange(to library: Library) {
        if becomePending() { Self.queue.async(group: Self.awaitedAtExit) { self.backUp(library) } }
    }

    /// Marks a backup as pending. Returns false if one was pending already.
    private func becomePending() -> Bool { isPending.withLock { !exchange(&$0, with: true) } }

    /// Makes a backup. If that fails, has no room or is not due yet, it is tried again for as long as the library is
    /// open.
    private func backUp(_ library: Library) {
        let catalogBytes = (try? library.files.status(of: library.layout.catalog).size) ?? 0
        let interval = Self.interval(catalogBytes: catalogBytes)
        isPending.withLock { $0 = false }
        let isDone =
            library.reserve.canSpare(catalogBytes)
            ? try? library.backups.addIfDue(library.catalog.database, interval: interval, now: library.now) : nil
        guard isDone != true, becomePending() else { return }
        Self.queue.asyncAfter(deadline: .now() + (isDone == nil ? interval : interval / 4)) { [weak library] in
            if let library { self.backUp(library) }
        }
    }
}
