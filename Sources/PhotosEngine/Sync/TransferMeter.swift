import Foundation
import PhotosCore

/// Counts one sync's work, tells a listener, and carries the wish to stop.
package final class TransferMeter: Sendable {
    package enum Stage: Sendable { case receiving, thumbnails, sending }

    package struct Reading: Sendable {
        package var stage = Stage.receiving
        package var completed = 0
        package var total = 0
        package var bytes = 0
    }

    private let reading = Locked(Reading())
    private let isCancelled: @Sendable () -> Bool
    private let listener: @Sendable (Reading) -> Void

    /// Both closures are called on any thread, and on several at once.
    package init(
        isCancelled: @escaping @Sendable () -> Bool = { false },
        listener: @escaping @Sendable (Reading) -> Void = { _ in }
    ) {
        (self.isCancelled, self.listener) = (isCancelled, listener)
    }

    func checkCancellation() throws {
        if isCancelled() { throw PhotoError(.cancelled, "the sync was stopped: the next one carries on") }
    }

    func begin(_ stage: Stage, total: Int) throws {
        reading.withLock { $0 = Reading(stage: stage, total: total, bytes: $0.bytes) }
        if total > 0 { try advance() }
    }

    func advance(items: Int = 0, bytes: Int = 0) throws {
        listener(
            reading.withLock {
                ($0.completed, $0.bytes) = (min($0.total, $0.completed + items), $0.bytes + bytes)
                return $0
            })
        try checkCancellation()
    }
}

extension Array where Element: Sendable {
    /// Enough requests in flight to hide a distant store's latency.
    private static var transferWidth: Int { 8 }

    /// Like `map`, on threads that may block. The first error stops what has not begun.
    func mapTransfers<Output: Sendable>(_ transform: @escaping @Sendable (Element) throws -> Output) throws -> [Output]
    {
        let state = Locked<(next: Int, outputs: [Output?], error: (any Error)?)>((0, map { _ in nil }, nil))
        let work: @Sendable () -> Void = {
            while let index = state.withLock({ state -> Int? in
                defer { state.next += 1 }
                return state.error == nil && state.next < count ? state.next : nil
            }) {
                do {
                    let output = try transform(self[index])
                    state.withLock { $0.outputs[index] = output }
                } catch {
                    state.withLock { $0.error = $0.error ?? error }
                }
            }
        }
        let group = DispatchGroup()
        for _ in indices.dropFirst().prefix(Self.transferWidth - 1) {
            group.enter()
            Thread.detachNewThread {
                work()
                group.leave()
            }
        }
        work()
        group.wait()
        if let error = state.current.error { throw error }
        return state.current.outputs.compactMap { $0 }
    }
}
