import Foundation
import PhotosCore

/// Runs work on one worker at a time, replacing it when it dies. It belongs to one thread.
final class WorkerSupervisor {
    private let configuration: WorkerPool.Configuration
    private var worker: WorkerProcess?

    init(_ configuration: WorkerPool.Configuration) { self.configuration = configuration }

    /// Runs one job. After a crash or a missed deadline it is tried once more, since that may be the fault of an
    /// earlier file or of the machine.
    func perform(_ work: Work, threads: Int) throws(ImagingError) -> Reply {
        if case .render(let request) = work.job, request.time?.isFinite == false {
            throw ImagingError(.invalidRequest, "the time of the frame is not a finite number")
        }
        let file = try work.source.open()
        do {
            return try attempt(work, file: file, threads: threads)
        } catch  where error.kind == .crashed || error.kind == .timedOut {
            return try attempt(work, file: file, threads: 1)
        }
    }

    /// Sends a job to the worker once and returns its reply. A worker that crashes or times out is stopped.
    private func attempt(_ work: Work, file: File, threads: Int) throws(ImagingError) -> Reply {
        let worker = try readyWorker()
        let reply: Reply
        do {
            let job = HostMessage.job(work.job, threads: threads, seconds: configuration.deadline)
            try worker.channel.send(job, file: file)
            reply = try answer(from: worker, to: work)
        } catch {
            self.worker = nil
            let ending = worker.stop()
            if work.ticket.isCancelled { throw .cancelled }
            guard error as? Channel.Failure == .timedOut else { throw ImagingError(.crashed, "the decoder \(ending)") }
            throw ImagingError(.timedOut, "the decoder took more than \(configuration.deadline) seconds")
        }
        if work.ticket.isCancelled { throw .cancelled }
        if case .failed(let error) = reply.message { throw error }
        return reply
    }

    /// Waits for the worker's reply, and meanwhile passes on a cancellation.
    private func answer(from worker: WorkerProcess, to work: Work) throws -> Reply {
        // The lock keeps a late cancellation from reaching the worker during its next job.
        let channel = worker.channel
        let mayCancel = Locked(true)
        defer { mayCancel.withLock { $0 = false } }
        let passOnCancellation: @Sendable () -> Void = { [ticket = work.ticket] in
            mayCancel.withLock { mayCancel in
                guard mayCancel, ticket.isCancelled else { return }
                mayCancel = false
                try? channel.send(HostMessage.cancel)
            }
        }
        work.ticket.observe(for: work, passOnCancellation)
        passOnCancellation()
        return try channel.receive(WorkerMessage.self, by: .now() + configuration.deadline)
    }

    /// Returns the running worker, or starts a new one if there is none or it has died.
    private func readyWorker() throws(ImagingError) -> WorkerProcess {
        // An idle worker says nothing, so input means that it has died.
        if let worker, !worker.channel.hasInput { return worker }
        let fresh = try WorkerProcess.start(configuration.executable.map { [$0] } ?? WorkerLocation.candidates())
        worker = fresh
        return fresh
    }
}
