import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging

/// The files of one asset or shot, after all the work that needs no transaction. They are committed together.
protocol ReadGroup: Sendable {
    var staged: [StagedFile] { get }
    var paths: [FilePath] { get }
    func commit(in batch: IntakeBatch) throws -> [FileOutcome]
}

/// What the importers of Apple libraries, Takeouts and exports share: threads, batches and the report.
/// It belongs to the calling thread.
final class SourceImport {
    let reader: SourceReader
    private let album: CollectionID?
    private let progress: ((ImportProgress) -> Void)?
    private let deliver: (ImportEntry) -> Void
    private var summary: ImportSummary
    private var done: ImportProgress
    private var seen: Set<ContentHash> = []
    private var nextTick = DispatchTime.now()

    private static let batchSize = 128
    private static let batchSeconds = 1.0
    private static let tickSeconds = 0.1

    init(
        _ run: ImportRun, reader: FileReader, summary: ImportSummary, done: ImportProgress,
        progress: ((ImportProgress) -> Void)?, report: @escaping (ImportEntry) -> Void
    ) throws {
        self.reader = try SourceReader(reader, isDryRun: run.isDryRun)
        (album, self.summary, self.done, self.progress, deliver) = (run.album, summary, done, progress, report)
    }

    var library: Library { reader.library }
    var isCancelled: Bool { reader.intake.ticket.isCancelled }
    var showsProgress: Bool { progress != nil }

    var totals: (ImportSummary, ImportProgress) {
        var (summary, done) = (summary, done)
        summary.wasCancelled = isCancelled
        (done.totalFiles, done.totalBytes, done.isCounting) = (done.completedFiles, done.completedBytes, false)
        return (summary, done)
    }

    /// Counts a file that will be reported.
    func expect(bytes: Int) {
        (done.totalFiles, done.totalBytes, done.isCounting) = (done.totalFiles + 1, done.totalBytes + bytes, true)
        tick()
    }

    func report(_ file: FileOutcome) {
        let entry = file.entry
        summary.counts[file.outcome, default: 0] += 1
        if file.outcome == .imported { summary.importedBytes += file.byteCount }
        for guess in file.guesses { summary.guesses[guess, default: 0] += 1 }
        if file.outcome == .imported, entry.isDamaged { summary.damagedFiles += 1 }
        if file.makesAsset { summary.newAssets += 1 }
        if file.isMissingOriginal { summary.missingOriginals += 1 }
        done.completedFiles += 1
        done.completedBytes += file.byteCount
        deliver(entry)
        tick()
    }

    /// Reads groups on all cores, and commits them in order. `committed` sees each one's outcomes.
    func take<Source: IteratorProtocol & Sendable, Group: ReadGroup>(
        _ source: Source, read: @escaping @Sendable (Source.Element) -> Group,
        committed: (Group, [FileOutcome]) -> Void = { _, _ in }
    ) throws {
        let ticket = reader.intake.ticket
        let work = OrderedWork<Group?>(source, threads: 2 * reader.intake.workers.workerCount, lead: 3 * Self.batchSize)
        { element in
            let group = ticket.isCancelled ? nil : read(element)
            return ticket.isCancelled ? nil : group
        }
        defer { work.stop() }
        done.isCounting = false
        while let batch = nextBatch(from: work) {
            let groups = batch.prefix { $0 != nil }.compactMap(\.self)
            for (group, outcomes) in zip(groups, try write(groups)) {
                for outcome in outcomes { report(outcome) }
                committed(group, outcomes)
            }
            if groups.count < batch.count { break }
        }
    }

    private func nextBatch<Group>(from work: OrderedWork<Group>) -> [Group]? {
        let deadline = DispatchTime.now() + Self.batchSeconds
        var batch: [Group] = []
        while batch.isEmpty || (batch.count < Self.batchSize && .now() < deadline && !isCancelled) {
            guard let more = work.take(upTo: Self.batchSize - batch.count, wait: Self.tickSeconds) else { break }
            batch += more
            tick()
        }
        return batch.isEmpty ? nil : batch
    }

    private func write(_ groups: [some ReadGroup]) throws -> [[FileOutcome]] {
        guard !reader.isDryRun else { return try rehearse(groups) }
        do {
            return try reader.intake.commit(groups.flatMap(\.staged)) { batch in
                let outcomes = try groups.map { try $0.commit(in: batch) }
                guard let album else { return outcomes }
                guard try batch.transaction.collection(album) != nil else {
                    throw PhotoError(.notFound, "the album was deleted during the import")
                }
                try batch.transaction.append(outcomes.joined().compactMap(\.asset?.id), toAlbum: album)
                return outcomes
            }
        } catch {
            for path in groups.flatMap(\.paths) { report(FileOutcome(path, .failed, PhotoError(error).description)) }
            throw error
        }
    }

    private func rehearse(_ groups: [some ReadGroup]) throws -> [[FileOutcome]] {
        let outcomes = try reader.intake.rehearse { batch in try groups.map { try $0.commit(in: batch) } }
        let unborn = Set(outcomes.joined().filter(\.makesAsset).map(\.asset?.id))
        return outcomes.map { files in
            files.map { file in
                var file = file
                if unborn.contains(file.asset?.id) { file.asset = nil }
                guard file.outcome == .imported, let hash = file.hash, !seen.insert(hash).inserted else { return file }
                return FileOutcome(file.path, .duplicate, "an earlier file has the same bytes")
            }
        }
    }

    private func tick() {
        guard let progress, .now() >= nextTick else { return }
        nextTick = .now() + Self.tickSeconds
        var shown = done
        shown.totalFiles = max(done.totalFiles, done.completedFiles)
        shown.totalBytes = max(done.totalBytes, done.completedBytes)
        progress(shown)
    }
}
