import Photos
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// An entry of the report in the making.
struct FileOutcome: Sendable {
    let path: FilePath
    var outcome: ImportEntry.Outcome
    var notes: [String]
    var asset: (id: AssetID, uuid: String)?
    var byteCount = 0
    var damage: String?
    var guesses: Set<ImportEntry.Guess> = []
    var isRoutine = false
    /// Set where equal bytes make a duplicate, which a dry run must work out across its batches.
    var hash: ContentHash?
    var makesAsset = false
    var isMissingOriginal = false

    init(_ path: FilePath, _ outcome: ImportEntry.Outcome, _ notes: String?..., asset: AssetRecord? = nil) {
        (self.path, self.outcome, self.notes) = (path, outcome, notes.compactMap(\.self))
        self.asset = asset.map { ($0.id, $0.uuid) }
    }

    static func routine(_ path: FilePath, _ reason: String) -> FileOutcome {
        var skipped = FileOutcome(path, .skipped, reason)
        skipped.isRoutine = true
        return skipped
    }

    static func duplicate(_ path: FilePath, of asset: AssetRecord) -> FileOutcome {
        let reason = Verdict.sameBytes(as: asset.filename, isTrashed: asset.trashedAt != nil)
        var duplicate = FileOutcome(path, .duplicate, reason, asset: asset)
        duplicate.isRoutine = asset.trashedAt == nil
        return duplicate
    }

    mutating func guess(_ kind: ImportEntry.Guess, _ note: String? = nil) {
        guesses.insert(kind)
        notes += [note].compactMap(\.self)
    }

    /// For the file that made an asset.
    mutating func markGuesses(in date: CaptureDate?) {
        if [.filename, .fileTime].contains(date?.source) { guess(.date) }
        if date?.offsetSource == .library { guess(.timeZone) }
    }

    var entry: ImportEntry {
        let damage = [.imported, .sidecar].contains(outcome) ? damage : nil
        let kept = outcome == .sidecar ? "it is damaged, and the rest was applied" : "it is damaged, and was kept"
        let reasons = [damage.map { "\(kept): \($0)" }].compactMap(\.self) + notes
        var entry = ImportEntry(
            path: path.description, outcome: outcome, assetIdentifier: asset.map { LocalIdentifier.ofAsset($0.uuid) },
            reason: reasons.isEmpty ? nil : reasons.joined(separator: "; "), isDamaged: damage != nil)
        (entry.isRoutine, entry.guesses) = (isRoutine, guesses)
        return entry
    }
}
