import PhotosCatalog
import PhotosCore
import PhotosEngine

/// What became of one file, while the import is still adding to it. It ends as a ``FileReport``.
struct FileOutcome: Sendable {
    private(set) var path: FilePath
    var outcome: FileReport.Outcome
    var reason: String?
    var asset: (id: AssetID, uuid: String)?
    var byteCount = 0
    /// Set where equal bytes make a duplicate, which a dry run must work out across its batches.
    var hash: ContentHash?
    /// The bytes that a changed file had when it was last imported.
    var replacedHash: ContentHash?
    var guesses: Set<FileReport.Guess> = []
    var isRoutine = false
    var isDamaged = false
    var makesAsset = false
    var hasMoved = false
    var wasPurged = false
    var isMissingOriginal = false

    init(_ path: FilePath, _ outcome: FileReport.Outcome, _ reason: String? = nil, asset: AssetRecord? = nil) {
        self.path = path
        self.outcome = outcome
        self.reason = reason
        self.asset = asset.map { ($0.id, $0.uuid) }
    }

    /// Adds something that the person should read.
    mutating func warn(_ note: String) {
        reason = reason.map { "\($0); \(note)" } ?? note
        isRoutine = false
    }

    /// Marks the file as damaged and adds a warning with the cause. Does nothing if `cause` is nil.
    mutating func noteDamage(_ cause: String?) {
        guard let cause else { return }
        warn("it is damaged, and \(outcome == .sidecar ? "the rest was applied" : "was kept"): \(cause)")
        isDamaged = true
    }

    /// Records that the import had to infer something, with an optional warning for the report.
    mutating func guess(_ kind: FileReport.Guess, _ note: String? = nil) {
        guesses.insert(kind)
        if let note { warn(note) }
    }

    /// Notes which parts of a new asset's date were inferred.
    mutating func markGuesses(in date: CaptureDate?) {
        if [.filename, .fileTime].contains(date?.source) { guess(.date) }
        if date?.offsetSource == .library { guess(.timeZone) }
    }

    var entry: FileReport {
        FileReport(
            path: path.description, outcome: outcome, assetUUID: asset?.uuid,
            reason: reason, isDamaged: isDamaged, isRoutine: isRoutine, guesses: guesses)
    }
}

// The entries that all sources share.
extension FileOutcome {
    /// An entry that a person need not read, unless its asset is in Recently Deleted, where the copy will not last.
    static func routine(
        _ path: FilePath, _ outcome: FileReport.Outcome, _ remark: String? = nil, asset: AssetRecord? = nil
    ) -> FileOutcome {
        var file = FileOutcome(path, outcome, remark, asset: asset)
        file.isRoutine = asset?.trashedAt == nil || outcome == .sidecar
        return file
    }

    static func duplicate(_ path: FilePath, of asset: AssetRecord) -> FileOutcome {
        .routine(path, .duplicate, sameBytes(as: asset.filename, isTrashed: asset.trashedAt != nil), asset: asset)
    }

    static func sidecar(_ path: FilePath, of name: String, asset: AssetRecord?) -> FileOutcome {
        .routine(path, .sidecar, "it describes " + name, asset: asset)
    }

    static func orphanedSidecar(_ path: FilePath) -> FileOutcome {
        FileOutcome(path, .skipped, "it is a sidecar, but no file of its name was imported from its folder")
    }

    /// The entry for a file that stays out because it was purged. It is routine, because a person who has purged
    /// thousands of photos needs only the count in the summary.
    static func purged(_ path: FilePath) -> FileOutcome {
        let reason = "it was purged from the library: import this file alone, or use --purged, to have it back"
        var file = routine(path, .skipped, reason)
        file.wasPurged = true
        return file
    }

    static func reverted(_ path: FilePath) -> FileOutcome {
        .routine(path, .skipped, "it belongs to an edit that was reverted or replaced in the library")
    }

    /// For a file that was refused, because its asset has another in that role.
    static func refused(_ path: FilePath, in asset: AssetRecord, damage: String? = nil) -> FileOutcome {
        guard let damage else {
            return FileOutcome(path, .skipped, "\(asset.filename) has another file in its place", asset: asset)
        }
        return FileOutcome(
            path, .failed, "it is damaged: \(damage). The library keeps the file that it has", asset: asset)
    }

    static func failure(_ path: FilePath, _ error: any Error) -> FileOutcome {
        FileOutcome(path, .failed, PhotoError(error).description)
    }

    /// For a file that has not changed since it was imported.
    init(_ path: FilePath, known: KnownFile) {
        let name = known.asset.filename
        let isTrashed = known.asset.isTrashed
        if known.kind == .sidecar {
            self = .sidecar(path, of: name, asset: nil)
        } else {
            self.init(path, .duplicate, Self.sameBytes(as: name, isTrashed: isTrashed))
            isRoutine = !isTrashed
        }
        asset = (known.asset.id, known.asset.uuid)
    }

    init(_ path: FilePath, _ admission: Admission) {
        self = .routine(path, .imported, asset: admission.asset)
        switch admission {
        case .added: makesAsset = true
        case .joined(_, .live, let partner): reason = "it makes a Live Photo with \(partner)"
        case .joined(_, .raw, let partner): reason = "it makes a RAW pair with \(partner)"
        case .joined(_, .liveByName, let partner):
            guess(.partner, "it makes a Live Photo with \(partner), judged by name and date alone")
        case .duplicate(let asset): self = .duplicate(path, of: asset)
        case .restored(let asset):
            warn("it restores a file of \(asset.filename) that was not on the library's disk")
            if asset.trashedAt != nil { warn("its asset is in Recently Deleted") }
        }
    }

    private static func sameBytes(as filename: String, isTrashed: Bool) -> String {
        "the library has the same bytes in \(filename)\(isTrashed ? ", which is in Recently Deleted" : "")"
    }
}
