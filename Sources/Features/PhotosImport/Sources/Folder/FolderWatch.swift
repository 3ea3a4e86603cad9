import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// Repeats an import whenever its folders change. Each round walks everything, so a lost event costs only time.
final class FolderWatch: Sendable {
    private struct State {
        /// The shots that a round has dealt with, by their paths and stamps.
        var done: Set<Int> = []
        var seenNow: Set<Int> = []
        /// The shot of each file that this round reads and has not reported yet.
        var inProgress: [String: Int] = [:]
        var hasPostponed = false
        var hasPostponedMedia = false
        var hasPostponedTakeout = false
        var isPeriodicRound = false
    }

    let events: FolderEvents
    private let state = Locked(State())

    /// How long a file must have been left alone.
    private static let settleSeconds = 2.0
    /// The time between rounds when there are no events. These rounds find changes that the kernel does not announce,
    /// and disks that have come back.
    private static let periodSeconds = 30.0
    /// A round waits for a pause in the events, but not for ever.
    private static let pauseSeconds = 0.3
    private static let longestWaitSeconds = 5.0

    private init(files: FileSystem) { events = FolderEvents(files: files) }

    /// Whether this round left out a picture or video that is still being written. Other files do not count, since
    /// another program's database may be open for writing all the time.
    var hasPostponedMedia: Bool { state.withLock { $0.hasPostponedMedia } }
    var isPeriodicRound: Bool { state.withLock { $0.isPeriodicRound } }

    /// Runs rounds until the import is cancelled, and reports only what differs from the round before.
    static func repeatRun(_ run: ImportRun, report: (FileReport) -> Void, summaries: (ImportTotals) -> Void) throws {
        var run = run
        let watch = FolderWatch(files: run.library.files)
        let files = run.library.files
        run.watch = watch
        var lastEntries = Set<FileReport>()
        var lastSummary = ImportTotals?.none
        while !run.ticket.isCancelled {
            // A root that is a file, or is not there yet, is watched through the folder above it.
            for root in run.roots where (try? files.status(of: root))?.kind != .folder {
                if let parent = try? files.resolve(root.parent) { watch.events.add(parent) }
            }
            var entries = Set<FileReport>()
            var hasChanges = lastSummary == nil
            let start = ContinuousClock.now
            let summary = try run.run(progress: nil) { entry in
                // A failure is tried again in every round, and another library is read again. Each is reported once.
                let comesAgain = watch.noteReported(entry)
                if comesAgain { entries.insert(entry) }
                guard !comesAgain || !lastEntries.contains(entry) else { return }
                hasChanges = true
                report(entry)
            }
            if hasChanges || summary.vanishedFiles > lastSummary?.vanishedFiles ?? 0 { summaries(summary) }
            lastEntries = watch.isPeriodicRound ? lastEntries.union(entries) : entries
            lastSummary = summary
            // However often the folders change, rounds that find nothing take a fifth of the time at most.
            let rest = hasChanges ? 0 : min(periodSeconds, 4 * (start.duration(to: .now) / .seconds(1)))
            watch.awaitNextRound(resting: rest) { run.ticket.isCancelled }
        }
    }

    /// Whether this round should deal with a shot.
    func shouldImport(_ shot: [WalkItem]) -> Bool {
        var hasher = Hasher()
        for item in shot {
            hasher.combine(item.path)
            hasher.combine(item.origin?.stamp)
        }
        let fingerprint = hasher.finalize()
        let isDone = state.withLock { $0.done.contains(fingerprint) }
        let isBusy = !isDone && shot.contains { !$0.isUnchanged && $0.origin.map(isBeingWritten) == true }
        let isBusyMedia =
            isBusy && shot.contains { FileFormat(fileExtension: FileName($0.path.name).fileExtension) != nil }
        return state.withLock { state in
            if isBusyMedia { state.hasPostponedMedia = true }
            if isBusy { state.hasPostponed = true } else { state.seenNow.insert(fingerprint) }
            guard !isDone, !isBusy else { return false }
            for item in shot { state.inProgress[item.path.description] = fingerprint }
            return true
        }
    }

    /// Whether this round should import a Takeout. Its files belong together, so all wait for any one.
    func shouldImport(takeout origins: [Origin]) -> Bool {
        guard origins.contains(where: isBeingWritten) else { return true }
        state.withLock {
            $0.hasPostponed = true
            $0.hasPostponedTakeout = true
        }
        return false
    }

    private func isBeingWritten(_ origin: Origin) -> Bool {
        abs(origin.stamp.modified.timeIntervalSinceNow) < Self.settleSeconds || events.isOpenForWriting(origin)
    }

    /// Notes that a file has been reported, and returns whether the next round will come upon it again.
    private func noteReported(_ entry: FileReport) -> Bool {
        state.withLock { state in
            guard let fingerprint = state.inProgress.removeValue(forKey: entry.path) else { return true }
            if entry.outcome == .failed { state.seenNow.remove(fingerprint) }
            return entry.outcome == .failed || !state.seenNow.contains(fingerprint)
        }
    }

    /// Waits until the folders have changed and gone quiet, or the next round is due anyway. It waits at least `rest`
    /// seconds, unless it is cancelled.
    private func awaitNextRound(resting rest: Double, isCancelled: () -> Bool) {
        let earliest = DispatchTime.now() + rest
        let hasPostponed = state.withLock { $0.hasPostponed }
        var deadline = DispatchTime.now() + (hasPostponed ? Self.settleSeconds / 2 : Self.periodSeconds)
        var hasEvents = false
        while !isCancelled(), .now() < max(earliest, deadline) {
            if events.awaitEvents(seconds: Self.pauseSeconds) {
                if !hasEvents { deadline = .now() + Self.longestWaitSeconds }
                hasEvents = true
            } else if hasEvents, .now() >= earliest {
                break
            }
        }
        state.withLock { $0 = State(done: $0.seenNow, isPeriodicRound: !hasEvents && !$0.hasPostponedTakeout) }
    }
}
