import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// Decides, inside one transaction, what each read file is to the library.
struct BatchDecisions {
    let batch: IntakeBatch
    let intake: Intake
    let options: ImportOptions
    /// One for each file.
    var outcomes: [FileOutcome]
    private(set) var members: [FolderAlbums.Member] = []
    /// The places that no longer have a file of an asset.
    private(set) var departures: [(asset: AssetID, place: Origin)] = []
    /// The bytes that a changed file had before, by the file's index.
    private var replacedHashes: [Int: ContentHash] = [:]

    var transaction: Transaction { batch.transaction }
    var source: AssetSource { options.isSynced ? .synced : .userLibrary }

    init(on files: [ReadFile], in batch: IntakeBatch, intake: Intake, options: ImportOptions) throws {
        self.batch = batch
        self.intake = intake
        self.options = options
        outcomes = files.map { $0.outcomeWithoutCommit() }
        for (index, file) in files.enumerated() {
            switch file.state {
            case .media(let media, let origin):
                let previous = try transaction.blob(importedFrom: origin)?.hash
                var outcome = try take(media, file.item, origin)
                if outcome.outcome == .imported, previous != media.main.file.hash { replacedHashes[index] = previous }
                outcome.byteCount = media.main.file.byteCount
                outcome.hash = media.main.file.hash
                outcomes[index] = outcome
                if let asset = outcome.asset, outcome.outcome != .failed {
                    members.append((asset.id, file.item.folder, isFresh: true))
                }
            case .recipe(let recipe, let origin): outcomes[index] = try take(recipe, file.item, origin)
            case .unchanged:
                guard let known = file.item.known, known.kind == .media else { continue }
                members.append((known.asset.id, file.item.folder, isFresh: false))
            case .xmp, .purged, .skipped, .failed: break
            }
        }
        try applyXMP(among: files)
        try markGuesses()
        try mentionEarlierVersions()
    }

    private mutating func take(_ read: ReadFile.Media, _ item: WalkItem, _ origin: Origin) throws -> FileOutcome {
        let media = read.main
        let known = try transaction.blob(read.main.file.hash)
        let previous = try transaction.blob(importedFrom: origin)
        let isAsBefore = previous != nil && previous?.id == known?.id
        let follows = options.isInPlace || options.isSynced
        if let previous, !isAsBefore, let damage = media.damage ?? known?.damage?.reason,
            let refusal = try refuse(item, origin, replacing: previous, damage: damage)
        {
            return refusal
        }
        let vacated =
            try known.flatMap {
                follows ? try batch.forgetVacatedPlaces(of: $0, nowAt: origin, synced: options.isSynced) : nil
            }
            ?? []
        let formerOwner = try previous.flatMap { isAsBefore ? nil : try transaction.owner(of: $0, source: source) }

        var outcome: FileOutcome
        if let render = try takeRender(media, item, origin, previous: previous) {
            outcome = render
        } else if item.isFollowed(options), let previous, !isAsBefore,
            try known.flatMap({ try transaction.owner(of: $0, source: source) }) == nil,
            case let places = try transaction.origins(of: previous),
            let asset = try batch.replace(previous, with: media, at: origin, source: source)
        {
            outcome = FileOutcome(
                item.path, .imported, "it has changed, and its asset now shows it as it is", asset: asset)
            departures += places.map { (asset.id, $0) }
        } else {
            outcome = FileOutcome(item.path, try batch.admit(media, from: origin, source: source))
            if let formerOwner, item.isFollowed(options) { departures.append((formerOwner.id, origin)) }
        }
        try transaction.record(origin, stem: FileName(media.file.name).pairingKey, of: media.file.hash)
        guard let id = outcome.asset?.id, var asset = try transaction.asset(id) else { return outcome }

        // A file that was swapped with another finds its old place forgotten already.
        let wasPlaceless = known != nil && known?.location == nil && media.file.isReference
        if !outcome.makesAsset, !vacated.isEmpty || (wasPlaceless && item.isFollowed(options)) {
            try batch.rename(media.file, in: asset.id)
            departures += vacated.map { (asset.id, $0) }
            let remark = "it has moved" + (vacated.first.map { " from \($0.path)" } ?? "")
            outcome = .routine(item.path, .duplicate, remark, asset: asset)
            outcome.hasMoved = true
        }
        // Finding a deleted photo where it always was, or has merely moved to, is no wish to have it back.
        let isWanted =
            options.isSynced || item.isNamed || (!isAsBefore && !outcome.hasMoved && !item.isFollowed(options))
        let isNewlyAcknowledged = outcome.outcome == .imported || (isWanted && (item.isNamed || !isAsBefore))
        if asset.trashedAt != nil, isWanted {
            asset = try transaction.updateAsset(asset.id) { $0.trashedAt = nil }
            outcome = FileOutcome(
                item.path, .imported, "it brings \(asset.filename) back from Recently Deleted", asset: asset)
        } else if known != nil, asset.trashedAt == nil, isNewlyAcknowledged {
            // The person is told that the library has the file, and may now wipe the source.
            try transaction.reaffirm(asset)
        }
        if let clip = read.clip, !item.shot.isRender || outcome.makesAsset,
            try !transaction.resources(of: asset.id).contains(where: { $0.role == .pairedVideo })
        {
            try batch.attach(clip: clip, to: asset.id)
            outcome.reason = outcome.reason ?? "it is a motion photo, and makes a Live Photo"
        }
        return outcome
    }

    /// Keeps a source that has gone bad from taking the place of the sound bytes that it had. Nil if it would not.
    private func refuse(_ item: WalkItem, _ origin: Origin, replacing previous: BlobRecord, damage: String) throws
        -> FileOutcome?
    {
        let isFollowed = options.isInPlace || item.isFollowed(options)
        guard previous.damage == nil,
            let asset = try transaction.user(of: previous, source: source, as: { isFollowed || !$0.isOriginal })
        else { return nil }
        // The sound bytes are no longer at this path, so readers must go to the remote for them.
        if try transaction.remoteCopy(of: previous.hash) != nil {
            try transaction.forget(BlobLocation(.referenced, origin.path), of: previous)
        }
        let isKept = try transaction.blob(previous.hash)?.location != BlobLocation(.referenced, origin.path)
        let advice = isKept ? "The library keeps the sound copy" : "The library has no copy: restore it from a backup"
        return FileOutcome(item.path, .failed, "it has become damaged: \(damage). \(advice)", asset: asset)
    }

    /// The next purge takes these, so the person must know of them.
    private mutating func mentionEarlierVersions() throws {
        for (index, hash) in replacedHashes {
            // Bytes that no asset has now get their place there when the transaction ends.
            guard let blob = try transaction.blob(hash), blob.location != nil,
                try transaction.uses(of: blob).allSatisfy({ try transaction.asset($0.asset)?.trashedAt != nil })
            else { continue }
            outcomes[index].warn("its earlier version is in Recently Deleted")
        }
    }

    /// A partner, a recipe or a sidecar later in the batch may have settled what was a guess.
    private mutating func markGuesses() throws {
        for (index, file) in outcomes.enumerated() where file.makesAsset || file.guesses.contains(.partner) {
            guard let id = file.asset?.id, let asset = try transaction.asset(id) else { continue }
            if file.makesAsset { outcomes[index].markGuesses(in: asset.captureDate) }
            let isEdit = file.outcome == .imported && file.isRoutine
            if isEdit, let format = asset.adjustment?.formatIdentifier, format != EditRecipe.unknown.formatIdentifier {
                outcomes[index].guesses.remove(.partner)
            }
        }
    }
}
