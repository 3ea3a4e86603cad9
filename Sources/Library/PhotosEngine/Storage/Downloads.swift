import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// The downloads of one process. All who want the same bytes share one, which stops when the last of them leaves.
package final class Downloads: LibraryPart, @unchecked Sendable {
    /// Both closures run on a thread of the engine's, and must not block.
    private struct Listener {
        let progress: @Sendable (Int) -> Void
        let completion: @Sendable (PhotoError?) -> Void
    }

    private struct Job {
        let id: UUID
        var listeners: [UUID: Listener] = [:]
    }

    private static let executor = PriorityExecutor(count: 8)

    /// Set once, which is why this class is Sendable.
    private weak var library: Library?
    private let jobs = Locked<[ContentHash: Job]>([:])

    package init(library: Library) { self.library = library }

    /// Starts a download, or joins the one that is running. Returns at once. After a cancel, `completion` may never be
    /// called.
    ///
    /// - Parameters:
    ///   - isForKeeping: Whether the file is wanted in the library, and not only to be read. Then no temporary copy
    ///     will do, and no other file is evicted afterwards.
    ///   - progress: Gets the bytes that are here so far.
    package func start(
        _ resource: ResourceRecord, isForKeeping: Bool = false, progress: @escaping @Sendable (Int) -> Void,
        completion: @escaping @Sendable (PhotoError?) -> Void
    ) -> Renditions.Cancel {
        guard let library, let blob = resource.blob else {
            completion(PhotoError(.missingResource, "cannot download \(resource.filename): no library has it"))
            return {}
        }
        let ticket = UUID()
        let isNew = jobs.withLock { jobs in
            jobs[blob.hash, default: Job(id: ticket)].listeners[ticket] = Listener(
                progress: progress, completion: completion)
            return jobs[blob.hash]?.id == ticket
        }
        if isNew {
            Self.executor.run { self.perform(job: ticket, resource, blob, in: library, isForKeeping: isForKeeping) }
        }
        return { [jobs] in
            jobs.withLock { jobs in
                jobs[blob.hash]?.listeners[ticket] = nil
                if jobs[blob.hash]?.listeners.isEmpty == true { jobs[blob.hash] = nil }
            }
        }
    }

    /// Downloads a resource's file, and blocks until it is here.
    package func fetch(_ resource: ResourceRecord) throws(PhotoError) {
        let failure = Locked<PhotoError?>(nil)
        let done = DispatchSemaphore(value: 0)
        _ = start(resource) { _ in
        } completion: { error in
            failure.withLock { $0 = error }
            done.signal()
        }
        done.wait()
        if let error = failure.current { throw error }
    }

    /// Returns a job, or throws if all its listeners have left.
    private func job(_ id: UUID, of blob: BlobRecord) throws -> Job {
        guard let job = jobs.withLock({ $0[blob.hash] }), job.id == id else {
            throw PhotoError(.cancelled, "nobody waits for it")
        }
        return job
    }

    /// Runs one download job, and tells its listeners of the progress and the result.
    private func perform(
        job id: UUID, _ resource: ResourceRecord, _ blob: BlobRecord, in library: Library, isForKeeping: Bool
    ) {
        /// Tells the listeners how many bytes have arrived, or throws if nobody waits for them.
        func report(_ bytes: Int) throws {
            for listener in try self.job(id, of: blob).listeners.values {
                listener.progress(min(bytes, blob.byteCount))
            }
        }
        var failure: PhotoError?
        do {
            try report(0)
            let pin = try library.part(FileUses.self).pin([blob.hash])
            // Somebody is waiting for a file that is only to be read.
            let pace =
                try isForKeeping ? library.remote().backgroundPace { _ in _ = try self.job(id, of: blob) } : Pace()
            try Download(
                library: library, resource: resource, blob: blob, mayBeTemporary: !isForKeeping, pace: pace,
                progress: report
            ).run()
            // Eviction runs before the listeners are called, since a program may end once it has its answer. The
            // download counts as a success even if eviction fails.
            withExtendedLifetime(pin) { if !isForKeeping { _ = try? library.optimizeStorage() } }
        } catch {
            let cause = PhotoError(error)
            failure = PhotoError(
                error is StoreError ? .network : cause.code, "cannot download \(resource.filename): \(cause)")
        }
        let job = jobs.withLock { $0[blob.hash]?.id == id ? $0.removeValue(forKey: blob.hash) : nil }
        for (_, listener) in job?.listeners ?? [:] { listener.completion(failure) }
    }
}
