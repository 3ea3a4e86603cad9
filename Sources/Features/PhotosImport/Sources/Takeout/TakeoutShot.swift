import PhotosExport

/// Files of one folder whose names say that they belong together. Reading them may show that they do not.
struct TakeoutShot: Sendable {
    struct Member: Sendable {
        let file: TakeoutFile
        /// Its own JSON, which may be damaged.
        var json: TakeoutFile?
        var isGuessed = false
        /// Set for `a-edited.jpg` and the like, when it has no JSON of its own.
        var derivation: TakeoutName.Derivation?

        var sidecar: SidecarMetadata? { json?.sidecar }

        /// The name at upload, where Takeout cut it short.
        var name: String {
            let own = TakeoutName(file.name)
            guard own.isLong, let title = sidecar?.title, title.hasPrefix(own.stem),
                title.hasSuffix(own.suffix)
            else { return file.name }
            return title.asFileName
        }
    }

    /// Stills, RAW files, movies, and then what was made from them.
    var members: [Member]
    /// The index of its folder.
    let folder: Int
    /// Its folder has no JSON for an album, so the album is guessed from the folder's name.
    let lacksAlbumFile: Bool

    var isLoneEdit: Bool { TakeoutName(members[0].file.name).derivation?.kind == .edit }
}
