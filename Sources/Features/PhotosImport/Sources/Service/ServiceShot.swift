import PhotosCatalog
import PhotosEngine

/// Files of one folder whose names say that they belong together. Reading them may show that they do not.
struct ServiceShot: Sendable {
    /// What a file's name says that it was made from another.
    enum Derivation: Sendable {
        case edit
        /// A new picture that the service made, such as an animation.
        case creation
        /// Perhaps the word for "edited" in a language that is not listed.
        case unknown
    }

    struct Member: Sendable {
        let file: ServiceFile
        /// Its name at the service, which the name of the file may have cut short or added to.
        var name: String
        /// What the service says of this very file.
        var sidecar: MatchedSidecar?
        /// Set for `a-edited.jpg` and the like, when it has no sidecar of its own.
        var derivation: Derivation?
        /// Equal for the members whose names agree in full. Others are namesakes that a counter tells apart.
        var group = ""

        var metadata: SidecarMetadata? { sidecar?.metadata }
    }

    /// All the files of a shot are unpacked before any is imported, so namesakes are put together only up to this
    /// number.
    static let mostMembers = 32

    /// Stills, RAW files, movies, and then what was made from them.
    var members: [Member]
    /// The index of its folder. Nil for a file that lay in none.
    let folder: Int?
    /// Its folder has no JSON for an album, so the album is guessed from the folder's name.
    var isAlbumGuessed = false
    var source = AssetSource.userLibrary

    var isLoneEdit: Bool { TakeoutName(members[0].file.name).derivation?.kind == .edit }
}

/// The order of a shot's files.
enum RankInShot: Comparable, CaseIterable {
    case still, raw
    /// A movie, or whatever else belongs to it.
    case other
}

extension ServiceFile {
    var rankInShot: RankInShot {
        switch ShotName(name).part {
        case .still, .stillRender: .still
        case .raw: .raw
        default: .other
        }
    }
}
