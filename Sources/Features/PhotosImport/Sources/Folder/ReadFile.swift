import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// A walked file after all the work that needs no transaction.
struct ReadFile: Sendable {
    struct Media: Sendable {
        var main: IncomingMedia
        /// The movie of a motion photo.
        var clip: IncomingMedia?
        var lacksThumbnail = false
    }

    // Indirect, so that the thousands of unchanged files in a batch stay small.
    indirect enum State: Sendable {
        case media(Media, Origin)
        case recipe(IncomingRecipe, Origin)
        case xmp(XMP, Origin)
        /// It has not changed since it was imported, so it was not read.
        case unchanged
        case purged
        case skipped(String)
        case failed(String)
    }

    let item: WalkItem
    var state: State
    var notes: [String] = []

    var media: IncomingMedia? { if case .media(let media, _) = state { media.main } else { nil } }

    var staged: [StagedFile] {
        switch state {
        case .media(let media, _): [media.main.file, media.clip?.file].compactMap(\.self)
        case .recipe(let recipe, _): [recipe.file]
        default: []
        }
    }

    var needsCommit: Bool {
        switch state {
        case .media, .recipe, .xmp: true
        case .unchanged, .purged, .skipped, .failed: false
        }
    }

    /// `failure` is why a file that needs a commit has had none.
    func outcomeWithoutCommit(failure: (any Error)? = nil) -> FileOutcome {
        switch state {
        case .purged: return .purged(item.path)
        case .skipped(let reason): return FileOutcome(item.path, .skipped, reason)
        case .failed(let reason): return FileOutcome(item.path, .failed, reason)
        case .unchanged: if let known = item.known { return FileOutcome(item.path, known: known) }
        case .media, .recipe, .xmp: break
        }
        return FileOutcome(item.path, .failed, failure.map { PhotoError($0).description })
    }
}
