import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

// Renders, recipes and XMP files find their asset by name, among the files imported from their folder that are still
// there. So they can also arrive in a later import than their original.
extension ImportRules {
    /// An imported file whose name is that of a shot, and the asset that has it.
    typealias Namesake = (name: String, asset: AssetRecord)

    /// The files of a shot that were imported from the folder of `origin`, stills first.
    func namesakes(of key: String, beside origin: Origin, roles: (ResourceRole) -> Bool = \.isOriginal) throws
        -> [Namesake]
    {
        try transaction.origins(in: origin.folder, stem: key)
            .filter { options.areFilesTemporary || $0.isCurrent(in: batch.library.files) }
            .sorted { SortedName($0.name) < SortedName($1.name) }
            .compactMap { place -> Namesake? in
                guard let blob = try transaction.blob(importedFrom: place),
                    let asset = try transaction.user(of: blob, source: folderSource, as: roles)
                else { return nil }
                return (place.name.repairedText, asset)
            }
    }

    /// Gives a recipe to the asset of its name, and to an edited one if there are several.
    func take(_ recipe: IncomingRecipe, foundAs item: WalkItem, at origin: Origin) throws -> FileOutcome {
        let candidates = try namesakes(of: item.shot.key, beside: origin).map(\.asset)
        guard let asset = candidates.first(where: { $0.adjustment != nil }) ?? candidates.first else {
            return .orphanedSidecar(item.path)
        }
        return try give(recipe, foundAt: item.path, origin: origin, to: asset)
    }

    /// Gives a recipe to an asset, unless that keeps the one that it has.
    func give(_ recipe: IncomingRecipe, foundAt path: FilePath, origin: Origin, to asset: AssetRecord) throws
        -> FileOutcome
    {
        let held = try transaction.resources(of: asset.id).first {
            $0.role == .adjustmentData && $0.isCamerasRecipe == (ShotName(path.name).part == .camerasRecipe)
        }
        if case .refused = try batch.carryOut(decide(recipe, for: asset, held: held)) {
            return FileOutcome(path, .skipped, "\(asset.filename) keeps the recipe that it has")
        }
        var outcome = FileOutcome.sidecar(path, of: asset.filename, asset: asset)
        if let held, held.blob?.hash != recipe.file.hash {
            outcome.warn("its earlier version is in Recently Deleted")
        }
        if recipe.recipe == nil {
            outcome.warn("it is damaged or not a recipe, and was kept as it is")
            outcome.isDamaged = true
        }
        try transaction.record(sidecar: origin, of: asset.id)
        return outcome
    }

    /// Applies all the XMP files of one asset together. `a.jpg.xmp` outranks `a.xmp`, and the main file's comes first.
    func applyXMP(among files: [ShotFile], outcomes: inout [FileOutcome]) throws {
        var sidecars: [AssetID: [(rank: Int, index: Int, xmp: XMP, origin: Origin)]] = [:]
        for (index, file) in files.enumerated() {
            guard case .xmp(let xmp, let origin) = file.content, let item = file.walkItem else { continue }
            guard let match = try match(xmpAt: origin, key: item.shot.key) else {
                outcomes[index] = .orphanedSidecar(file.path)
                continue
            }
            var outcome = FileOutcome.sidecar(file.path, of: match.asset.filename, asset: match.asset)
            if match.isAmbiguous { outcome.guess(.partner, "other files have the same name") }
            if xmp.isDamaged {
                outcome.warn("it is damaged, and only the fields before the damage were applied")
                outcome.isDamaged = true
            }
            for problem in intake.dates.problems(in: xmp) { outcome.warn(problem) }
            outcomes[index] = outcome
            sidecars[match.asset.id, default: []].append((match.rank, index, xmp, origin))
        }
        for (id, unranked) in sidecars {
            guard let asset = try transaction.asset(id) else { continue }
            let ranked = unranked.sorted { $0.rank < $1.rank }
            let kept = try batch.apply(MetadataUpdate(ranked.map(\.xmp), of: asset, intake: intake), to: id)
            try updatePeopleAlbums(of: id, formerly: asset.people)
            var read = ranked.map(\.origin)
            // Only the first sidecar that speaks of the orientation decides it.
            if let index = ranked.firstIndex(where: \.xmp.statesOrientation),
                var turn = try batch.pendingTurn(
                    from: ranked[index].xmp, at: files[ranked[index].index].path, of: asset)
            {
                turn.sidecar = read.remove(at: index)
                turns.append(turn)
            }
            for origin in read { try transaction.record(sidecar: origin, of: id) }
            guard !kept.isEmpty else { continue }
            outcomes[ranked[0].index].warn("what was set in the library stands: " + kept.joined(separator: ", "))
        }
    }

    /// The asset that an XMP file describes. A lower rank means a closer match of names.
    private func match(xmpAt origin: Origin, key: String) throws -> (asset: AssetRecord, rank: Int, isAmbiguous: Bool)?
    {
        let outer = FileName(origin.name.repairedText)
        let wholeName = outer.stem.lowercased()
        let inner = FileName(outer.stem)
        if let exact = try namesakes(of: inner.pairingKey, beside: origin, roles: { _ in true })
            .first(where: { $0.name.lowercased() == wholeName })
        {
            return (exact.asset, exact.name == exact.asset.filename ? 0 : 1, false)
        }
        guard FileFormat(fileExtension: inner.fileExtension) == nil else { return nil }
        var candidates = try namesakes(of: outer.pairingKey, beside: origin, roles: { _ in true })
        if candidates.isEmpty { candidates = try namesakes(of: key, beside: origin) }
        // Editors write `a.xmp` for a RAW file, and write into a JPEG itself.
        guard let asset = (candidates.first { ShotName($0.name).part == .raw } ?? candidates.first)?.asset else {
            return nil
        }
        return (asset, 2, candidates.contains { $0.asset.id != asset.id })
    }
}
