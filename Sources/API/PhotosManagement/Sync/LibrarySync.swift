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
    /// How often it checks the remote's files, prunes and evicts by the budget.
    private static let checkInterval = Duration.seconds(3600)
    /// How often a prune is tried while other devices keep writing.
    private static let pruneAttempts = 3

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
        var options = Self.options
        options.repairs = repairing
        return SyncSummary(try run(progress: progress) { try $0.sync(options, meter: $1) })
    }

    /// Syncs, and removes from the remote what was purged and has had its waiting time, as any sync does. It also goes
    /// through the whole remote for what killed uploads have left.
    ///
    /// - Parameter now: Skips the waiting time. A photo's files still stay until every device has learnt of its purge,
    ///   and the summary then has a problem for each device that has not.
    @discardableResult
    public func prune(now: Bool = false, progress: ((SyncProgress) -> Void)? = nil) throws -> SyncSummary {
        var options = Self.options
        options.sweeps = true
        options.pruning = now ? .now : .whenDue
        var outcome = try run(progress: progress) { try $0.sync(options, meter: $1) }
        for _ in 1..<Self.pruneAttempts where outcome.pruned.wasOvertaken {
            outcome = try run(progress: progress) { try $0.sync(options, meter: $1) }.following(outcome)
        }
        return SyncSummary(outcome, obstaclesAreProblems: true)
    }

    /// Copies the remote to another place, with the originals that are only there, and makes that the library's remote.
    ///
    /// After an error or ``cancel()``, the same call carries on. The old remote keeps its objects and refuses syncs,
    /// and other devices follow with `setRemote(_:options:)`.
    @discardableResult
    public func move(
        to address: String, options: RemoteOptions = RemoteOptions(), progress: ((SyncProgress) -> Void)? = nil
    )
        throws -> SyncSummary
    {
        SyncSummary(
            try run(progress: progress) {
                try $0.moveRemote(to: StoreAddress(address), setup: options.setup, meter: $1)
            })
    }

    private static var options: SyncOptions {
        var options = SyncOptions()
        options.evicts = true
        options.checksEvictedFiles = true
        return options
    }

    /// Runs some work on the remote with a meter, and notes its trouble for `uploadBacklog()`.
    private func run(progress: ((SyncProgress) -> Void)?, _ work: (Library, TransferMeter) throws -> SyncOutcome) throws
        -> SyncOutcome
    {
        try library.withRemote { engine in
            let trouble = try engine.remote().lastTrouble
            let handler = Handoff(progress)
            let turn = DispatchQueue(label: "Photos.sync.progress")
            let meter = TransferMeter { [isCancelled] in
                isCancelled.current
            } listener: { reading in
                trouble.withLock { $0 = reading.waitingReason.map { [$0] } ?? [] }
                turn.sync { handler.value?(SyncProgress(reading)) }
            }
            do {
                let outcome = try work(engine, meter)
                trouble.withLock { $0 = outcome.problems }
                return outcome
            } catch {
                trouble.withLock { $0 = [PhotoError(remote: error).description] }
                throw error
            }
        }
    }

    /// Syncs after each local change, and every `interval` seconds for those of others. Blocks until ``cancel()``.
    ///
    /// Once an hour it also prunes, keeps to the budget for originals, and reads some of the remote's copies back.
    /// A failure goes to `results`, and the next try follows after `interval`.
    public func watch(
        interval: TimeInterval = 15, progress: ((SyncProgress) -> Void)? = nil,
        results: (Result<SyncSummary, any Error>) -> Void
    ) {
        var nextCheck = ContinuousClock.now
        while !isCancelled.current {
            let checks = .now >= nextCheck
            if checks { nextCheck = .now + Self.checkInterval }
            var options = Self.options
            options.checksEvictedFiles = checks
            options.maintains = checks
            options.retriesDamagedFiles = checks
            options.pruning = checks ? .whenDue : .never
            let result = Result { SyncSummary(try run(progress: progress) { try $0.sync(options, meter: $1) }) }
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

extension SyncOutcome {
    /// Returns this outcome with the counts of an earlier try added.
    fileprivate func following(_ earlier: SyncOutcome) -> SyncOutcome {
        var sum = self
        sum.received += earlier.received
        sum.sent += earlier.sent
        sum.uploadedFiles += earlier.uploadedFiles
        sum.uploadedBytes += earlier.uploadedBytes
        sum.pruned.removedFiles += earlier.pruned.removedFiles
        sum.pruned.removedBytes += earlier.pruned.removedBytes
        sum.warnings = (earlier.warnings + warnings).withoutRepeats
        return sum
    }
}
