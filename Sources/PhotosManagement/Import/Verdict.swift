import Photos
import PhotosCatalog
import PhotosEngine

/// What a commit made of one file.
struct Verdict {
    var outcome: ImportEntry.Outcome
    var asset: AssetRecord?
    /// What went as expected.
    var remark: String?
    /// What the person should read.
    var warnings: [String] = []
    var guesses: Set<ImportEntry.Guess> = []
    var isNewAsset = false
    var hasMoved = false
    var isDamaged = false

    init(_ outcome: ImportEntry.Outcome, _ asset: AssetRecord? = nil, _ remark: String? = nil) {
        (self.outcome, self.asset, self.remark) = (outcome, asset, remark)
    }

    init(skipping warning: String) {
        self.init(.skipped)
        warnings = [warning]
    }

    init(_ admission: Admission) {
        switch admission {
        case .added(let asset):
            self.init(.imported, asset)
            isNewAsset = true
        case .joined(let asset, .live, let partner):
            self.init(.imported, asset, "it makes a Live Photo with \(partner)")
        case .joined(let asset, .raw, let partner): self.init(.imported, asset, "it makes a RAW pair with \(partner)")
        case .joined(let asset, .liveByName, let partner):
            self.init(.imported, asset)
            warnings = ["it makes a Live Photo with \(partner), judged by name and date alone"]
            guesses = [.partner]
        case .duplicate(let asset):
            self.init(.duplicate, asset, Self.sameBytes(as: asset.filename, isTrashed: asset.trashedAt != nil))
        case .restored(let asset):
            self.init(.imported, asset)
            warnings = ["it restores a file of \(asset.filename) that was not on the library's disk"]
        }
    }

    static func sameBytes(as filename: String, isTrashed: Bool) -> String {
        "the library has the same bytes in " + filename + (isTrashed ? ", which is in Recently Deleted" : "")
    }

    static func sidecar(of filename: String) -> String { "it describes " + filename }
}

extension ImportEntry {
    /// For a file that no commit dealt with.
    init(_ file: ReadFile, failure: String?) {
        var (outcome, identifier, reason, isRoutine) = (Outcome.failed, String?.none, failure, false)
        switch (file.state, file.item.known) {
        case (.unchanged, let known?):
            let asset = known.asset
            (identifier, isRoutine) = (LocalIdentifier.ofAsset(asset.uuid), !asset.isTrashed || known.kind == .sidecar)
            (outcome, reason) =
                known.kind == .sidecar
                ? (.sidecar, Verdict.sidecar(of: asset.filename))
                : (.duplicate, Verdict.sameBytes(as: asset.filename, isTrashed: asset.isTrashed))
        case (.skipped(let why), _): (outcome, reason) = (.skipped, why)
        case (.failed(let why), _): reason = why
        default: break
        }
        self.init(
            path: file.item.path.description, outcome: outcome, assetIdentifier: identifier, reason: reason,
            isDamaged: false, isRoutine: isRoutine)
    }

    init(_ file: ReadFile, _ verdict: Verdict, namesAsset: Bool) {
        var (warnings, guesses) = (verdict.warnings, verdict.guesses)
        let damage = verdict.outcome == .imported ? file.media?.damage : nil
        if verdict.outcome == .imported {
            warnings += [damage.map { "it is damaged, and was kept: \($0)" }].compactMap(\.self) + file.notes
            if file.item.origin?.name.isValidUTF8 == false { guesses.insert(.name) }
        }
        let reasons = [verdict.remark].compactMap(\.self) + warnings
        self.init(
            path: file.item.path.description, outcome: verdict.outcome,
            assetIdentifier: namesAsset ? verdict.asset.map { LocalIdentifier.ofAsset($0.uuid) } : nil,
            reason: reasons.isEmpty ? nil : reasons.joined(separator: "; "),
            isDamaged: damage != nil || verdict.isDamaged,
            isRoutine: warnings.isEmpty && (verdict.asset?.trashedAt == nil || verdict.outcome == .sidecar),
            guesses: guesses)
    }
}
