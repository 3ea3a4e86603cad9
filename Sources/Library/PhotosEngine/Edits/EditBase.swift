import PhotosCatalog
import PhotosCore

/// The files that an editor starts from.
package struct EditBase: Sendable {
    /// The still or the video.
    package let main: ResourceRecord
    /// A Live Photo's movie.
    package let pairedVideo: ResourceRecord?

    package var all: [ResourceRecord] { [main] + [pairedVideo].compactMap(\.self) }

    /// What the asset shows now. Nil for a sound.
    package init?(current files: AssetFiles) {
        guard let main = files.picture(.current) else { return nil }
        self.main = main
        // A still that was edited alone no longer matches its movie.
        pairedVideo = main.role.isOriginal ? files[.pairedVideo] : files[.fullSizePairedVideo]
    }

    /// What the last edit started from. Nil for a sound.
    package init?(beforeLastEdit files: AssetFiles) {
        guard let main = files[.adjustmentBasePhoto] ?? files[.adjustmentBaseVideo] ?? files.picture(.unadjusted)
        else { return nil }
        self.main = main
        pairedVideo = main.role.isOriginal ? files[.pairedVideo] : files[.adjustmentBasePairedVideo]
    }
}

extension ResourceRole {
    /// The role of a render once a later edit is made from it.
    var asEditBase: ResourceRole {
        switch self {
        case .fullSizePhoto: .adjustmentBasePhoto
        case .fullSizeVideo: .adjustmentBaseVideo
        case .fullSizePairedVideo: .adjustmentBasePairedVideo
        default: self
        }
    }

    /// Whether the file is removed when the edit is.
    var belongsToEdit: Bool { !isOriginal && self != .photoProxy }
}
