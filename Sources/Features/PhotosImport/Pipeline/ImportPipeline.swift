import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging

/// What the importers of folders and of other libraries share: threads, batches, commits and the report.
///
/// A dry run takes the same steps, and undoes each batch. It belongs to the calling thread.
final class ImportPipeline {
    let reader: FileReader
    let meter = ProgressMeter()
    var summary = ImportTotals()
    private let album: CollectionID?
    private let progress: ((ProgressCounts) -> Void)?
    private let receiver: (FileReport) -> Void
    /// What a dry run would have added so far.
    private var dryRunHashes: Set<ContentHash> = []
    private let affirmed = AffirmedValues()
    private var nextProgressTime = DispatchTime.now()

    /// A batch closes at this many shots or seconds. Syncing many files together costs far less than one by one.
    private static let batchSize = 128
    private static let batchSeconds = 1.0
    static let progressSeconds = 0.1

    init(
        reader: FileReader, album: CollectionID?, progress: ((ProgressCounts) -> Void)?,
        report: @escaping (FileReport) -> Void
    ) {
        self.reader = reader
        self.album = album
        self.progress = progress
        receiver = report
    }

    var library: Library { reader.library }
    var options: ImportOptions { reader.options }
    var isCancelled: Bool { reader.intake.ticket.isCancelled }
    var showsProgress: Bool { progress != nil }
    var hasAlbum: Bool { album != nil }

    /// Reads on all cores, and hands the results to `write` in order, until they end or the import is cancelled.
    ///
    /// When the disk has no more room, it writes what has been read and then throws.
    func forEachBatch<Source: IteratorProtocol & Sendable, Group: Sendable>(
        of source: Source, read: @escaping @Sendable (Source.Element) -> Group, write: ([Group]) throws -> Void
    ) throws {
        // While half of the threads wait for a decoder, the others copy and hash.
        let threads = 2 * reader.intake.workers.workerCount
        let ticket = reader.intake.ticket
        let room = reader.intake.room
        let work = OrderedWork<Group?>(source, threads: threads, maximumPending: 3 * Self.batchSize) { element in
            let group = ticket.isCancelled || room.isExhausted ? nil : read(element)
            return ticket.isCancelled ? nil : group
        }
        defer { work.stop() }
        while !summary.wasCancelled, let batch = nextBatch(from: work) {
            let groups = batch.prefix { $0 != nil }.compactMap(\.self)
            if !groups.isEmpty { try write(groups) }
            guard groups.count < batch.count else { continue }
            guard isCancelled else { break }
            summary.wasCancelled = true
        }
        guard room.isExhausted, !summary.wasCancelled else { return }
        throw PhotoError(
            .notEnoughSpace,
            "the import stopped after adding \(summary.count(of: .imported)) of its files, because the disk of "
                + "\(library.layout.root) is nearly full. Free some room, and run it again to go on")
    }

    /// Collects results until the batch is full or its time is up. Nil after the last.
    private func nextBatch<Group>(from work: OrderedWork<Group>) -> [Group]? {
        let deadline = DispatchTime.now() + Self.batchSeconds
        var batch: [Group] = []
        while batch.isEmpty || (batch.count < Self.batchSize && .now() < deadline && !isCancelled) {
            guard let more = work.take(upTo: Self.batchSize - batch.count, wait: Self.progressSeconds) else { break }
            batch += more
            reportProgressIfDue()
        }
        return batch.isEmpty ? nil : batch
    }

    /// Runs `body` in one transaction, which a dry run rolls back.
    func transact<Result>(_ files: [StagedFile], _ body: (IntakeBatch) throws -> Result) throws -> Result {
        options.isDryRun ? try reader.intake.dryRun(body) : try reader.intake.commit(files, body)
    }

    /// The rules of this import, for one transaction.
    func rules(for batch: IntakeBatch) -> ImportRules {
        ImportRules(batch: batch, intake: reader.intake, options: options, affirmed: affirmed)
    }

    /// Decides on some shots in one transaction, and adds their assets to the chosen album.
    func commit(_ shots: [Shot], _ decide: (ImportRules) throws -> [[FileOutcome]]) throws -> [[FileOutcome]] {
        let groups = try transact(shots.flatMap(\.stagedFiles)) { batch in
            let groups = try decide(rules(for: batch))
            if let album { try addToAlbum(album, with: groups.joined(), in: batch.transaction) }
            return groups
        }
        guard options.isDryRun else { return groups }
        let rolledBack = Set(groups.joined().filter(\.makesAsset).compactMap(\.asset?.id))
        return groups.map { $0.map { adjustedForDryRun($0, rolledBack: rolledBack) } }
    }

    private func addToAlbum(_ album: CollectionID, with files: some Sequence<FileOutcome>, in transaction: Transaction)
        throws
    {
        guard try transaction.collection(album) != nil else {
            throw PhotoError(.notFound, "the album was deleted during the import")
        }
        try transaction.forgetUndoStep(creating: album)
        let assets = files.filter { $0.outcome != .sidecar }.compactMap(\.asset?.id)
        // Another process may have purged the asset of an unchanged file since it was looked up.
        try transaction.append(assets.filter { try transaction.asset($0) != nil }, toAlbum: album)
    }

    /// Corrects an outcome for what a dry run has rolled back. The catalog has forgotten the bytes of earlier batches,
    /// and the assets in `rolledBack` have no identifier to report.
    private func adjustedForDryRun(_ decided: FileOutcome, rolledBack: Set<AssetID>) -> FileOutcome {
        var file = decided
        if file.outcome == .imported, let hash = file.hash, !dryRunHashes.insert(hash).inserted {
            file = .routine(file.path, .duplicate, "an earlier file has the same bytes")
            file.byteCount = decided.byteCount
        }
        file.asset = decided.asset.flatMap { rolledBack.contains($0.id) ? nil : $0 }
        return file
    }

    /// Counts a file of another library that will be reported.
    func expect(bytes: Int) {
        meter.expect(files: 1, bytes: bytes, by: .otherLibrary)
        reportProgressIfDue()
    }

    /// Counts a file as complete, and reports it.
    func report(_ file: FileOutcome) {
        meter.complete(files: 1, bytes: file.byteCount)
        reportAlreadyCounted(file)
        reportProgressIfDue()
    }

    /// Reports a file that the meter counted while it was read.
    func reportAlreadyCounted(_ file: FileOutcome) {
        summary.counts[file.outcome, default: 0] += 1
        if case .imported = file.outcome {
            summary.importedBytes += file.byteCount
            if file.isDamaged { summary.damagedFiles += 1 }
        }
        for guess in file.guesses { summary.guesses[guess, default: 0] += 1 }
        if file.makesAsset { summary.newAssets += 1 }
        if file.wasPurged { summary.purgedFiles += 1 }
        if file.hasMoved { summary.movedFiles += 1 }
        if file.isMissingOriginal { summary.missingOriginals += 1 }
        receiver(file.entry)
    }

    func reportProgressIfDue() {
        guard let progress, .now() >= nextProgressTime else { return }
        nextProgressTime = .now() + Self.progressSeconds
        progress(meter.current)
    }

    /// Reports the final progress, and returns the totals.
    func finish() -> ImportTotals {
        if !summary.wasCancelled { progress?(meter.finished) }
        return summary
    }
}
