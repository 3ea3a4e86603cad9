import Foundation
import PhotosCore

/// Decodes pictures and videos in worker processes, so that a crash or a hang costs one file.
///
/// Workers start on demand and end when they have been idle for a while. Every call is safe from any thread.
package final class WorkerPool: Sendable {
    package struct Configuration: Sendable {
        /// The most workers that run at once.
        package var workerCount = Channel.coreCount
        /// Seconds that one attempt at one file may take.
        package var deadline = 120.0
        /// Seconds that a worker stays warm with nothing to do.
        package var idleTime = 30.0
        /// Nil looks for the worker in the usual places.
        package var executable: FilePath?

        package init() {}
    }

    package static let shared = WorkerPool()

    /// The version to record with a failure that blames the file. It rises when more files become readable.
    package static let decoderVersion = 1

    private let scheduler: Scheduler

    package init(_ configuration: Configuration = Configuration()) { scheduler = Scheduler(configuration) }

    deinit { scheduler.shutDown() }

    /// How many callers at once keep every worker busy.
    package var workerCount: Int { scheduler.configuration.workerCount }

    /// Has a worker render a picture, and blocks until it is ready.
    package func render(_ source: ImageSource, _ request: RenderRequest, ticket: WorkTicket = WorkTicket())
        throws(ImagingError) -> RenderResult
    {
        try wait { render(source, request, ticket: ticket, completion: $0) }
    }

    /// Returns at once. `completion` runs exactly once, on a thread of the pool, and must not block.
    package func render(
        _ source: ImageSource, _ request: RenderRequest, ticket: WorkTicket = WorkTicket(),
        completion: @escaping @Sendable (Result<RenderResult, ImagingError>) -> Void
    ) {
        submit(.render(request), source, ticket, completion) { reply throws(ImagingError) in
            guard case .rendered(let facts, let count) = reply.message else { throw Self.wrongReply }
            return try RenderResult(facts, Self.bytes(of: reply, count: count), output: request.output)
        }
    }

    /// Has a worker probe a file, and blocks until that is done.
    package func probe(_ source: ImageSource, ticket: WorkTicket = WorkTicket()) throws(ImagingError) -> MediaProbe {
        try wait { completion in
            submit(.probe, source, ticket, completion) { reply throws(ImagingError) in
                guard case .probed(let probe) = reply.message else { throw Self.wrongReply }
                return probe
            }
        }
    }

    static let wrongReply = ImagingError(.crashed, "the worker gave the wrong kind of answer")

    /// The bytes that come with a reply, in its file or as its payload.
    static func bytes(of reply: Reply, count: Int) throws(ImagingError) -> Data {
        if let file = reply.file { try MemoryFile.contents(of: file, count: count) } else { reply.payload }
    }

    /// Schedules a job, and calls `completion` with what `read` makes of its reply. An error says that it could not
    /// do `action`, which by default is to decode the source.
    func submit<Value>(
        _ job: Job, _ source: ImageSource, action: String? = nil, _ ticket: WorkTicket,
        _ completion: @escaping @Sendable (Result<Value, ImagingError>) -> Void,
        read: @escaping @Sendable (Reply) throws(ImagingError) -> Value
    ) {
        let action = action ?? "decode \(source.name)"
        let work = Work(job: job, source: source, ticket: ticket) { outcome in
            let result = Result { () throws(ImagingError) in try read(outcome.get()) }
            completion(
                result.mapError {
                    $0.kind == .cancelled ? $0 : ImagingError($0.kind, "cannot \(action): \($0)")
                })
        }
        scheduler.submit(work)
    }

    /// Starts an asynchronous call, blocks until it completes, and returns its result.
    func wait<Value: Sendable>(_ start: (@escaping @Sendable (Result<Value, ImagingError>) -> Void) -> Void)
        throws(ImagingError) -> Value
    {
        let result = Locked<Result<Value, ImagingError>>(.failure(.cancelled))
        let done = DispatchSemaphore(value: 0)
        start { outcome in
            result.withLock { $0 = outcome }
            done.signal()
        }
        done.wait()
        return try result.current.get()
    }
}
