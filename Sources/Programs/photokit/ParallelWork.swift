import Foundation

/// Does `count` items in order on all cores, with a progress bar. It reports each failure and returns their number.
func forEachInParallel(_ count: Int, _ work: @escaping @Sendable (Int) throws -> Void) -> Int {
    let ledger = Ledger(count: count)
    let group = DispatchGroup()
    // Each spends most of its time waiting for a decoder, and Dispatch would start only one for each core.
    for _ in 0..<min(count, 2 * ProcessInfo.processInfo.activeProcessorCount) {
        group.enter()
        Thread.detachNewThread {
            defer { group.leave() }
            while let index = ledger.next() {
                do {
                    try work(index)
                    ledger.finish(failed: false)
                } catch {
                    Terminal.complain(error.localizedDescription)
                    ledger.finish(failed: true)
                }
            }
        }
    }
    let bar = ProgressBar()
    while group.wait(timeout: .now() + 0.1) == .timedOut {
        let done = ledger.totals.done
        bar.draw(done: done, of: count, fraction: Double(done) / Double(count))
    }
    bar.erase()
    return ledger.totals.failed
}

/// The lock protects both stored variables.
private final class Ledger: @unchecked Sendable {
    private let lock = NSLock()
    private var waiting: Range<Int>
    private var counts = (done: 0, failed: 0)

    init(count: Int) { waiting = 0..<count }

    var totals: (done: Int, failed: Int) { lock.withLock { counts } }

    func next() -> Int? { lock.withLock { waiting.popFirst() } }

    func finish(failed: Bool) { lock.withLock { counts = (counts.done + 1, counts.failed + (failed ? 1 : 0)) } }
}
