import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// One file of a ``Shot``.
struct ShotFile: Sendable {
    /// The part that the source says the file plays.
    enum Role: Sendable {
        /// The source is a plain folder, which tells only the file's name and place.
        case byName(WalkItem)
        case original
        /// The movie of a Live Photo, whose still is the shot's file at this index.
        case movie(of: Int)
        /// An edited version of the shot's file at this index.
        case edit(of: Int)
        /// A resource of the shot's ``StatedAsset``.
        indirect case resource(StatedResource)
    }

    /// A picture, video or sound.
    struct Media: Sendable {
        var main: IncomingMedia
        /// The movie inside a motion photo.
        var clip: IncomingMedia?
        /// It looked like the second file of a pair, so no thumbnail was made of it.
        var lacksThumbnail = false
    }

    /// What reading the file found. It is indirect, so that the thousands of unchanged files in a batch stay small.
    indirect enum Content: Sendable {
        case media(Media, Origin)
        case recipe(IncomingRecipe, Origin)
        case xmp(XMP, Origin)
        /// It cannot be read as media, and is kept because a catalog lists it.
        case unrecognized(StagedFile, Origin)
        /// It has not changed since it was imported, so it was not read. The asset is nil where the file's `role`
        /// already identifies it.
        case unchanged(AssetID?)
        /// A catalog lists it, and it is not there.
        case absent(String)
        /// It belongs to an edit that a person has since reverted or replaced in the library.
        case reverted
        /// A person purged it from the library, and it stays out.
        case purged
        case skipped(String)
        case failed(String)
    }

    let path: FilePath
    var role: Role
    var content: Content
    /// Its size when the source listed it, for a source whose progress is counted as files are reported.
    var listedSize = 0
    /// A sidecar that the source has matched to this file.
    var sidecar: MatchedSidecar?
    /// Remarks for the report.
    var notes: [String] = []
    var guesses: Set<FileReport.Guess> = []

    var media: IncomingMedia? { content.media }
    var walkItem: WalkItem? { if case .byName(let item) = role { item } else { nil } }
    var statedResource: StatedResource? { if case .resource(let stated) = role { stated } else { nil } }

    /// The copy of the file, and that of the movie inside it.
    var stagedFiles: [StagedFile] {
        guard let file = content.staged?.file else { return [] }
        if case .media(let media, _) = content, let clip = media.clip { return [file, clip.file] }
        return [file]
    }

    var needsCommit: Bool {
        switch content {
        case .media, .recipe, .xmp, .unrecognized: true
        case .unchanged, .absent, .reverted, .purged, .skipped, .failed: false
        }
    }

    /// The report's entry for a file that no rule has decided on.
    ///
    /// - Parameter failure: Why a file that needs a commit has had none.
    func outcomeWithoutCommit(failure: (any Error)? = nil) -> FileOutcome {
        switch content {
        case .purged: return .purged(path)
        case .reverted: return .reverted(path)
        case .skipped(let reason), .absent(let reason): return FileOutcome(path, .skipped, reason)
        case .failed(let reason): return FileOutcome(path, .failed, reason)
        case .unchanged: if let known = walkItem?.known { return FileOutcome(path, known: known) }
        case .media, .recipe, .xmp, .unrecognized: break
        }
        return FileOutcome(path, .failed, failure.map { PhotoError($0).description })
    }
}

extension ShotFile.Content {
    var media: IncomingMedia? { if case .media(let media, _) = self { media.main } else { nil } }

    /// The copy of the file and where it came from. Nil if the library is not to keep its bytes.
    var staged: (file: StagedFile, origin: Origin)? {
        switch self {
        case .media(let media, let origin): (media.main.file, origin)
        case .recipe(let recipe, let origin): (recipe.file, origin)
        case .unrecognized(let file, let origin): (file, origin)
        case .xmp, .unchanged, .absent, .reverted, .purged, .skipped, .failed: nil
        }
    }

    /// Why a picture or video cannot be shown in full.
    var damage: String? { if case .unrecognized = self { "it cannot be read" } else { media?.damage } }

    var isAbsent: Bool { if case .absent = self { true } else { false } }
    var isFailed: Bool { if case .failed = self { true } else { false } }
    var isPurged: Bool { if case .purged = self { true } else { false } }
}
