import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging

/// Commits batches of read files in order, and says what became of each. It belongs to one thread.
///
/// A dry run takes the same steps, and undoes each batch.
struct BatchWriter {
    let reader: FileReader
    let album: CollectionID?
    let options: PhotoImporter.Options
    private(set) var summary: ImportSummary
    /// What a dry run would have added so far, and the paths that it would have forgotten.
    private var pretended: (hashes: Set<ContentHash>, vacated: Set<FilePath>) = ([], [])

    private var library: Library { reader.intake.library }
    private var fillsAlbums: Bool { album != nil || options.makesAlbumsFromFolders || options.isSynced }

    init(reader: FileReader, album: CollectionID?, options: PhotoImporter.Options, summary: ImportSummary) {
        (self.reader, self.album, self.options, self.summary) = (reader, album, options, summary)
    }

    /// One entry for each file. When the commit fails, the files that needed it are failures, and `error` says why.
    mutating func write(_ files: [ReadFile]) -> (entries: [ImportEntry], error: PhotoError?) {
        var (verdicts, failure) = ([Int: Verdict](), PhotoError?.none)
        do { verdicts = try commit(files) } catch { failure = PhotoError(error) }
        let unborn = Set(options.isDryRun ? verdicts.values.filter(\.isNewAsset).compactMap(\.asset?.id) : [])
        let entries = files.indices.map { index in
            guard var verdict = verdicts[index] else { return ImportEntry(files[index], failure: failure?.description) }
            var file = files[index]
            if options.isDryRun { discountRepeat(of: file, in: &verdict) } else { catchUpThumbnail(of: &file, verdict) }
            let entry = ImportEntry(file, verdict, namesAsset: verdict.asset.map { !unborn.contains($0.id) } ?? false)
            if verdict.isNewAsset { summary.newAssets += 1 }
            if verdict.hasMoved { summary.movedFiles += 1 }
            if entry.outcome == .imported { summary.importedBytes += file.media?.file.byteCount ?? 0 }
            if entry.outcome == .imported, entry.isDamaged { summary.damagedFiles += 1 }
            for guess in entry.guesses { summary.guesses[guess, default: 0] += 1 }
            return entry
        }
        for entry in entries { summary.counts[entry.outcome, default: 0] += 1 }
        return (entries, failure)
    }

    private mutating func commit(_ files: [ReadFile]) throws -> [Int: Verdict] {
        guard files.contains(where: \.needsCommit) || (fillsAlbums && !options.isDryRun) else { return [:] }
        let result = try transact(files.flatMap(\.staged)) { batch in
            var decisions = BatchDecisions(batch: batch, intake: reader.intake, options: options)
            try decisions.decide(files)
            let mirror = FolderAlbums(batch: batch, options: options)
            try mirror.file(decisions.members, alsoIn: album)
            for (asset, place) in decisions.departures { try mirror.withdraw(asset, from: place.folder) }
            return (decisions.verdicts, decisions.departures.map(\.place.path))
        }
        if options.isDryRun { pretended.vacated.formUnion(result.1) }
        return result.0
    }

    private func transact<Result>(_ files: [StagedFile], _ body: (IntakeBatch) throws -> Result) throws -> Result {
        options.isDryRun ? try reader.intake.rehearse(body) : try reader.intake.commit(files, body)
    }

    /// Deals with followed files that the walk did not see. One in place keeps its asset, which shows as missing
    /// unless the library knows another copy. A synced one takes its asset to Recently Deleted.
    mutating func settle(_ absentees: [Survey.Absentee]) throws {
        let gone = absentees.filter { !pretended.vacated.contains($0.folder / $0.name) && isGone($0.folder / $0.name) }
        guard !gone.isEmpty else { return }
        summary.vanishedFiles += try transact([]) { batch in
            let (transaction, mirror) = (
                batch.transaction, FolderAlbums(batch: batch, options: options)
            )
            return try gone.count { folder, name in
                guard let origin = try transaction.origin(in: folder, named: name),
                    let blob = try transaction.blob(importedFrom: origin)
                else { return false }
                let hasOther = try transaction.origins(of: blob).contains { $0.isCurrent(in: library.files) }
                guard hasOther || options.isSynced else { return true }
                try transaction.forget(origin, of: blob)
                for use in try transaction.uses(of: blob) { try mirror.withdraw(use.asset, from: folder) }
                return true
            }
        }
    }

    /// A file in a folder that cannot be read is not gone.
    private func isGone(_ path: FilePath) -> Bool {
        do { return try library.files.status(of: path).kind != .file } catch {
            return [ENOENT, ENOTDIR].contains(error.code)
        }
    }

    /// A dry run's earlier batches were undone, so the catalog cannot tell that it has seen these bytes.
    private mutating func discountRepeat(of file: ReadFile, in verdict: inout Verdict) {
        guard verdict.outcome == .imported, let media = file.media, !pretended.hashes.insert(media.file.hash).inserted
        else { return }
        verdict = Verdict(.duplicate, verdict.asset, "an earlier file has the same bytes")
    }

    /// For a file that looked like half of a pair and was not. The asset stands whatever happens here.
    private func catchUpThumbnail(of file: inout ReadFile, _ verdict: Verdict) {
        guard case .media(var read, let origin) = file.state, read.lacksThumbnail, verdict.outcome == .imported,
            let asset = verdict.asset, let resources = try? library.read({ try $0.resources(of: asset.id) }),
            let shown = AssetFiles(resources, traits: asset.traits).picture(.current)?.blob,
            shown.hash == read.main.file.hash,
            let original = try? shown.location.flatMap(library.layout.path).map(library.files.open)
        else { return }
        reader.makeThumbnail(of: &read.main, from: original, notes: &file.notes)
        file.state = .media(read, origin)
        let media = read.main
        guard media.damage != nil || media.facts.size != asset.size else { return }
        _ = try? library.write { transaction in
            let damage = media.damage.map { BlobRecord.Damage(reason: $0, decoderVersion: WorkerPool.decoderVersion) }
            try transaction.setDamage(damage, of: media.file.hash)
            try transaction.updateAsset(asset.id) {
                if $0.contentType == asset.contentType { $0.size = media.facts.size }
            }
        }
    }
}
