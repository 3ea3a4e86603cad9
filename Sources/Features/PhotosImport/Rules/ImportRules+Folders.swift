import PhotosCatalog
import PhotosCore
import PhotosEngine

/// What the library knew of a file in a folder, before this import took it.
struct PathHistory {
    /// The library's record of the bytes that the file has now.
    let known: BlobRecord?
    /// The bytes that were last imported from its path.
    let previous: BlobRecord?

    var hasSameBytes: Bool { previous != nil && previous?.id == known?.id }
}

// A plain folder says nothing of its files, and is imported again and again. So a file may be one that has moved,
// changed or become damaged since the last time.
extension ImportRules {
    /// Imports one file of a plain folder, and returns its entry for the report. XMP files are applied later, by
    /// `finishFolderBatch(_:outcomes:)`.
    func take(_ file: ShotFile, foundAs item: WalkItem) throws -> FileOutcome {
        switch file.content {
        case .media(let media, let origin):
            let hash = media.main.file.hash
            let history = PathHistory(
                known: try transaction.blob(hash), previous: try transaction.blob(importedFrom: origin))
            var outcome = try take(media, foundAs: item, at: origin, history: history)
            if outcome.outcome == .imported, history.previous?.hash != hash {
                outcome.replacedHash = history.previous?.hash
            }
            outcome.byteCount = media.main.file.byteCount
            outcome.hash = hash
            if let asset = outcome.asset, outcome.outcome != .failed {
                folderMembers.append((asset.id, albumFolder(of: item), wasRead: true))
            }
            return outcome
        case .recipe(let recipe, let origin):
            return try take(recipe, foundAs: item, at: origin)
        case .unchanged:
            if let known = item.known, known.kind == .media {
                folderMembers.append((known.asset.id, albumFolder(of: item), wasRead: false))
            }
            return file.outcomeWithoutCommit()
        default:
            return file.outcomeWithoutCommit()
        }
    }

    /// The folder whose album a file belongs in. Picasa's originals belong in that of their edits.
    private func albumFolder(of item: WalkItem) -> SourceFolder {
        isPicasaOriginalsFolder(item.folder.resolved) ? item.folder.parent ?? item.folder : item.folder
    }

    /// Takes the steps that need every file of the batch to be in the library. `outcomes` has one for each file.
    func finishFolderBatch(_ files: [ShotFile], outcomes: inout [FileOutcome]) throws {
        try applyXMP(among: files, outcomes: &outcomes)
        try updateGuesses(in: &outcomes)
        try mentionEarlierVersions(in: &outcomes)
    }

    /// Imports a picture, video or sound from a plain folder, allowing for one that has moved, changed or become
    /// damaged.
    private func take(_ read: ShotFile.Media, foundAs item: WalkItem, at origin: Origin, history: PathHistory) throws
        -> FileOutcome
    {
        let media = read.main
        if let refusal = try refuseIfDamaged(media, foundAs: item, at: origin, history: history) { return refusal }
        if history.known == nil { try batch.removeTurns(ofShot: item.shot.key, in: origin.folder) }
        var vacated: [Origin] = []
        if let known = history.known, options.isInPlace || options.isSynced {
            vacated = try batch.forgetVacatedPlaces(of: known, nowAt: origin, synced: options.isSynced)
        }
        var outcome = try decideAndCarryOut(media, foundAs: item, at: origin, history: history)
        try batch.recordOrigin(origin, of: media.file)
        guard let id = outcome.asset?.id, let asset = try transaction.asset(id) else { return outcome }

        // When two files were swapped, taking the first has already made the library forget where the second was.
        let hadNoPlace = history.known != nil && history.known?.location == nil && media.file.isReference
        if !outcome.makesAsset, !vacated.isEmpty || (hadNoPlace && item.isFollowed(options)) {
            outcome = try followMove(of: media.file, to: item.path, from: vacated, in: asset)
        }
        try recoverOrRecordReimport(asset, foundAs: item, history: history, outcome: &outcome)
        if let clip = read.clip, !item.shot.isRender || outcome.makesAsset,
            try !transaction.resources(of: asset.id).contains(where: { $0.role == .pairedVideo })
        {
            try batch.carryOut(.attachMovie(clip, to: asset))
            outcome.reason = outcome.reason ?? "it is a motion photo, and makes a Live Photo"
        }
        try mergePicasaVersions(of: &outcome, importedFrom: origin)
        try mergeHalves(of: &outcome, importedFrom: origin, keepsFiles: !options.areFilesTemporary)
        if !media.facts.annotations.people.isEmpty, let id = outcome.asset?.id { try updatePeopleAlbums(of: id) }
        return outcome
    }

    private func decideAndCarryOut(
        _ media: IncomingMedia, foundAs item: WalkItem, at origin: Origin, history: PathHistory
    )
        throws -> FileOutcome
    {
        let formerOwner = try history.previous.flatMap {
            history.hasSameBytes ? nil : try transaction.owner(of: $0, source: folderSource)
        }
        switch try batch.carryOut(decide(media, foundAs: item, at: origin, history: history)) {
        case .admitted(let admission):
            if let formerOwner, item.isFollowed(options) { departures.append((formerOwner.id, origin)) }
            return FileOutcome(item.path, admission)
        case .duplicate(let asset):
            return .duplicate(item.path, of: asset)
        case .restored(let asset):
            return FileOutcome(item.path, Admission.restored(asset))
        case .joined(let asset):
            var outcome = FileOutcome.routine(item.path, .imported, "it is an edit of \(asset.filename)", asset: asset)
            outcome.guess(.partner)
            return outcome
        case .replaced(let asset, let formerPlaces):
            departures += formerPlaces.map { (asset.id, $0) }
            return FileOutcome(
                item.path, .imported, "it has changed, and its asset now shows it as it is", asset: asset)
        case .refused(let asset):
            return .refused(item.path, in: asset)
        }
    }

    /// Keeps a file that has become damaged from replacing the sound bytes that it had. Nil if it would not.
    private func refuseIfDamaged(
        _ media: IncomingMedia, foundAs item: WalkItem, at origin: Origin, history: PathHistory
    )
        throws -> FileOutcome?
    {
        guard let previous = history.previous, !history.hasSameBytes,
            let damage = media.damage ?? history.known?.damage?.reason,
            let asset = try assetEndangered(byDamageTo: item, previous: previous)
        else { return nil }
        let thisPlace = BlobLocation(.referenced, origin.path)
        // The sound bytes are no longer at this path, so readers must go to the remote for them.
        if try transaction.remoteCopy(of: previous.hash) != nil { try transaction.forget(thisPlace, of: previous) }
        let isKept = try transaction.blob(previous.hash)?.location != thisPlace
        let advice = isKept ? "The library keeps the sound copy" : "The library has no copy: restore it from a backup"
        return FileOutcome(item.path, .failed, "it has become damaged: \(damage). \(advice)", asset: asset)
    }

    /// Gives an asset the new name of a file that has moved, notes the places that the file left, and returns the
    /// report's entry.
    private func followMove(of file: StagedFile, to path: FilePath, from vacated: [Origin], in asset: AssetRecord)
        throws
        -> FileOutcome
    {
        try batch.rename(file, in: asset.id)
        departures += vacated.map { (asset.id, $0) }
        let remark = "it has moved" + (vacated.first.map { " from \($0.path)" } ?? "")
        var outcome = FileOutcome.routine(path, .duplicate, remark, asset: asset)
        outcome.hasMoved = true
        return outcome
    }

    /// Brings an asset back from Recently Deleted if the import shows that the person wants it. A rescan that finds a
    /// deleted photo where it always was, or has merely moved to, does not show that. For an asset that is not deleted,
    /// it records that its file was imported again.
    private func recoverOrRecordReimport(
        _ asset: AssetRecord, foundAs item: WalkItem, history: PathHistory, outcome: inout FileOutcome
    ) throws {
        let isNewHere = !history.hasSameBytes && !outcome.hasMoved && !item.isFollowed(options)
        let isWanted = options.isSynced || item.isNamed || isNewHere
        let isNewlyAcknowledged = outcome.outcome == .imported || (isWanted && (item.isNamed || !history.hasSameBytes))
        if asset.trashedAt != nil, isWanted {
            let recovered = try transaction.updateAsset(asset.id) { $0.trashedAt = nil }
            outcome = FileOutcome(
                item.path, .imported, "it brings \(recovered.filename) back from Recently Deleted", asset: recovered)
        } else if history.known != nil, asset.trashedAt == nil, isNewlyAcknowledged {
            // The person is told that the library has the file, and may now wipe the source.
            try transaction.recordReimport(asset)
        }
    }

    /// Updates what the report says was guessed. A partner, a recipe or a sidecar later in the batch may have settled a
    /// guess.
    private func updateGuesses(in outcomes: inout [FileOutcome]) throws {
        for index in outcomes.indices where outcomes[index].makesAsset || outcomes[index].guesses.contains(.partner) {
            let file = outcomes[index]
            guard let id = file.asset?.id, let asset = try transaction.asset(id) else { continue }
            if file.makesAsset { outcomes[index].markGuesses(in: asset.captureDate) }
            let isEdit = file.outcome == .imported && file.isRoutine
            if isEdit, let format = asset.adjustment?.formatIdentifier, format != EditRecipe.unknown.formatIdentifier {
                outcomes[index].guesses.remove(.partner)
            }
        }
    }

    /// Warns of each replaced version that is now only in Recently Deleted, because the next purge removes it.
    private func mentionEarlierVersions(in outcomes: inout [FileOutcome]) throws {
        for index in outcomes.indices {
            // Bytes that no asset uses count too: they move to Recently Deleted when the transaction ends.
            guard let hash = outcomes[index].replacedHash, let blob = try transaction.blob(hash), blob.location != nil,
                try transaction.uses(of: blob).allSatisfy({ try transaction.asset($0.asset)?.trashedAt != nil })
            else { continue }
            outcomes[index].warn("its earlier version is in Recently Deleted")
        }
    }
}
