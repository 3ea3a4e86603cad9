import Foundation
import PhotosCore
import PhotosImaging

/// Runs blocking work on a limited number of threads, the most urgent first.
package final class PriorityExecutor: Sendable {
    private struct State {
        var queues = WorkPriority.allCases.map { _ in ArraySlice<@Sendable () -> Void>() }
        var running = 0
    }

    /// For reading the cache. It is separate from ``decoding``, so that a thumbnail never waits for an original.
    static let lookup = PriorityExecutor(count: WorkerPool.shared.workerCount)
    /// For decoding originals. It has one more thread than there are workers, so that a worker's next file is always
    /// ready. A file is opened only once its work runs, so a thousand waiting requests hold no descriptors.
    static let decoding = PriorityExecutor(count: WorkerPool.shared.workerCount + 1)
    /// For reading whole files.
    package static let reading = PriorityExecutor(count: max(4, WorkerPool.shared.workerCount))
    /// For streams, which go at the pace of a client's handler and so must not hold up ``reading``.
    package static let streaming = PriorityExecutor(count: 32)

    let count: Int
    private let state = Locked(State())

    init(count: Int) { self.count = count }

    /// Queues `work` and returns at once. It starts another thread if fewer than `count` are running.
    package func run(_ priority: WorkPriority = .visible, _ work: @escaping @Sendable () -> Void) {
        let startsThread = state.withLock { state in
            state.queues[priority.rawValue].append(work)
            guard state.running < count else { return false }
            state.running += 1
            return true
        }
        // A new serial queue gets a thread of its own. Blocking the global queue would starve the client.
        if startsThread { DispatchQueue(label: "Photos.lane").async { while let work = self.next() { work() } } }
    }

    /// Takes the most urgent work from the queues. When there is none, it counts the calling thread as finished.
    private func next() -> (@Sendable () -> Void)? {
        state.withLock { state in
            for index in state.queues.indices.reversed() {
                guard let work = state.queues[index].first else { continue }
                // A slice would keep the closure, and all that it captured, until the whole array went.
                state.queues[index][state.queues[index].startIndex] = {}
                state.queues[index].removeFirst()
                if state.queues[index].isEmpty { state.queues[index] = [] }
                return work
            }
            state.running -= 1
            return nil
        }
    }
}
