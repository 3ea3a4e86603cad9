import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

// The bytes decide whether an asset is new, since an album's folder repeats the files of a year's.
extension ReadShot: ReadGroup {
    var staged: [StagedFile] { items.flatMap { [$0.media?.file, $0.clip?.file] }.compactMap(\.self) }
    var paths: [FilePath] { items.flatMap { [$0.member.file.path, $0.member.json?.path] }.compactMap(\.self) }

    /// One outcome for each item, and then one for each JSON file.
    func commit(in batch: IntakeBatch) throws -> [FileOutcome] {
        var outcomes: [FileOutcome] = []
        for item in items {
            var outcome = try take(item, after: outcomes, in: batch)
            outcome.byteCount = item.member.file.size
            outcome.hash = item.media?.file.hash
            if outcome.outcome == .imported {
                outcome.noteDamage(item.media?.damage)
                for note in item.notes { outcome.warn(note) }
                outcome.guesses.formUnion(item.guesses)
            }
            if outcome.makesAsset { outcome.markGuesses(in: item.media?.captureDate) }
            if shot.lacksAlbumFile, outcome.asset != nil { outcome.guess(.album) }
            outcomes.append(outcome)
        }
        // Last, since nothing joins an asset in Recently Deleted.
        let described = try zip(items, outcomes).compactMap { try describe($1, by: $0, in: batch) }
        return outcomes + described
    }

    private func take(_ item: Item, after outcomes: [FileOutcome], in batch: IntakeBatch) throws -> FileOutcome {
        let path = item.member.file.path
        let transaction = batch.transaction
        switch item.content {
        case .failed(let reason): return FileOutcome(path, .failed, reason)
        case .purged: return .purged(path)
        case .reverted: return .reverted(path)
        case .unchanged(let id):
            return try transaction.asset(id).map { .duplicate(path, of: $0) }
                ?? FileOutcome(path, .failed, "its asset was purged during the import")
        case .media(let media, let clip):
            if let joined = try join(media, as: item, after: outcomes, in: batch)
                ?? knownEdit(media, at: path, in: batch)
            {
                try transaction.record(
                    item.member.file.origin, stem: FileName(media.file.name).pairingKey, of: media.file.hash)
                return joined
            }
            let admission = try batch.admit(media, from: item.member.file.origin)
            if let clip { try batch.attach(clip: clip, to: admission.asset.id) }
            var outcome = FileOutcome(path, admission)
            if outcome.outcome == .imported, item.role != .original {
                outcome.warn("it stands alone, since its original has another or failed")
            }
            return outcome
        }
    }

    private func knownEdit(_ media: IncomingMedia, at path: FilePath, in batch: IntakeBatch) throws -> FileOutcome? {
        let catalog = batch.transaction
        guard let blob = try catalog.blob(media.file.hash), try catalog.owner(of: blob) == nil,
            let asset = try catalog.user(of: blob, source: .userLibrary, as: { !$0.isOriginal })
        else { return nil }
        return try batch.restores(media.file, known: blob)
            ? FileOutcome(path, .imported, asset: asset) : .duplicate(path, of: asset)
    }

    /// Nil when the file is an original, or must be treated as one so that nothing is displaced.
    private func join(_ media: IncomingMedia, as item: Item, after outcomes: [FileOutcome], in batch: IntakeBatch)
        throws
        -> FileOutcome?
    {
        let path = item.member.file.path
        let transaction = batch.transaction
        let (owner, isEdit): (Int, Bool)
        switch item.role {
        case .original: return nil
        case .movie(let still):
            owner = still
            isEdit = false
        case .edit(let original):
            owner = original
            isEdit = true
        }
        guard let asset = try outcomes[owner].asset.flatMap({ try transaction.asset($0.id) }),
            let role = try isEdit ? batch.role(ofRender: media, in: asset) : .pairedVideo
        else { return nil }
        let resources = try transaction.resources(of: asset.id)
        if let same = resources.first(where: { $0.blob?.hash == media.file.hash })?.blob {
            return try batch.restores(media.file, known: same)
                ? FileOutcome(path, .imported, asset: asset) : .duplicate(path, of: asset)
        }
        guard !resources.contains(where: { $0.role == role }),
            try isEdit || transaction.blob(media.file.hash).flatMap({ try transaction.owner(of: $0) }) == nil
        else { return nil }
        if isEdit { try batch.attach(render: media, to: asset.id) } else { try batch.attach(clip: media, to: asset.id) }
        return FileOutcome(path, .imported, asset: asset)
    }

    /// Applies an item's JSON, and leaves alone what a person changed in the library.
    private func describe(_ picture: FileOutcome, by item: Item, in batch: IntakeBatch) throws -> FileOutcome? {
        guard let json = item.member.json else { return nil }
        guard !picture.wasPurged else { return .purged(json.path) }
        guard let sidecar = json.sidecar else { return json.damage }
        let transaction = batch.transaction
        guard let asset = try picture.asset.flatMap({ try transaction.asset($0.id) }) else {
            return FileOutcome(json.path, .skipped, "its picture was not imported")
        }
        // An Apple library is the better source, and the still speaks for a pair.
        let isSecondary =
            asset.captureDate?.source == .catalog
            || (item.media.map { $0.facts.format.uti != asset.contentType } ?? true)
        var description = Description()
        if !isSecondary || asset.caption == nil, !asset.camera.isBoilerplate(sidecar.caption) {
            description.annotations.caption = sidecar.caption
        }
        if !isSecondary || asset.location == nil { description.location = sidecar.location }
        if sidecar.taken != nil, !isSecondary || asset.captureDate?.source != .sidecar {
            description.date = item.media?.captureDate
        }
        try batch.apply(description, to: asset.id)

        let favors = try sidecar.isFavorite && !transaction.wasChanged("favorite", of: asset)
        let hides =
            try sidecar.isArchived && asset.captureDate?.source != .catalog
            && !transaction.wasChanged("hidden", of: asset)
        // A copy that was kept, in this Takeout or a later one, undoes Google's deletion but never a person's own.
        func mark(_ date: Date) -> String { String((date.timeIntervalSince1970 * 1000).rounded()) }
        let trashes = sidecar.isTrashed && picture.makesAsset
        let restores =
            try !sidecar.isTrashed
            && asset.trashedAt.map { try mark($0) == transaction.importedValue(of: "trashed", in: asset.id) } == true
        if trashes || restores {
            try transaction.setImportedValue(trashes ? mark(transaction.date) : "", of: "trashed", in: asset.id)
        }
        try transaction.updateAsset(asset.id) { record in
            if favors { record.isFavorite = true }
            if hides { record.isHidden = true }
            if trashes { record.trashedAt = transaction.date }
            if restores { record.trashedAt = nil }
        }
        var outcome = FileOutcome.sidecar(json.path, of: item.member.name, asset: asset)
        if restores { outcome.warn("it brings \(asset.filename) back from Recently Deleted") }
        if item.member.isGuessed { outcome.guess(.partner, "no naming rule fits, so that is a guess") }
        if !sidecar.brokenFields.isEmpty {
            outcome.noteDamage("\(sidecar.brokenFields.joined(separator: ", ")) cannot be read")
        }
        return outcome
    }
}
