import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosRemote

/// Exchanges changes with a library's remote, and through it with the library's other devices.
///
/// Incoming changes reach observers like any other. Originals are sent, and are fetched only when asked for.
///
/// ```swift
/// try library.setRemote("/mnt/backup/photos")
/// let summary = try LibrarySync(library: library).run()
/// print(summary.sentChanges, summary.problems)
/// ```
public final class LibrarySync: Sendable {
    private let library: PHPhotoLibrary
    private let isCancelled = Locked(false)

    /// How often ``watch(interval:progress:results:)`` looks for local changes.
    private static let tick: TimeInterval = 0.25
    /// How often it checks evicted files, which costs a download of each one that is known to be damaged.
    private static let checkInterval = Duration.seconds(3600)

    /// Prepares to sync a library, which needs a remote: see `setRemote(_:)`.
    public init(library: PHPhotoLibrary = .shared()) { self.library = library }

    /// Syncs once, and blocks until then. After an error or ``cancel()``, the next sync carries on.
    ///
    /// - Parameters:
    ///   - repairing: Also checks that the remote has every file, sends those it lacks, and publishes the whole
    ///     library again, which lets other devices past a damaged log.
    ///   - progress: Called on any thread, one call at a time.
    @discardableResult
    public func run(repairing: Bool = false, progress: ((SyncProgress) -> Void)? = nil) throws -> SyncSummary {
        try run(repairing: repairing, checkingEvictedFiles: true, progress: progress)
    }

    private func run(repairing: Bool, checkingEvictedFiles: Bool, progress: ((SyncProgress) -> Void)?) throws
        -> SyncSummary
    {
        var options = SyncOptions()
        options.repairs = repairing
        options.evicts = true
        options.checksEvictedFiles = checkingEvictedFiles
        let handler = Handoff(progress)
        let turn = DispatchQueue(label: "Photos.sync.progress")
        let meter = TransferMeter(
            isCancelled: { [isCancelled] in isCancelled.current },
            listener: { reading in turn.sync { handler.value?(SyncProgress(reading)) } })
        return try library.withRemote { SyncSummary(try $0.sync(options, meter: meter)) }
    }

    /// Syncs after each local change, and every `interval` seconds for those of others. Blocks until ``cancel()``.
    ///
    /// A failure goes to `results`, and the next try follows after `interval`.
    public func watch(
        interval: TimeInterval = 15, progress: ((SyncProgress) -> Void)? = nil,
        results: (Result<SyncSummary, any Error>) -> Void
    ) {
        var nextCheck = ContinuousClock.now
        while !isCancelled.current {
            let checks = .now >= nextCheck
            if checks { nextCheck = .now + Self.checkInterval }
            let result = Result { try run(repairing: false, checkingEvictedFiles: checks, progress: progress) }
            let succeeded = (try? result.get()) != nil
            if succeeded || !isCancelled.current { results(result) }
            let start = ContinuousClock.now
            repeat {
                Thread.sleep(forTimeInterval: Self.tick)
            } while !isCancelled.current
                && (.now - start) / .seconds(1) < interval && !(succeeded && hasLocalChanges)
        }
    }

    /// Stops soon, and for good. ``run(repairing:progress:)`` then throws `userCancelled`. Any thread may call it.
    public func cancel() { isCancelled.withLock { $0 = true } }

    private var hasLocalChanges: Bool { (try? library.engine().read { try $0.hasOutbox() }) ?? false }
}

extension PHPhotoLibrary {
    /// The folder or URL of the library's remote, if it has one.
    public func remoteAddress() throws -> String? { try withRemote { try $0.remote().address()?.description } }

    /// Gives the library a remote, or tells it that its remote has moved.
    ///
    /// An empty place becomes the library's remote. A library without assets adopts the remote of any other, and so
    /// becomes one of its devices. Nothing is exchanged until a ``LibrarySync`` runs.
    public func setRemote(_ address: String) throws { try withRemote { try $0.setRemote(StoreAddress(address)) } }

    /// Runs `body` as the owner, and converts the remote's errors.
    fileprivate func withRemote<Result>(_ body: (Library) throws -> Result) throws -> Result {
        try asOwner { engine in
            do { return try body(engine) } catch { throw PhotoError(remote: error) }
        }
    }
}
