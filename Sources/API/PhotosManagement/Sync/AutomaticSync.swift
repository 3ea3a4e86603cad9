import Foundation
import Photos
import PhotosCore

/// Keeps a library in sync on a thread of its own, as ``LibrarySync/watch(interval:progress:results:)`` does, from when
/// it is made until it is stopped. While the library has no remote, it waits for one.
///
/// ```swift
/// let sync = AutomaticSync(library: library) { print($0) }
/// defer { sync.stop() }
/// ```
public final class AutomaticSync: Sendable {
    /// How often it looks whether the library has been given a remote.
    private static let remotePollSeconds = 2.0
    /// A request that hangs must not keep a program from ending, and a sync can be cut off anywhere.
    private static let stopSeconds = 5.0

    private let sync: LibrarySync
    private let wakeUp = DispatchSemaphore(value: 0)
    private let running = DispatchGroup()

    /// Starts syncing.
    ///
    /// - Parameters:
    ///   - interval: The seconds between two looks for other devices' changes.
    ///   - report: Gets each failure, problem and warning, on the sync's thread. One that lasts is reported once.
    public init(
        library: PHPhotoLibrary, interval: TimeInterval = 15, report: @escaping @Sendable (String) -> Void = { _ in }
    ) {
        sync = LibrarySync(library: library)
        running.enter()
        Thread.detachNewThread { [sync, wakeUp, running] in
            defer { running.leave() }
            while (try? library.remoteAddress()) == nil {
                guard wakeUp.wait(timeout: .now() + Self.remotePollSeconds) == .timedOut else { return }
            }
            var reported: [String] = []
            sync.watch(interval: interval) { result in
                let messages: [String]
                switch result {
                case .success(let summary): messages = summary.problems + summary.warnings
                case .failure(let error): messages = [error.localizedDescription]
                }
                messages.filter { !reported.contains($0) }.forEach(report)
                reported = messages
            }
        }
    }

    deinit { cancel() }

    /// Stops for good, and waits a few seconds at most for the sync under way to end.
    public func stop() {
        cancel()
        _ = running.wait(timeout: .now() + Self.stopSeconds)
    }

    private func cancel() {
        sync.cancel()
        wakeUp.signal()
    }
}
