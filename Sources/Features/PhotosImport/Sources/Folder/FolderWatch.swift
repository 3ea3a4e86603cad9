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
        var underWay: [String: Int] = [:]
        var hasPostponed = false
        var hasPostponedMedia = false
        var hasPostponedTakeout = false
        var isRoutineRound = false
    }

    let events: FolderEvents
    private let state = Locked(State())

    /// How long a file must have been left alone.
    private static let settleSeconds = 2.0
    /// Rounds that no event asked for find what the kernel does not announce, and disks that have come back.
    private static let routineSeconds = 30.0
    /// A round waits for a pause in the events, but not for ever.
    private static let pauseSeconds = 0.3
    private static let patienceSeconds = 5.0

    private init(files: FileSystem) { events = FolderEvents(files: files) }

    /// Whether this round left a picture or video that is still being written. Another program's database may
    /// always be.
    var hasPostponedMedia: Bool { state.withLock { $0.hasPostponedMedia } }
    var isRoutineRound: Bool { state.withLock { $0.isRoutineRound } }

    static func repeatRun(_ run: ImportRun, report: (FileReport) -> Void, summaries: (ImportTotals) -> Void) throws {
        var run = run
        let watch = FolderWatch(files: run.library.files)
        let files = run.library.files
        run.watch = watch
        var lastEntries = Set<FileReport>()
        var lastSummary = ImportTotals?.none
        while !run.ticket.isCancelled {
            // The folder above announces a root that is a file, or that is not there yet.
            for root in run.roots where (try? files.status(of: root))?.kind != .folder {
                if let parent = try? files.resolve(root.parent) { watch.events.add(parent) }
            }
            var entries = Set<FileReport>()
            var hasNews = lastSummary == nil
            let start = ContinuousClock.now
            let summary = try run.run(progress: nil) { entry in
                // A failure is tried again in every round, and another library is read again. Neither is news.
                let comesAgain = watch.finish(entry)
                if comesAgain { entries.insert(entry) }
                guard !comesAgain || !lastEntries.contains(entry) else { return }
                hasNews = true
                report(entry)
            }
            if hasNews || summary.vanishedFiles > lastSummary?.vanishedFiles ?? 0 { summaries(summary) }
            lastEntries = watch.isRoutineRound ? lastEntries.union(entries) : entries
            lastSummary = summary
            // However restless the folders are, rounds that find nothing take a fifth of the time at most.
            let rest = hasNews ? 0 : min(routineSeconds, 4 * (start.duration(to: .now) / .seconds(1)))
            watch.awaitNextRound(resting: rest) { run.ticket.isCancelled }
        }
    }

    /// Whether this round should deal with a shot.
    func admits(_ shot: [WalkItem]) -> Bool {
        var hasher = Hasher()
        for item in shot {
            hasher.combine(item.path)
            hasher.combine(item.origin?.stamp)
        }
        let mark = hasher.finalize()
        let isDone = state.withLock { $0.done.contains(mark) }
        let isBusy = !isDone && shot.contains { !$0.isUnchanged && $0.origin.map(isBeingWritten) == true }
        let isBusyMedia =
            isBusy && shot.contains { FileFormat(fileExtension: FileName($0.path.name).fileExtension) != nil }
        return state.withLock { state in
            if isBusyMedia { state.hasPostponedMedia = true }
            if isBusy { state.hasPostponed = true } else { state.seenNow.insert(mark) }
            guard !isDone, !isBusy else { return false }
            for item in shot { state.underWay[item.path.description] = mark }
            return true
        }
    }

    /// Whether this round should import a Takeout. Its files belong together, so all wait for any one.
    func admits(takeout origins: [Origin]) -> Bool {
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

    /// Returns whether the next round will come upon the file again.
    private func finish(_ entry: FileReport) -> Bool {
        state.withLock { state in
            guard let mark = state.underWay.removeValue(forKey: entry.path) else { return true }
            if entry.outcome == .failed { state.seenNow.remove(mark) }
            return entry.outcome == .failed || !state.seenNow.contains(mark)
        }
    }

    private func awaitNextRound(resting rest: Double, isCancelled: () -> Bool) {
        let earliest = DispatchTime.now() + rest
        let hasPostponed = state.withLock { $0.hasPostponed }
        var deadline = DispatchTime.now() + (hasPostponed ? Self.settleSeconds / 2 : Self.routineSeconds)
        var hasEvents = false
        while !isCancelled(), .now() < max(earliest, deadline) {
            if events.awaitEvents(seconds: Self.pauseSeconds) {
                if !hasEvents { deadline = .now() + Self.patienceSeconds }
                hasEvents = true
            } else if hasEvents, .now() >= earliest {
                break
            }
        }
        state.withLock { $0 = State(done: $0.seenNow, isRoutineRound: !hasEvents && !$0.hasPostponedTakeout) }
    }
}
