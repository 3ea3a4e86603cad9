import Foundation

/// Calls `work` for each index below `count` on all cores, with a progress bar. It prints each failure and returns
/// how many there were.
func forEachInParallel(_ count: Int, _ work: @escaping @Sendable (Int) throws -> Void) -> Int {
    let counter = OutcomeCounter()
    let unfinished = DispatchGroup()
    let queue = OperationQueue()
    // More than one for each core, because an item spends most of its time waiting for a decoder.
    queue.maxConcurrentOperationCount = 2 * ProcessInfo.processInfo.activeProcessorCount
    // An operation for each of a million items would take too much memory.
    let batchSize = 1 + count / 10_000
    for start in stride(from: 0, to: count, by: batchSize) {
        unfinished.enter()
        queue.addOperation {
            for index in start..<min(count, start + batchSize) {
                do {
                    try work(index)
                    counter.record(failed: false)
                } catch {
                    Terminal.printError(error.localizedDescription)
                    counter.record(failed: true)
                }
            }
            unfinished.leave()
        }
    }
    let bar = ProgressBar()
    while unfinished.wait(timeout: .now() + 0.1) == .timedOut {
        let done = counter.totals.done
        bar.draw(done: done, of: count, fraction: Double(done) / Double(count))
    }
    bar.erase()
    return counter.totals.failed
}

/// Counts finished and failed items. The lock protects `counts`.
private final class OutcomeCounter: @unchecked Sendable {
    private let lock = NSLock()
    private var counts = (done: 0, failed: 0)

    var totals: (done: Int, failed: Int) { lock.withLock { counts } }

    func record(failed: Bool) {
        lock.withLock {
            counts.done += 1
            if failed { counts.failed += 1 }
        }
    }
}
