import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging

/// One import: threads read the shots as the walk finds them, and the calling thread commits them in walk order.
struct ImportRun {
    let library: Library
    let roots: [FilePath]
    let album: CollectionID?
    let options: PhotoImporter.Options
    let ticket: WorkTicket
    /// Set when this run is one round of a watch.
    var watch: FolderWatch?

    var isDryRun: Bool { options.isDryRun }

    /// A batch closes at this many shots or seconds. Syncing many files together costs far less than one by one.
    private static let batchSize = 128
    private static let batchSeconds = 1.0
    private static let progressSeconds = 0.1

    func run(progress: ((ImportProgress) -> Void)?, report: (ImportEntry) -> Void) throws -> ImportSummary {
        let intake = try Intake(library, ticket: ticket)
        let reader = FileReader(
            intake: intake, thumbnails: isDryRun ? nil : try library.renditions().thumbnails,
            isInPlace: options.isInPlace)
        let meter = ProgressMeter()
        defer {
            meter.stop()
            // A thumbnail that is lost here is made again on demand.
            try? reader.thumbnails?.flush()
        }
        if progress != nil { meter.count(FolderWalk(roots, library: library)) }
        let sources = DescribedSources(library: library)
        var (summary, done) = (ImportSummary(), ImportProgress())
        if watch?.isRoutineRound != true {
            sources.claimAppleLibraries(around: roots)
            try sources.importClaimed(
                self, reader: reader, summary: &summary, done: &done, progress: progress, report: report)
            if summary.wasCancelled { return summary }
            meter.complete(files: done.completedFiles, bytes: done.completedBytes)
        }
        var walk = FolderWalk(roots, library: library, sources: sources)
        if let watch { walk.willList = { watch.events.add($0) } }
        let survey = Survey(walk, intake: intake, options: options, watch: watch)
        // While half of the threads wait for a decoder, the others copy and hash.
        let work = OrderedWork(survey, threads: 2 * intake.workers.workerCount, lead: 3 * Self.batchSize) { items in
            var counted = 0
            let files = reader.read(items) { bytes in
                counted += bytes
                meter.complete(files: 0, bytes: bytes)
            }
            meter.complete(files: files.count, bytes: max(0, files.reduce(-counted) { $0 + $1.item.byteCount }))
            return files
        }
        defer {
            work.stop()
            survey.stop()
        }

        var writer = BatchWriter(reader: reader, album: album, options: options, summary: summary)
        var wasCancelled = false
        while !wasCancelled, let batch = nextBatch(from: work, tick: { progress?(meter.current) }) {
            let read = batch.prefix { !$0.isEmpty }
            let (entries, error) = writer.write(Array(read.joined()))
            for entry in entries { report(entry) }
            if let error { throw error }
            wasCancelled = read.count < batch.count
        }
        // A file that a watch is waiting for may be one that has moved.
        if !wasCancelled, watch?.hasPostponedMedia != true { try writer.settle(survey.vanished(under: roots)) }
        (summary, done) = (writer.summary, meter.finished)
        summary.wasCancelled = wasCancelled
        if watch?.isRoutineRound != true {
            try sources.importClaimed(
                self, reader: reader, summary: &summary, done: &done, progress: progress, report: report)
        }
        if !summary.wasCancelled { progress?(done) }
        return summary
    }

    private func nextBatch(from work: OrderedWork<[ReadFile]>, tick: () -> Void) -> [[ReadFile]]? {
        let deadline = DispatchTime.now() + Self.batchSeconds
        var batch: [[ReadFile]] = []
        while batch.isEmpty || (batch.count < Self.batchSize && .now() < deadline && !ticket.isCancelled) {
            guard let more = work.take(upTo: Self.batchSize - batch.count, wait: Self.progressSeconds) else { break }
            batch += more
            tick()
        }
        return batch.isEmpty ? nil : batch
    }
}

/// Counts the files with a walk of its own, so that the import starts at once and keeps no list of them.
private final class ProgressMeter: Sendable {
    private let state = Locked(ImportProgress())
    private let isStopped = Locked(false)

    var current: ImportProgress {
        var progress = state.current
        progress.totalFiles = max(progress.totalFiles, progress.completedFiles)
        progress.totalBytes = max(progress.totalBytes, progress.completedBytes)
        return progress
    }

    /// Files may have come or gone since they were counted.
    var finished: ImportProgress {
        var progress = state.current
        (progress.totalFiles, progress.totalBytes, progress.isCounting) = (
            progress.completedFiles, progress.completedBytes, false
        )
        return progress
    }

    func count(_ walk: FolderWalk) {
        Thread.detachNewThread { [self] in
            var walk = walk
            while !isStopped.current, let shot = walk.next() {
                state.withLock {
                    $0.totalFiles += shot.count
                    $0.totalBytes += shot.reduce(0) { $0 + $1.byteCount }
                }
            }
            state.withLock { $0.isCounting = false }
        }
    }

    func complete(files: Int, bytes: Int) {
        state.withLock {
            ($0.completedFiles, $0.completedBytes) = ($0.completedFiles + files, $0.completedBytes + bytes)
        }
    }

    func stop() { isStopped.withLock { $0 = true } }
}
