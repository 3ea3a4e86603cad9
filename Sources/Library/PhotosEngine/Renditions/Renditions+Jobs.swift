import Foundation
import PhotosCore
import PhotosImaging

/// The work on one request, and those who wait for it. `Renditions.jobs` protects the variables.
final class RenditionJob: @unchecked Sendable {
    enum Step { case lookup, decode }

    let request: RenditionRequest
    let ticket: WorkTicket
    let isBrowsing: Bool
    /// Nil while a thread is working on the job.
    var nextStep: Step? = .lookup
    var listeners: [Int: Renditions.Completion] = [:]
    var lastListener = 0

    init(_ request: RenditionRequest, priority: WorkPriority, isBrowsing: Bool) {
        self.request = request
        ticket = WorkTicket(priority)
        self.isBrowsing = isBrowsing
    }
}

extension Renditions {
    package typealias Completion = @Sendable (Result<Rendition, PhotoError>) -> Void
    /// Ends one caller's wait, without calling its completion. The work stops when nobody else waits for it.
    package typealias Cancel = @Sendable () -> Void

    /// Returns at once. `completion` runs on one of the engine's threads, and must not block.
    package func render(_ request: RenditionRequest, priority: WorkPriority, completion: @escaping Completion) -> Cancel
    {
        let (job, listener) = join(request, priority: priority, isBrowsing: true, completion: completion)
        schedule(job)
        return { self.leave(job, listener: listener) }
    }

    /// Does the work on the calling thread, or waits for the thread that is already doing it.
    package func render(_ request: RenditionRequest) throws(PhotoError) -> Rendition {
        let outcome = Locked<Result<Rendition, PhotoError>>(.failure(ImagingError.cancelled.photoError))
        let done = DispatchSemaphore(value: 0)
        let (job, _) = join(request, priority: .visible, isBrowsing: false) { result in
            outcome.withLock { $0 = result }
            done.signal()
        }
        perform(.lookup, of: job)
        perform(.decode, of: job)
        done.wait()
        return try outcome.current.get()
    }

    /// Adds a listener to the job for this request, and creates the job if there is none.
    private func join(
        _ request: RenditionRequest, priority: WorkPriority, isBrowsing: Bool, completion: @escaping Completion
    )
        -> (RenditionJob, listener: Int)
    {
        let (job, listener) = jobs.withLock { jobs in
            let job = jobs[request] ?? RenditionJob(request, priority: priority, isBrowsing: isBrowsing)
            jobs[request] = job
            job.lastListener += 1
            job.listeners[job.lastListener] = completion
            return (job, job.lastListener)
        }
        if priority > job.ticket.priority { job.ticket.raise(to: priority) }
        return (job, listener)
    }

    /// Removes a listener, and cancels the job if that was its last.
    private func leave(_ job: RenditionJob, listener: Int) {
        let isAbandoned = jobs.withLock { jobs in
            guard job.listeners.removeValue(forKey: listener) != nil, job.listeners.isEmpty else { return false }
            jobs[job.request] = nil
            return true
        }
        if isAbandoned { job.ticket.cancel() }
    }

    /// Queues the job's next step. A job whose priority rises is queued again, and whichever entry comes up first does
    /// the step.
    private func schedule(_ job: RenditionJob) {
        guard let step = jobs.withLock({ _ in job.nextStep }) else { return }
        (step == .lookup ? PriorityExecutor.lookup : PriorityExecutor.decoding).run(job.ticket.priority) {
            if self.perform(step, of: job), step == .lookup { self.schedule(job) }
        }
    }

    /// Does one step of a job on the calling thread. False when another thread has taken the step, or the job is over.
    @discardableResult
    private func perform(_ step: RenditionJob.Step, of job: RenditionJob) -> Bool {
        let isOurs = jobs.withLock { _ in
            guard job.nextStep == step, !job.listeners.isEmpty else { return false }
            job.nextStep = nil
            return true
        }
        guard isOurs else { return false }
        if step == .decode {
            finish(
                job,
                Result { () throws(PhotoError) in
                    try decoded(job.request, ticket: job.ticket, isBrowsing: job.isBrowsing)
                })
        } else if let rendition = cached(job.request) {
            finish(job, .success(rendition))
        } else {
            jobs.withLock { _ in job.nextStep = .decode }
        }
        return true
    }

    /// Removes a job from the running ones, and gives its result to every listener.
    private func finish(_ job: RenditionJob, _ result: Result<Rendition, PhotoError>) {
        let listeners = jobs.withLock { jobs in
            if jobs[job.request] === job { jobs[job.request] = nil }
            defer { job.listeners = [:] }
            return job.listeners.sorted { $0.key < $1.key }
        }
        for (_, completion) in listeners { completion(result) }
    }
}
