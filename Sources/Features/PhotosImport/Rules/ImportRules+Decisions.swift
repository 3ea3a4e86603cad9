import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

// New, duplicate, join, replace or restore: every such decision of an import. Nothing here writes.

// MARK: A file with only a name and a place

extension ImportRules {
    /// Decides whether a file in a plain folder is an edit of an asset, replaces a file that has changed, or is an
    /// original.
    ///
    /// - Parameter history: What the library knew of the file's bytes and of its path.
    func decide(_ media: IncomingMedia, foundAs item: WalkItem, at origin: Origin, history: PathHistory) throws
        -> Decision
    {
        // An edit of Picasa's has the caption that a person wrote, so its first version is taken as an asset and
        // merged.
        let editedInPicasa = try picasaOriginal(of: origin).flatMap { $0.adjustment == nil ? nil : $0 }
        if item.shot.isRender || editedInPicasa != nil {
            let originals = try editedInPicasa.map { [$0] } ?? namesakes(of: item.shot.key, beside: origin).map(\.asset)
            if let decision = try decide(render: media, of: originals, previous: history.previous) { return decision }
        }
        if item.isFollowed(options), let previous = history.previous, !history.hasSameBytes,
            try history.known.flatMap({ try transaction.owner(of: $0, source: folderSource) }) == nil,
            let replacement = try batch.replacement(of: previous, with: media, at: origin, source: folderSource)
        {
            return .replace(replacement)
        }
        return .admit(media, from: origin, source: folderSource)
    }

    /// The asset whose sound file this one would replace, now that it has become damaged. Nil if it would replace none.
    func assetEndangered(byDamageTo item: WalkItem, previous: BlobRecord) throws -> AssetRecord? {
        guard previous.damage == nil else { return nil }
        let isFollowed = options.isInPlace || item.isFollowed(options)
        return try transaction.user(of: previous, source: folderSource) { isFollowed || !$0.isOriginal }
    }

    /// Decides whether an asset takes a recipe. One that it has already is replaced only by a readable, newer version
    /// of the same file.
    ///
    /// - Parameter held: The recipe of the same kind that the asset has.
    func decide(_ recipe: IncomingRecipe, for asset: AssetRecord, held: ResourceRecord?) -> Decision {
        guard let held, held.blob?.hash != recipe.file.hash else { return .attachRecipe(recipe, to: asset) }
        let isNewVersion = held.filename.lowercased() == recipe.file.name.lowercased() && recipe.recipe != nil
        return isNewVersion ? .attachRecipe(recipe, to: asset) : .refuse(asset)
    }

    /// Decides what to do with a file that is named as an edit. Returns nil when it is no edit of any asset, and so is
    /// an original.
    private func decide(render: IncomingMedia, of candidates: [AssetRecord], previous: BlobRecord?) throws -> Decision?
    {
        let known = try transaction.blob(render.file.hash)
        guard try known.flatMap({ try transaction.owner(of: $0, source: folderSource) }) == nil else { return nil }
        let holder = try known.flatMap { try transaction.user(of: $0, source: folderSource, as: { _ in true }) }
        // Only Recently Deleted may have the bytes, as an earlier version. Then the edit has gone back to that version,
        // and the asset that is in use gets it.
        if holder == nil || holder?.trashedAt != nil {
            let sameType = candidates.filter { $0.mediaType == render.facts.mediaType }
            if let asset = try (sameType + candidates).first(where: {
                try canAttach(render, to: $0, replacing: previous)
            }) {
                return .attachRender(render, to: asset)
            }
        }
        guard let known, let holder else { return nil }
        return .keep(render.file, known: known, in: holder)
    }

    /// Whether a render may become an asset's edit. An edit that was made in the library, or came from another file, is
    /// never displaced.
    private func canAttach(_ render: IncomingMedia, to asset: AssetRecord, replacing previous: BlobRecord?) throws
        -> Bool
    {
        guard asset.trashedAt == nil, let role = try batch.role(ofRender: render, in: asset) else { return false }
        let resources = try transaction.resources(of: asset.id)
        if let present = resources.first(where: { $0.role == role }), present.blob?.id != previous?.id { return false }
        if resources.contains(where: { $0.filename == EditRecipe.filename }) { return false }
        return render.assetRecord(addedAt: transaction.date).mayBeVersion(of: asset)
    }
}

// MARK: A file whose source states its role

extension ImportRules {
    /// Decides what to do with a file whose role its source states. A movie or an edit joins its original. If that
    /// would displace another file, it becomes an asset of its own.
    ///
    /// - Parameter earlier: The outcomes of the files before it in its shot.
    func decide(
        _ media: IncomingMedia, as role: ShotFile.Role, from origin: Origin, source: AssetSource,
        after earlier: [FileOutcome]
    ) throws -> Decision {
        if let decision = try decideToJoin(media, as: role, after: earlier) { return decision }
        if let known = try transaction.blob(media.file.hash), try transaction.owner(of: known) == nil,
            let edited = try transaction.user(of: known, source: .userLibrary, as: { !$0.isOriginal })
        {
            return .keep(media.file, known: known, in: edited)
        }
        return .admit(media, from: origin, source: source)
    }

    /// Decides how a movie or an edit joins the asset of its original. Returns nil if it cannot, or has another role.
    private func decideToJoin(_ media: IncomingMedia, as role: ShotFile.Role, after earlier: [FileOutcome]) throws
        -> Decision?
    {
        let original: Int
        let isEdit: Bool
        switch role {
        case .movie(let index):
            original = index
            isEdit = false
        case .edit(let index):
            original = index
            isEdit = true
        case .original, .byName, .resource:
            return nil
        }
        guard let asset = try earlier[original].asset.flatMap({ try transaction.asset(uuid: $0.uuid) }),
            let wanted = try isEdit ? batch.role(ofRender: media, in: asset) : .pairedVideo
        else { return nil }
        let resources = try transaction.resources(of: asset.id)
        if let known = resources.first(where: { $0.blob?.hash == media.file.hash })?.blob {
            return .keep(media.file, known: known, in: asset)
        }
        if let held = resources.first(where: { $0.role == wanted }) {
            let isNewVersion = try isEdit && mayReplace(importedRender: held, with: media, in: asset)
            return isNewVersion ? .attachRender(media, to: asset) : nil
        }
        guard let owner = try transaction.blob(media.file.hash).flatMap({ try transaction.owner(of: $0) }) else {
            return isEdit ? .attachRender(media, to: asset) : .attachMovie(media, to: asset)
        }
        // The file came in an earlier import than its original, and became an asset of its own.
        let isAlone =
            try owner.trashedAt == nil && asset.trashedAt == nil && owner.captureDate?.source != .catalog
            && transaction.importedValue(of: .separate, in: owner.id) == nil
        if isAlone, try batch.merger.canMerge(owner, asset, render: isEdit ? media.file.hash : nil) {
            return .merge(owner, into: asset, render: isEdit ? media.file.hash : nil)
        }
        return isEdit ? .attachRender(media, to: asset) : nil
    }
}

// MARK: An asset whose source states its identifier

extension ImportRules {
    /// The identifier that a stated asset has in this library, and its record if it is there already.
    ///
    /// Other bytes under a known identifier make another asset. They come from a copy of a library that has diverged.
    func identify(_ stated: StatedAsset, mainFile: ShotFile) throws -> (uuid: String, known: AssetRecord?) {
        let found = try transaction.asset(describedAs: stated.record.uuid)
        guard let known = found.known, let file = mainFile.content.staged?.file, let main = mainFile.statedResource
        else { return found }
        let held = try transaction.resources(of: known.id)
        let wasMadeFromHeldFile =
            main.expectedHash == file.hash.description && held.contains { $0.blob?.hash.description == main.sourceHash }
        let hasBecomeDamaged =
            mainFile.content.damage != nil && held.contains { $0.role.isMain && $0.blob?.damage == nil }
        let isHeldOrAwaited = held.contains {
            $0.blob?.hash == file.hash || ($0.blob == nil && $0.role == main.record.role)
        }
        if wasMadeFromHeldFile || hasBecomeDamaged || isHeldOrAwaited { return found }
        return try transaction.asset(describedAs: .uuid(derivedFrom: "\(stated.record.uuid) \(file.hash)"))
    }

    /// Decides what to do with one file of an asset that a catalog describes. An asset that the library has keeps its
    /// files, and gains only those that it lacks.
    func decide(
        _ file: StagedFile, _ content: ShotFile.Content, as stated: ResourceRecord, of target: TargetAsset,
        in shot: Shot
    )
        throws -> Decision
    {
        let asset = target.record
        func addResource(replacing placeholder: ResourceRecord?) -> Decision {
            let new = Decision.NewResource(
                stated: stated, file: file, media: content.media, placeholder: placeholder, isAssetNew: target.isNew)
            return .addResource(new, to: asset)
        }
        let sameRole = target.resources.filter {
            $0.role == stated.role && $0.isCamerasRecipe == stated.isCamerasRecipe
        }
        if let placeholder = sameRole.first(where: { $0.blob == nil }) {
            guard let media = content.media else { return addResource(replacing: placeholder) }
            return .fill(placeholder, of: asset, with: media)
        }
        if let known = target.resources.first(where: { $0.blob?.hash == file.hash })?.blob {
            return .keep(file, known: known, in: asset)
        }
        if !target.resources.isEmpty, try stated.role.isOriginal || !isNewVersionOfEdit(shot, of: target) {
            let fitsType = !stated.role.isMainRender || content.media?.facts.mediaType == asset.mediaType
            let mayBeAdded = stated.role.isOriginal ? !stated.role.isMain : !hasOtherEdit(target, than: shot)
            guard sameRole.isEmpty, fitsType, mayBeAdded else { return .refuse(asset) }
        }
        if !target.isNew {
            if let media = content.media, stated.role.isMainRender { return .attachRender(media, to: asset) }
            if let media = content.media, stated.role == .fullSizePairedVideo, !sameRole.isEmpty {
                return .attachRender(media, to: asset)
            }
            if case .recipe(let recipe, _) = content { return .attachRecipe(recipe, to: asset) }
            guard sameRole.isEmpty else { return .refuse(asset) }
        }
        return addResource(replacing: nil)
    }

    /// Whether the shot's edit takes the place of the asset's, because the source has edited the picture again.
    private func isNewVersionOfEdit(_ shot: Shot, of target: TargetAsset) throws -> Bool {
        guard shot.statedAsset?.update != nil, let held = target.resources.first(where: \.role.isMainRender),
            let render = shot.files.first(where: { $0.statedResource?.record.role == held.role })?.media,
            render.facts.mediaType == target.record.mediaType
        else { return false }
        return try render.file.hash != held.blob?.hash
            && mayReplace(importedRender: held, with: render, in: target.record)
    }

    /// Whether a render may take the place of one that an import brought, as its newer version. It must be sound, and
    /// new to the library: one that Recently Deleted has is an older version.
    private func mayReplace(importedRender held: ResourceRecord, with render: IncomingMedia, in asset: AssetRecord)
        throws
        -> Bool
    {
        guard render.damage == nil, held.filename == render.file.name, let blob = held.blob,
            try !transaction.origins(of: blob).isEmpty
        else { return false }
        let uses = try transaction.blob(render.file.hash).map(transaction.uses(of:)) ?? []
        return uses.allSatisfy { $0.asset == asset.id }
    }

    /// Whether the asset shows an edit that is not the shot's. A render that was not read is taken to be the same.
    private func hasOtherEdit(_ target: TargetAsset, than shot: Shot) -> Bool {
        let renders = shot.files.filter { $0.statedResource?.record.role.isMainRender == true }
        return target.resources.contains { held in
            held.role.isMainRender
                && !renders.contains { render in
                    guard let file = render.content.staged?.file else { return true }
                    return file.hash == held.blob?.hash
                }
        }
    }
}
