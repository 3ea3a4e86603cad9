import Foundation
import PhotosCore

/// Backs a catalog up in the background after it changes, as often as its size allows.
final class BackupSchedule: Sendable {
    private static let queue = DispatchQueue(label: "Photos.backups", qos: .utility)
    /// A command that ends right after its change would otherwise never finish one.
    private static let awaitedAtExit: DispatchGroup = {
        atexit { BackupSchedule.awaitedAtExit.wait() }
        return DispatchGroup()
    }()

    private let isPending = Locked(false)

    /// A minute for each megabyte, from one minute to one day.
    static func interval(catalogBytes: Int) -> TimeInterval { min(max(Double(catalogBytes) / 1e6, 1) * 60, 86_400) }

    func noteChange(to library: Library) {
        if becomePending() { Self.queue.async(group: Self.awaitedAtExit) { self.backUp(library) } }
    }

    /// False if a backup is on its way already.
    private func becomePending() -> Bool { isPending.withLock { !exchange(&$0, with: true) } }

    /// One that fails, has no room or is not due yet is tried again for as long as the library is open.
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
