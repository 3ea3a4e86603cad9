import Foundation
import PhotosCore

typealias Reply = Channel.Frame<WorkerMessage>

/// One call to the pool.
final class Work: Sendable {
    let job: Job
    let source: ImageSource
    let ticket: WorkTicket
    let completion: @Sendable (Result<Reply, ImagingError>) -> Void

    init(
        job: Job, source: ImageSource, ticket: WorkTicket,
        completion: @escaping @Sendable (Result<Reply, ImagingError>) -> Void
    ) {
        self.job = job
        self.source = source
        self.ticket = ticket
        self.completion = completion
    }
}

/// The queues of a pool, and the threads that each drive one worker. `condition` protects every variable.
final class Scheduler: @unchecked Sendable {
    let configuration: WorkerPool.Configuration

    private let condition = NSCondition()
    /// First in, first out for each priority. Work that was raised or cancelled leaves a stale entry behind.
    private var queues = WorkPriority.allCases.map { _ in ArraySlice<Int>() }
    private var waiting: [Int: Work] = [:]
    private var lastID = 0
    private var threadCount = 0
    private var busyCount = 0
    private var isShutDown = false

    init(_ configuration: WorkerPool.Configuration) { self.configuration = configuration }

    /// Queues work, and queues it anew whenever its ticket changes.
    func submit(_ work: Work) {
        let id = condition.withLock {
            lastID += 1
            return lastID
        }
        work.ticket.observe(for: work) { self.condition.withLock { self.enqueue(id) } }
        condition.withLock {
            waiting[id] = work
            enqueue(id)
        }
    }

    /// Lets the threads end once the queues are empty.
    func shutDown() {
        condition.withLock {
            isShutDown = true
            condition.broadcast()
        }
    }

    /// Puts waiting work where its ticket now says it belongs.
    private func enqueue(_ id: Int) {
        guard let work = waiting[id] else { return }
        if work.ticket.isCancelled {
            waiting[id] = nil
            work.ticket.observe(for: work, nil)
            return DispatchQueue.global().async { work.completion(.failure(.cancelled)) }
        }
        queues[work.ticket.priority.rawValue].append(id)
        if threadCount < min(busyCount + waiting.count, max(configuration.workerCount, 1)) {
            threadCount += 1
            Thread.detachNewThread { self.serve() }
        }
        condition.signal()
    }

    /// Runs the loop of one thread, which does work on its own worker until it has been idle for a while.
    private func serve() {
        let supervisor = WorkerSupervisor(configuration)
        while let (work, threads) = next() {
            let result = Result { () throws(ImagingError) in try supervisor.perform(work, threads: threads) }
            work.ticket.observe(for: work, nil)
            condition.withLock { busyCount -= 1 }
            work.completion(result)
        }
    }

    /// Waits for the most urgent work, and says how many cores it may use. Nil tells the thread to end.
    private func next() -> (Work, threads: Int)? {
        condition.withLock {
            while waiting.isEmpty, !isShutDown, condition.wait(until: Date() + configuration.idleTime) {}
            guard let work = takeMostUrgent() else {
                threadCount -= 1
                return nil
            }
            busyCount += 1
            return (work, max(1, configuration.workerCount / (busyCount + waiting.count)))
        }
    }

    private func takeMostUrgent() -> Work? {
        for priority in WorkPriority.allCases.reversed() {
            while let id = queues[priority.rawValue].popFirst() {
                if let work = waiting.removeValue(forKey: id) { return work }
            }
            queues[priority.rawValue] = []
        }
        return nil
    }
}
