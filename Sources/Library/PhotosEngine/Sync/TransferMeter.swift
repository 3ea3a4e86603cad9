import Foundation
import PhotosCore
import PhotosRemote

/// Counts one sync's work, reports it to a listener, and checks for cancellation.
package final class TransferMeter: Sendable {
    package enum Stage: Sendable { case receiving, thumbnails, sending }

    package struct Reading: Sendable {
        package var stage = Stage.receiving
        package var completed = 0
        package var total = 0
        package var bytes = 0
        /// Why the transfer stands still, while it waits to try again.
        package var waitingReason: String?
    }

    private let reading = Locked(Reading())
    private let isCancelled: @Sendable () -> Bool
    private let listener: @Sendable (Reading) -> Void

    /// Both closures are called on any thread, and on several at once.
    package init(
        isCancelled: @escaping @Sendable () -> Bool = { false },
        listener: @escaping @Sendable (Reading) -> Void = { _ in }
    ) {
        self.isCancelled = isCancelled
        self.listener = listener
    }

    func checkCancellation() throws {
        if isCancelled() { throw PhotoError(.cancelled, "the sync was stopped: the next one carries on") }
    }

    /// Starts counting a new stage of `total` items. The count of bytes carries on.
    func begin(_ stage: Stage, total: Int) throws {
        reading.withLock { $0 = Reading(stage: stage, total: total, bytes: $0.bytes) }
        if total > 0 { try advance() }
    }

    /// Tells the listener that a request has failed and will be tried again. Throws if the sync has been cancelled.
    func noteWaiting(after failure: StoreError) throws {
        var current = reading.current
        current.waitingReason = failure.description
        listener(current)
        try checkCancellation()
    }

    /// Returns a closure for one upload, which takes the bytes sent so far and counts the new ones.
    func byteCounter() -> (Int) throws -> Void {
        var counted = 0
        return { [self] sent in
            try advance(bytes: max(0, sent - counted))
            counted = max(counted, sent)
        }
    }

    /// Adds to the progress and tells the listener. Throws if the sync has been cancelled.
    func advance(items: Int = 0, bytes: Int = 0) throws {
        listener(
            reading.withLock {
                $0.completed = min($0.total, $0.completed + items)
                $0.bytes += bytes
                return $0
            })
        try checkCancellation()
    }
}
