import Foundation
import PhotosCore

/// Hands the result of an asynchronous request to a thread that waits for it.
final class BlockingResult<Value>: Sendable {
    private let arrived = DispatchSemaphore(value: 0)
    private let stored = Locked<Handoff<Value>?>(nil)

    /// Stores the result and wakes the waiting thread. Call it once.
    func finish(with value: Value) {
        let handoff = Handoff(value)
        stored.withLock { $0 = handoff }
        arrived.signal()
    }

    /// Blocks until the result arrives, and calls `poll` every `interval` seconds until then.
    func wait(pollingEvery interval: TimeInterval = 0.2, _ poll: () -> Void = {}) -> Value {
        while arrived.wait(timeout: .now() + interval) == .timedOut { poll() }
        guard let result = stored.current else { preconditionFailure("a result is stored before it is signalled") }
        return result.value
    }
}
