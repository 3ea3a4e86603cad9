import Photos

/// Work that outlasts a request, such as a download. It goes on for as long as some client keeps asking about it.
final class Job: @unchecked Sendable {
    private let lock = NSLock()
    private var state = (progress: 0.0, askedAt: Date())
    fileprivate let running = DispatchGroup()
    /// Set before `running` is left.
    fileprivate var failure: (any Error)?

    var progress: Double {
        get { lock.withLock { state.progress } }
        set { lock.withLock { state.progress = newValue } }
    }

    /// Whether a client has asked about the job lately. The work stops when none has.
    var isWanted: Bool { lock.withLock { state.askedAt.timeIntervalSinceNow > -Limits.jobPatienceSeconds } }

    fileprivate func noteInterest(at date: Date) { lock.withLock { state.askedAt = date } }
}

/// The running jobs of a gallery, by name.
final class Jobs: @unchecked Sendable {
    private struct Report: Encodable {
        let done: Bool
        let progress: Double
    }

    /// A client can ask in a plain loop, since each answer waits this long for the end.
    private static let pause = 0.3

    private let lock = NSLock()
    private var jobs: [String: Job] = [:]
    private let limit: Int

    init(atMost limit: Int) { self.limit = limit }

    /// Starts `work` unless it is done or running, and says how far it is. Throws what it failed with.
    func progress(of name: String, isDone: Bool, work: @escaping @Sendable (Job) throws -> Void) throws -> Response {
        guard !isDone else { return try Response(json: Report(done: true, progress: 1)) }
        let job = try job(named: name, work: work)
        guard job.running.wait(timeout: .now() + Self.pause) == .success else {
            return try Response(json: Report(done: false, progress: job.progress), status: 202)
        }
        lock.withLock { if jobs[name] === job { jobs[name] = nil } }
        if let failure = job.failure { throw failure }
        return try Response(json: Report(done: true, progress: 1))
    }

    func cancelAll() {
        let all = lock.withLock { Array(jobs.values) }
        for job in all { job.noteInterest(at: .distantPast) }
        for job in all { _ = job.running.wait(timeout: .now() + 2) }
    }

    /// Returns the job of this name, and starts it if there is none. Throws if too many are running.
    private func job(named name: String, work: @escaping @Sendable (Job) throws -> Void) throws -> Job {
        try lock.withLock {
            jobs = jobs.filter { $0.value.isWanted }
            if let known = jobs[name] {
                known.noteInterest(at: Date())
                return known
            }
            guard jobs.values.count(where: { $0.running.wait(timeout: .now()) == .timedOut }) < limit else {
                throw HTTPError(429, "too many downloads and conversions are running: try again in a moment")
            }
            let job = Job()
            jobs[name] = job
            job.running.enter()
            Thread.detachNewThread {
                do { try work(job) } catch { job.failure = error }
                job.running.leave()
            }
            return job
        }
    }
}
