import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// Decides, inside one transaction, what each read file is to the library.
struct BatchDecisions {
    let batch: IntakeBatch
    let intake: Intake
    let options: PhotoImporter.Options
    /// By the file's index in the batch.
    var verdicts: [Int: Verdict] = [:]
    private(set) var members: [FolderAlbums.Member] = []
    /// The places that no longer have a file of an asset.
    private(set) var departures: [(asset: AssetID, place: Origin)] = []

    var transaction: Transaction { batch.transaction }
    var source: AssetSource { options.isSynced ? .synced : .userLibrary }

    init(batch: IntakeBatch, intake: Intake, options: PhotoImporter.Options) {
        (self.batch, self.intake, self.options) = (batch, intake, options)
    }

    mutating func decide(_ files: [ReadFile]) throws {
        for (index, file) in files.enumerated() {
            switch file.state {
            case .media(let media, let origin):
                let verdict = try take(media, file.item, origin)
                verdicts[index] = verdict
                if let asset = verdict.asset { members.append((asset.id, file.item.folder, isFresh: true)) }
            case .recipe(let recipe, let origin): verdicts[index] = try take(recipe, file.item, origin)
            case .unchanged:
                guard let known = file.item.known, known.kind == .media else { continue }
                members.append((known.asset.id, file.item.folder, isFresh: false))
            case .xmp, .skipped, .failed: break
            }
        }
        try applyXMP(among: files)
        try markGuesses()
    }

    private mutating func take(_ read: ReadFile.Media, _ item: WalkItem, _ origin: Origin) throws -> Verdict {
        let (media, known) = (read.main, try transaction.blob(read.main.file.hash))
        let previous = try transaction.blob(importedFrom: origin)
        let isAsBefore = previous != nil && previous?.id == known?.id
        let follows = options.isInPlace || options.isSynced
        let vacated =
            try known.flatMap {
                follows ? try batch.forgetVacatedPlaces(of: $0, nowAt: origin, synced: options.isSynced) : nil
            }
            ?? []
        let formerOwner = try previous.flatMap { isAsBefore ? nil : try transaction.owner(of: $0, source: source) }

        var verdict: Verdict
        if let render = try takeRender(media, item, origin, previous: previous) {
            verdict = render
        } else if item.isFollowed(options), let previous, !isAsBefore,
            try known.flatMap({ try transaction.owner(of: $0, source: source) }) == nil,
            case let places = try transaction.origins(of: previous),
            let asset = try batch.replace(previous, with: media, at: origin, source: source)
        {
            verdict = Verdict(.imported, asset)
            verdict.warnings = ["it has changed, and its asset now shows it as it is"]
            departures += places.map { (asset.id, $0) }
        } else {
            verdict = Verdict(try batch.admit(media, from: origin, source: source))
            if let formerOwner, item.isFollowed(options) { departures.append((formerOwner.id, origin)) }
        }
        try transaction.record(origin, stem: FileName(media.file.name).pairingKey, of: media.file.hash)
        guard var asset = verdict.asset else { return verdict }

        // A file that was swapped with another finds its old place forgotten already.
        let wasPlaceless = known != nil && known?.location == nil && media.file.isReference
        if !verdict.isNewAsset, !vacated.isEmpty || (wasPlaceless && item.isFollowed(options)) {
            try batch.rename(media.file, in: asset.id)
            departures += vacated.map { (asset.id, $0) }
            verdict = Verdict(.duplicate, asset, "it has moved" + (vacated.first.map { " from \($0.path)" } ?? ""))
            verdict.hasMoved = true
        }
        // Finding a deleted photo where it always was, or has merely moved to, is no wish to have it back.
        let isWanted =
            options.isSynced || item.isNamed || (!isAsBefore && !verdict.hasMoved && !item.isFollowed(options))
        if asset.trashedAt != nil, isWanted {
            asset = try transaction.updateAsset(asset.id) { $0.trashedAt = nil }
            verdict = Verdict(.imported, asset)
            verdict.warnings = ["it brings \(asset.filename) back from Recently Deleted"]
        }
        if let clip = read.clip, !item.shot.isRender || verdict.isNewAsset,
            try !transaction.resources(of: asset.id).contains(where: { $0.role == .pairedVideo })
        {
            verdict.asset = try batch.attach(clip: clip, to: asset.id)
            verdict.remark = verdict.remark ?? "it is a motion photo, and makes a Live Photo"
        }
        return verdict
    }

    /// A partner, a recipe or a sidecar later in the batch may have settled what was a guess.
    private mutating func markGuesses() throws {
        for (index, verdict) in verdicts where verdict.isNewAsset || verdict.guesses.contains(.partner) {
            guard let id = verdict.asset?.id, let asset = try transaction.asset(id) else { continue }
            if verdict.isNewAsset, let date = asset.captureDate {
                if [.filename, .fileTime].contains(date.source) { verdicts[index]?.guesses.insert(.date) }
                if date.offsetSource == .library { verdicts[index]?.guesses.insert(.timeZone) }
            }
            let isEdit = verdict.outcome == .imported && verdict.warnings.isEmpty
            if isEdit, let format = asset.adjustment?.formatIdentifier, format != EditRecipe.unknown.formatIdentifier {
                verdicts[index]?.guesses.remove(.partner)
            }
        }
    }
}
