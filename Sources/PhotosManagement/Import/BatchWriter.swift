import Foundation
import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging

/// Commits batches of read files in order, and says what became of each. It belongs to one thread.
struct BatchWriter {
    let reader: FileReader
    let album: CollectionID?
    let isDryRun: Bool
    private(set) var summary = ImportSummary()
    /// What a dry run would have added so far.
    private var pretended: Set<ContentHash> = []

    private var library: Library { reader.intake.library }

    init(reader: FileReader, album: CollectionID?, isDryRun: Bool) {
        (self.reader, self.album, self.isDryRun) = (reader, album, isDryRun)
    }

    /// One entry for each file. When the commit fails, the files that needed it are failures, and `error` says why.
    mutating func write(_ files: [ReadFile]) -> (entries: [ImportEntry], error: PhotoError?) {
        var (admissions, failure) = ([Int: Admission](), PhotoError?.none)
        do { admissions = try isDryRun ? pretend(files) : commit(files) } catch { failure = PhotoError(error) }
        let entries = files.enumerated().map { index, file in
            var file = file
            if let failure, file.media != nil { file.state = .failed(failure.description) }
            if case .added(let asset) = admissions[index], !isDryRun { catchUpThumbnail(of: &file, asset: asset) }
            let entry = ImportEntry(file, admissions[index])
            summary.counts[entry.outcome, default: 0] += 1
            if entry.outcome == .imported { summary.importedBytes += file.media?.file.byteCount ?? 0 }
            if entry.isDamaged { summary.damagedFiles += 1 }
            return entry
        }
        return (entries, failure)
    }

    private mutating func commit(_ files: [ReadFile]) throws -> [Int: Admission] {
        let staged = files.compactMap(\.media?.file)
        guard !staged.isEmpty || album != nil else { return [:] }
        let admissions = try reader.intake.commit(staged) { batch in
            var (admissions, members) = ([Int: Admission](), [AssetID]())
            for (index, file) in files.enumerated() {
                switch file.state {
                case .media(let media, let origin, _):
                    let admission = try batch.admit(media, from: origin)
                    admissions[index] = admission
                    members.append(admission.asset.id)
                case .unchanged(let asset): if try batch.transaction.asset(asset.id) != nil { members.append(asset.id) }
                default: break
                }
            }
            if let album { try append(members, to: album, in: batch.transaction) }
            return admissions
        }
        summary.newAssets += admissions.values.count { if case .added = $0 { true } else { false } }
        return admissions
    }

    private func append(_ assets: [AssetID], to album: CollectionID, in transaction: Transaction) throws {
        guard try transaction.collection(album) != nil else {
            throw PhotoError(.notFound, "the album was deleted during the import")
        }
        try transaction.append(assets, toAlbum: album)
    }

    private mutating func pretend(_ files: [ReadFile]) throws -> [Int: Admission] {
        var admissions: [Int: Admission] = [:]
        for (index, file) in files.enumerated() {
            guard let media = file.media else { continue }
            let owner = try library.read { try $0.blob(media.file.hash).flatMap($0.owner) }
            let asset = owner ?? media.assetRecord(addedAt: library.now())
            admissions[index] =
                owner == nil && pretended.insert(media.file.hash).inserted ? .added(asset) : .duplicate(asset)
        }
        return admissions
    }

    /// For a file that looked like half of a pair and was not. The asset stands whatever happens here.
    private func catchUpThumbnail(of file: inout ReadFile, asset: AssetRecord) {
        guard case .media(var media, let origin, lacksThumbnail: true) = file.state,
            let location = try? library.read({ try $0.blob(media.file.hash)?.location }),
            let original = try? library.layout.path(of: location).map(library.files.open)
        else { return }
        reader.makeThumbnail(of: &media, from: original, notes: &file.notes)
        file.state = .media(media, origin, lacksThumbnail: false)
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

extension ImportEntry {
    fileprivate init(_ file: ReadFile, _ admission: Admission?) {
        var admission = admission
        var (outcome, reasons) = (Outcome.failed, [String]())
        switch file.state {
        case .unchanged(let asset): admission = .duplicate(asset)
        case .skipped(let reason): (outcome, reasons) = (.skipped, [reason])
        case .failed(let reason): reasons = [reason]
        case .media, .cancelled: break
        }
        if let admission { (outcome, reasons) = (admission.outcome, [admission.remark].compactMap(\.self)) }
        let damage = outcome == .imported ? file.media?.damage : nil
        if outcome == .imported {
            reasons += [damage.map { "it is damaged, and was kept: \($0)" }].compactMap(\.self) + file.notes
        }
        // A record that was never stored has no identifier worth giving.
        let identifier = admission.flatMap { $0.asset.id == 0 ? nil : LocalIdentifier.ofAsset($0.asset.uuid) }
        self.init(
            path: file.path.description, outcome: outcome, assetIdentifier: identifier,
            reason: reasons.isEmpty ? nil : reasons.joined(separator: "; "), isDamaged: damage != nil)
    }
}

extension Admission {
    fileprivate var outcome: ImportEntry.Outcome { if case .duplicate = self { .duplicate } else { .imported } }

    fileprivate var remark: String? {
        switch self {
        case .added: nil
        case .joined(_, .live, let partner): "it makes a Live Photo with \(partner)"
        case .joined(_, .liveByName, let partner):
            "it makes a Live Photo with \(partner), judged by name and date alone"
        case .joined(_, .raw, let partner): "it makes a RAW pair with \(partner)"
        case .duplicate(let asset):
            "the library has the same bytes in \(asset.filename)\(asset.trashedAt == nil ? "" : ", which is in Recently Deleted")"
        case .restored(let asset): "it restores a file of \(asset.filename) that was not on the library's disk"
        }
    }
}
