import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

// For a source that says which files belong together but gives no identifier, as a Takeout does. The bytes decide
// whether an asset is new, since such a source repeats a file in the folder of each album.
extension ImportRules {
    /// Imports one file whose role its source states, and returns its entry for the report.
    ///
    /// - Parameter earlier: The outcomes of the files before it in its shot.
    func take(_ file: ShotFile, in shot: Shot, after earlier: [FileOutcome]) throws -> FileOutcome {
        var outcome: FileOutcome
        switch file.content {
        case .media(let media, let origin):
            outcome = try take(media, of: file, from: origin, after: earlier)
        case .unchanged(let id?):
            outcome =
                try transaction.asset(id).map { FileOutcome.duplicate(file.path, of: $0) }
                ?? FileOutcome(file.path, .failed, "its asset was purged during the import")
        default:
            outcome = file.outcomeWithoutCommit()
        }
        outcome.byteCount = file.listedSize
        outcome.hash = file.media?.file.hash
        if outcome.outcome == .imported {
            outcome.noteDamage(file.media?.damage)
            for note in file.notes { outcome.warn(note) }
            outcome.guesses.formUnion(file.guesses)
        }
        if outcome.makesAsset { outcome.markGuesses(in: file.media?.captureDate) }
        if shot.isAlbumGuessed, outcome.asset != nil { outcome.guess(.album) }
        return outcome
    }

    /// Imports a picture, video or sound in its stated role, and records where it came from.
    private func take(_ media: ShotFile.Media, of file: ShotFile, from origin: Origin, after earlier: [FileOutcome])
        throws -> FileOutcome
    {
        let outcome: FileOutcome
        switch try batch.carryOut(decide(media.main, as: file.role, from: origin, after: earlier)) {
        case .admitted(let admission):
            if let clip = media.clip { try batch.carryOut(.attachMovie(clip, to: admission.asset)) }
            var admitted = FileOutcome(file.path, admission)
            if case .original = file.role { return admitted }
            if admitted.outcome == .imported {
                admitted.warn("it stands alone, since its original has another or failed")
            }
            return admitted
        case .duplicate(let asset):
            outcome = .duplicate(file.path, of: asset)
        case .restored(let asset), .joined(let asset), .replaced(let asset, _):
            outcome = FileOutcome(file.path, .imported, asset: asset)
        case .refused(let asset):
            return .refused(file.path, in: asset)
        }
        try batch.recordOrigin(origin, of: media.main.file)
        return outcome
    }

    /// Applies a file's sidecar, and leaves alone what a person changed in the library.
    ///
    /// - Returns: The report's entry for the sidecar, if the file has one.
    func applySidecar(of file: ShotFile, takenAs picture: FileOutcome) throws -> FileOutcome? {
        guard let sidecar = file.sidecar else { return nil }
        guard !picture.wasPurged else { return .purged(sidecar.path) }
        guard let metadata = sidecar.metadata else { return sidecar.damage }
        guard let asset = try picture.asset.flatMap({ try transaction.asset($0.id) }) else {
            return FileOutcome(sidecar.path, .skipped, "its picture was not imported")
        }
        try batch.apply(metadataUpdate(from: metadata, of: file.media, for: asset), to: asset.id)
        let wasRecovered = try applyFlags(of: metadata, to: asset, isAssetNew: picture.makesAsset)

        var outcome = FileOutcome.sidecar(sidecar.path, of: sidecar.pictureName, asset: asset)
        if wasRecovered { outcome.warn("it brings \(asset.filename) back from Recently Deleted") }
        if sidecar.isGuessed { outcome.guess(.partner, "no naming rule fits, so that is a guess") }
        if !metadata.brokenFields.isEmpty {
            outcome.noteDamage("\(metadata.brokenFields.joined(separator: ", ")) cannot be read")
        }
        return outcome
    }

    /// The changes that a sidecar makes to an asset. It only fills gaps if the asset came from an Apple library, whose
    /// values are more reliable, or if it describes the secondary file of a pair.
    private func metadataUpdate(from metadata: SidecarMetadata, of media: IncomingMedia?, for asset: AssetRecord)
        -> MetadataUpdate
    {
        let onlyFillsGaps = asset.captureDate?.source == .catalog || media?.facts.format.uti != asset.contentType
        var update = MetadataUpdate()
        if !onlyFillsGaps || asset.caption == nil, !asset.camera.isBoilerplate(metadata.caption) {
            update.annotations.caption = metadata.caption
        }
        if !onlyFillsGaps || asset.location == nil { update.location = metadata.location }
        if metadata.taken != nil, !onlyFillsGaps || asset.captureDate?.source != .sidecar {
            update.date = media?.captureDate
        }
        return update
    }

    /// Makes the asset a favorite, hidden or deleted, as the sidecar says.
    ///
    /// - Returns: Whether the asset came back from Recently Deleted.
    private func applyFlags(of metadata: SidecarMetadata, to asset: AssetRecord, isAssetNew: Bool) throws -> Bool {
        let favors = try metadata.isFavorite && !transaction.wasChanged(.favorite, of: asset)
        let hides =
            try metadata.isArchived && asset.captureDate?.source != .catalog
            && !transaction.wasChanged(.hidden, of: asset)
        // When the source has a copy that is not in its trash, a deletion that an import made is undone. A person's own
        // deletion never is. The stored date of the deletion tells the two apart.
        func milliseconds(_ date: Date) -> String { String((date.timeIntervalSince1970 * 1000).rounded()) }
        let trashes = metadata.isTrashed && isAssetNew
        var recovers = false
        if !metadata.isTrashed, let trashedAt = asset.trashedAt {
            recovers = try milliseconds(trashedAt) == transaction.importedValue(of: .trashed, in: asset.id)
        }
        if trashes || recovers {
            try transaction.setImportedValue(trashes ? milliseconds(transaction.date) : "", of: .trashed, in: asset.id)
        }
        try transaction.updateAsset(asset.id) { record in
            if favors { record.isFavorite = true }
            if hides { record.isHidden = true }
            if trashes { record.trashedAt = transaction.date }
            if recovers { record.trashedAt = nil }
        }
        return recovers
    }
}
