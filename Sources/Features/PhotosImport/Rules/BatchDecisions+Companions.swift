import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

// Renders, recipes and XMP files find their asset by name, among the files imported from their folder that are still
// there. So they can also arrive in a later import than their original.
extension BatchDecisions {
    private typealias Namesake = (name: String, asset: AssetRecord)

    /// Nil when the file is no edit of any asset, and so is an original.
    func takeRender(_ media: IncomingMedia, _ item: WalkItem, _ origin: Origin, previous: BlobRecord?) throws
        -> FileOutcome?
    {
        let known = try transaction.blob(media.file.hash)
        guard item.shot.isRender, try known.flatMap({ try transaction.owner(of: $0, source: source) }) == nil else {
            return nil
        }
        let user = try known.flatMap { try transaction.user(of: $0, source: source, as: { _ in true }) }
        let candidates = try namesakes(of: item.shot.key, beside: origin).map(\.asset)
        let sameType = candidates.filter { $0.mediaType == media.facts.mediaType }
        // A render that is back to an earlier version, which Recently Deleted has kept, goes to the asset in use.
        let isInUse = user != nil && user?.trashedAt == nil
        guard !isInUse,
            let asset = try (sameType + candidates).first(where: { try accepts(media, previous: previous, $0) })
        else {
            guard let known, let user else { return nil }
            return FileOutcome(
                item.path, try batch.restores(media.file, known: known) ? .restored(user) : .duplicate(user))
        }
        try batch.attach(render: media, to: asset.id)
        var outcome = FileOutcome.routine(item.path, .imported, "it is an edit of \(asset.filename)", asset: asset)
        outcome.guess(.partner)
        return outcome
    }

    /// An edit that was made in the library, or came from another file, is never displaced.
    private func accepts(_ render: IncomingMedia, previous: BlobRecord?, _ asset: AssetRecord) throws -> Bool {
        guard asset.trashedAt == nil, let role = try batch.role(ofRender: render, in: asset) else { return false }
        let resources = try transaction.resources(of: asset.id)
        if let present = resources.first(where: { $0.role == role }), present.blob?.id != previous?.id { return false }
        if resources.contains(where: { $0.filename == EditRecipe.filename }) { return false }
        // Camera counters wrap, so the name may be that of another shot.
        guard render.captureDate.source == .exif, let date = asset.captureDate, date.source == .exif else {
            return true
        }
        return abs(date.instant.timeIntervalSince(render.captureDate.instant)) <= 26 * 3600
    }

    func take(_ recipe: IncomingRecipe, _ item: WalkItem, _ origin: Origin) throws -> FileOutcome {
        let candidates = try namesakes(of: item.shot.key, beside: origin).map(\.asset)
        guard let asset = candidates.first(where: { $0.adjustment != nil }) ?? candidates.first else {
            return .orphanedSidecar(item.path)
        }
        let rival = try transaction.resources(of: asset.id).first {
            $0.role == .adjustmentData && $0.isCamerasRecipe == (item.shot.part == .camerasRecipe)
        }
        if let rival, rival.blob?.hash != recipe.file.hash,
            rival.filename.lowercased() != recipe.file.name.lowercased() || recipe.recipe == nil
        {
            return FileOutcome(item.path, .skipped, "\(asset.filename) keeps the recipe that it has")
        }
        try batch.attach(recipe: recipe, to: asset.id)
        var outcome = FileOutcome.sidecar(item.path, of: asset.filename, asset: asset)
        if let rival, rival.blob?.hash != recipe.file.hash {
            outcome.warn("its earlier version is in Recently Deleted")
        }
        if recipe.recipe == nil {
            outcome.warn("it is damaged or not a recipe, and was kept as it is")
            outcome.isDamaged = true
        }
        try transaction.record(sidecar: origin, of: asset.id)
        return outcome
    }

    /// All the XMP files of one asset count together: `a.jpg.xmp` before `a.xmp`, and the main file's first.
    mutating func applyXMP(among files: [ReadFile]) throws {
        var claims: [AssetID: [(rank: Int, index: Int, xmp: XMP)]] = [:]
        for (index, file) in files.enumerated() {
            guard case .xmp(let xmp, let origin) = file.state else { continue }
            guard let (asset, rank, isAmbiguous) = try subject(ofXMP: origin, key: file.item.shot.key) else {
                outcomes[index] = .orphanedSidecar(file.item.path)
                continue
            }
            var outcome = FileOutcome.sidecar(file.item.path, of: asset.filename, asset: asset)
            if isAmbiguous { outcome.guess(.partner, "other files have the same name") }
            if xmp.isDamaged {
                outcome.warn("it is damaged, and only the fields before the damage were applied")
                outcome.isDamaged = true
            }
            outcomes[index] = outcome
            claims[asset.id, default: []].append((rank, index, xmp))
            try transaction.record(sidecar: origin, of: asset.id)
        }
        for (id, claims) in claims {
            guard let asset = try transaction.asset(id) else { continue }
            let ranked = claims.sorted { $0.rank < $1.rank }
            let kept = try batch.apply(Description(ranked.map(\.xmp), of: asset, intake: intake), to: id)
            guard !kept.isEmpty else { continue }
            outcomes[ranked[0].index].warn("what was set in the library stands: " + kept.joined(separator: ", "))
        }
    }

    private func subject(ofXMP origin: Origin, key: String) throws -> (AssetRecord, rank: Int, isAmbiguous: Bool)? {
        let outer = FileName(origin.name.repairedText)
        let wholeName = outer.stem.lowercased()
        let inner = FileName(outer.stem)
        if let (name, asset) = try namesakes(of: inner.pairingKey, beside: origin, roles: { _ in true })
            .first(where: { $0.name.lowercased() == wholeName })
        {
            return (asset, name == asset.filename ? 0 : 1, false)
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

    /// Stills first.
    private func namesakes(of key: String, beside origin: Origin, roles: (ResourceRole) -> Bool = \.isOriginal) throws
        -> [Namesake]
    {
        try transaction.origins(in: origin.folder, stem: key)
            .filter { options.areFilesTemporary || $0.isCurrent(in: batch.library.files) }
            .sorted { SortedName($0.name) < SortedName($1.name) }
            .compactMap { place in
                try transaction.blob(importedFrom: place).flatMap {
                    try transaction.user(of: $0, source: source, as: roles)
                }
                .map { (place.name.repairedText, $0) }
            }
    }
}
