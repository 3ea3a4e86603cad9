internal import CPhotosSystem
import Foundation
import PhotosCore

/// Wakes a listener when any process has committed to a library. The catalog, not the signal, says what changed.
///
/// Writers touch a separate signal file, because the WAL changes before a commit is visible. A timer covers a writer
/// that died before signalling, and a system that has run out of inotify instances.
package final class ChangeSignal: Sendable {
    private let sources: Handoff<[any DispatchSourceProtocol]>

    /// Calls `wake` on `queue` after commits, and once a second besides, until this object is released.
    package init(library: Library, queue: DispatchQueue, wake: @escaping @Sendable () -> Void) {
        let timer = DispatchSource.makeTimerSource(queue: queue)
        timer.schedule(deadline: .now() + 1, repeating: 1, leeway: .milliseconds(100))
        timer.setEventHandler(handler: wake)
        var sources: [any DispatchSourceProtocol] = [timer]

        if let events = try? Self.watch(library.layout.signal, files: library.files) {
            let reader = DispatchSource.makeReadSource(fileDescriptor: events.descriptor, queue: queue)
            reader.setEventHandler {
                var discarded = [UInt8](repeating: 0, count: 4096)
                while read(events.descriptor, &discarded, discarded.count) > 0 {}
                wake()
            }
            // The descriptor must stay open until Dispatch has let go of it.
            reader.setCancelHandler { withExtendedLifetime(events) {} }
            sources.append(reader)
        }
        for source in sources { source.activate() }
        self.sources = Handoff(sources)
    }

    deinit { for source in sources.value { source.cancel() } }

    /// Wakes the watchers of the signal file by writing to it. A failure is ignored.
    static func send(at path: FilePath, files: FileSystem) {
        try? files.openOrCreate(path).write([UInt8(ascii: "\n")], at: 0)
    }

    /// Returns an inotify descriptor that reports writes to the file, which is created if it is missing.
    private static func watch(_ path: FilePath, files: FileSystem) throws -> File {
        if !files.exists(path) { _ = try files.openOrCreate(path) }
        let events = File(adopting: try files.call(.watch, path) { inotify_init1(O_NONBLOCK | O_CLOEXEC) }, path: path)
        try files.call(.watch, path) {
            path.withCString { inotify_add_watch(events.descriptor, $0, UInt32(IN_MODIFY)) }
        }
        return events
    }
}
