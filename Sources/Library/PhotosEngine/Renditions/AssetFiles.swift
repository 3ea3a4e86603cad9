import PhotosCatalog
import PhotosCore
import PhotosFormats

/// Chooses which of an asset's files shows a version of it.
package struct AssetFiles: Sendable {
    package enum Version: Sendable {
        case current, unadjusted
        /// Unadjusted, and the RAW of a pair.
        case original
    }

    package let all: [ResourceRecord]
    private let prefersRAW: Bool

    package init(_ resources: [ResourceRecord], traits: MediaTraits) {
        all = resources
        prefersRAW = traits.contains(.prefersRAW)
    }

    /// Returns the still, or else the video whose poster stands for the asset.
    package func picture(_ version: Version) -> ResourceRecord? {
        if version == .current, let edited = self[.fullSizePhoto] { return edited }
        var photos = [self[.photo], self[.alternatePhoto]].compactMap(\.self)
        // An import from another library may have brought only one file of a RAW and JPEG pair. Showing the file that
        // is there is better than showing nothing.
        if version == .current, photos.contains(where: { $0.blob != nil }) { photos.removeAll { $0.blob == nil } }
        let raw = version == .original || prefersRAW ? photos.first(where: \.isRAW) : nil
        return raw ?? photos.first ?? video(version)
    }

    /// Returns the edited video if there is one and the current version is asked for, and else the original video.
    package func video(_ version: Version) -> ResourceRecord? {
        (version == .current ? self[.fullSizeVideo] : nil) ?? self[.video]
    }

    /// The movie of a Live Photo.
    package func pairedVideo(_ version: Version) -> ResourceRecord? {
        (version == .current ? self[.fullSizePairedVideo] : nil) ?? self[.pairedVideo]
    }

    package subscript(role: ResourceRole) -> ResourceRecord? { all.first { $0.role == role } }
}

extension ResourceRecord {
    package var isRAW: Bool { FileFormat(uti: contentType)?.isRAW ?? false }
}
