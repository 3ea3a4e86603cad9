import Foundation

/// Works on a sequence with several threads, and hands the results over in the sequence's order.
///
/// It has threads of its own, since Dispatch would start no more than there are cores, which is too few for work that
/// waits.
package final class OrderedWork<Output: Sendable>: @unchecked Sendable {
    // `condition` guards every variable.
    private let condition = NSCondition()
    private var ready: [Int: Output] = [:]
    private var started = 0
    private var taken = 0
    private var runningThreads: Int
    private var isStopped = false

    /// - Parameter maximumPending: The most results that may be under way or waiting, which bounds the memory.
    package init<Source: IteratorProtocol & Sendable>(
        _ source: Source, threads: Int, maximumPending: Int, work: @escaping @Sendable (Source.Element) -> Output
    ) {
        runningThreads = threads
        let input = Locked((source: source, count: 0))
        for _ in 0..<threads {
            Thread.detachNewThread { [self] in
                while waitForCapacity(maximumPending: maximumPending) {
                    let next = input.withLock { input in
                        defer { input.count += 1 }
                        return input.source.next().map { (element: $0, index: input.count) }
                    }
                    guard let next else { break }
                    finish(next.index, with: work(next.element))
                }
                condition.withLock {
                    runningThreads -= 1
                    condition.broadcast()
                }
            }
        }
    }

    /// The next results, once there are `limit` of them or `wait` has passed. Nil after the last.
    package func take(upTo limit: Int, wait: TimeInterval) -> [Output]? {
        condition.withLock {
            let deadline = Date(timeIntervalSinceNow: wait)
            while runningThreads > 0, ready[taken + limit - 1] == nil || ready[taken] == nil,
                condition.wait(until: deadline)
            {}
            var results: [Output] = []
            while results.count < limit, let result = ready.removeValue(forKey: taken) {
                results.append(result)
                taken += 1
            }
            condition.broadcast()
            return results.isEmpty && runningThreads == 0 ? nil : results
        }
    }

    /// Starts no more work, waits for what is under way, and drops the results that were not taken.
    package func stop() {
        condition.withLock {
            isStopped = true
            condition.broadcast()
            while runningThreads > 0 { condition.wait() }
            ready = [:]
        }
    }

    /// Blocks until one more result may be pending, and reserves room for it. Returns false if the work has been
    /// stopped.
    private func waitForCapacity(maximumPending: Int) -> Bool {
        condition.withLock {
            while !isStopped, started - taken >= maximumPending { condition.wait() }
            started += 1
            return !isStopped
        }
    }

    /// Stores the result for the element at `index`, and wakes the threads that wait.
    private func finish(_ index: Int, with result: Output) {
        condition.withLock {
            ready[index] = result
            condition.broadcast()
        }
    }
}
