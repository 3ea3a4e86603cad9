import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosExport

// The identifier decides whether an asset is new, so two with the same bytes stay two. One that the library has
// keeps its metadata, and only gains the files that it lacks.
extension CataloguedAsset: ReadGroup {
    private enum Step {
        case add
        case fill(ResourceRecord)
        case keep(BlobRecord)
        case refuse
    }

    var staged: [StagedFile] { parts.compactMap(\.file) }
    var paths: [FilePath] { parts.map(\.path) + extras.map(\.path) }

    func commit(in batch: IntakeBatch) throws -> [FileOutcome] {
        guard !isPurged else { return paths.map(FileOutcome.purged) }
        let transaction = batch.transaction
        let (uuid, known) = try identity(in: transaction)
        let asset = try known ?? insert(as: uuid, in: transaction)
        let old = try transaction.resources(of: asset.id)
        var outcomes = try outcomes(for: asset, having: old) { part, file, step in
            switch (step, part.media, part.recipe) {
            case (.keep(let blob), _, _): return try batch.restores(file, known: blob)
            case (.refuse, _, _): return false
            case (.fill(let gap), let media?, _): try batch.fill(gap, of: asset, with: media)
            case (.add, let media?, _) where known != nil && part.isRender:
                try batch.attach(render: media, to: asset.id)
            case (.add, _, let recipe?) where known != nil: try batch.attach(recipe: recipe, to: asset.id)
            default:
                if case .fill(let gap) = step { try transaction.remove(gap) }
                let resource = try part.record(of: file, in: batch)
                try transaction.add(resource, to: asset.id)
                guard known != nil else { break }
                try transaction.updateAsset(asset.id) { updated in
                    updated.contentVersion += 1
                    if resource.role == .alternatePhoto { updated.traits.insert(.raw) }
                    if resource.role == .fullSizePairedVideo { updated.subtypes.insert(.live) }
                }
            }
            return true
        }
        for case .read(let file, _, let origin) in parts.map(\.state) {
            try transaction.record(origin, stem: FileName(file.name).pairingKey, of: file.hash)
        }
        for part in parts where known == nil && part.isLost && part.resource.role.isOriginal {
            try transaction.add(part.resource, to: asset.id)
        }
        if case .absent = parts[0].state {
            let borrowed = try batch.borrowOriginals(for: asset.id)
            for (index, part) in parts.enumerated() where borrowed.contains(part.resource.role) {
                guard case .absent = part.state else { continue }
                outcomes[index].reason = "it is not there, and its asset shares a copy that was imported before"
                outcomes[index].isMissingOriginal = false
            }
        }
        guard known == nil else { return outcomes }
        outcomes[0].makesAsset = true
        if uuid != record.uuid { outcomes[0].warn("its identifier was taken, so it has a new one") }
        if dating != nil { outcomes[0].markGuesses(in: record.captureDate) }
        return outcomes
    }

    /// Other bytes under a known identifier, as from a copy of a library that has gone its own way, make another asset.
    private func identity(in reader: CatalogReader) throws -> (uuid: String, known: AssetRecord?) {
        let found = try reader.asset(describedAs: record.uuid)
        guard let known = found.known, let file = parts[0].file else { return found }
        let held = try reader.resources(of: known.id)
        let isDerived =
            parts[0].expectedHash == file.hash.description
            && held.contains { $0.blob?.hash.description == parts[0].sourceHash }
        let hasGoneBad = parts[0].damage != nil && held.contains { $0.role.isMain && $0.blob?.damage == nil }
        guard !isDerived, !hasGoneBad else { return found }
        guard
            !held.contains(where: {
                $0.blob?.hash == file.hash || ($0.blob == nil && $0.role == parts[0].resource.role)
            })
        else { return found }
        return try reader.asset(describedAs: .uuid(derivedFrom: "\(record.uuid) \(file.hash)"))
    }

    private func insert(as uuid: String, in transaction: Transaction) throws -> AssetRecord {
        var new = record
        new.uuid = uuid
        // Its 30 days start now, whenever it was deleted in the other library.
        if new.trashedAt != nil { new.trashedAt = transaction.date }
        new.addedAt = min(new.addedAt, transaction.date)
        // An earlier batch may have had to choose another.
        if new.representsBurst, let burst = new.burstIdentifier {
            for other in try transaction.assets(inBurst: burst) where other.representsBurst {
                try transaction.updateAsset(other.id) { $0.representsBurst = false }
            }
        }
        return try transaction.insert(new)
    }

    /// `take` returns whether the library gained the file.
    private func outcomes(
        for asset: AssetRecord, having old: [ResourceRecord],
        take: (Part, StagedFile, Step) throws -> Bool
    ) throws -> [FileOutcome] {
        let outcomes = try parts.map { part in
            let isRecipe = part.resource.role == .adjustmentData
            var outcome = isRecipe ? FileOutcome(part.path, .sidecar, asset: asset) : .duplicate(part.path, of: asset)
            switch part.state {
            case .unread, .unchanged: return outcome
            case .purged: return .purged(part.path)
            case .reverted: return .reverted(part.path)
            case .absent(let reason):
                let isHealed = old.contains { $0.role == part.resource.role && $0.blob != nil }
                if isHealed { return .routine(part.path, .skipped, "it is not there, and this library has it") }
                outcome = FileOutcome(part.path, .skipped, reason, asset: asset)
                outcome.isMissingOriginal = part.isMain
            case .failed(let reason): outcome = FileOutcome(part.path, .failed, reason, asset: asset)
            case .read(let file, let media, _):
                let step = step(for: part, file: file, of: asset, having: old)
                outcome.byteCount = file.byteCount
                outcome.isRoutine = false
                if try take(part, file, step) {
                    outcome.outcome = isRecipe ? .sidecar : .imported
                    outcome.reason = nil
                    outcome.noteDamage(media?.damage)
                } else if case .refuse = step, let damage = part.damage {
                    outcome.outcome = .failed
                    outcome.reason = "it is damaged: \(damage). The library keeps the file that it has"
                } else if case .refuse = step {
                    outcome.outcome = .skipped
                    outcome.reason = "\(asset.filename) has another file in its place"
                } else {
                    return outcome
                }
            }
            for note in part.notes { outcome.warn(note) }
            return outcome
        }
        return outcomes
            + extras.map { extra in
                var outcome = extra
                outcome.asset = (asset.id, asset.uuid)
                return outcome
            }
    }

    private func step(for part: Part, file: StagedFile, of asset: AssetRecord, having old: [ResourceRecord]) -> Step {
        let role = part.resource.role
        let others = old.filter { $0.role == role && $0.isCamerasRecipe == part.resource.isCamerasRecipe }
        if let gap = others.first(where: { $0.blob == nil }) { return .fill(gap) }
        if let same = old.first(where: { $0.blob?.hash == file.hash })?.blob { return .keep(same) }
        if old.isEmpty { return .add }
        let hasOtherEdit = old.contains { held in
            [.fullSizePhoto, .fullSizeVideo].contains(held.role)
                && !parts.contains { $0.isRender && ($0.file.map { $0.hash == held.blob?.hash } ?? true) }
        }
        let fits = !part.isRender || part.media?.facts.mediaType == asset.mediaType
        return others.isEmpty && fits && (role.isOriginal ? !part.isMain : !hasOtherEdit) ? .add : .refuse
    }
}

extension CataloguedAsset.Part {
    fileprivate func record(of file: StagedFile, in batch: IntakeBatch) throws -> ResourceRecord {
        if let media { return try batch.resource(for: media, role: resource.role) }
        var described = resource
        described.blob = try batch.blob(for: file)
        return described
    }
}
