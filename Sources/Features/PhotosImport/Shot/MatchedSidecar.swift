import Foundation
import PhotosCore

/// A sidecar file that a source has read and matched to one picture, such as the JSON of a Takeout.
final class MatchedSidecar: Sendable {
    let path: FilePath
    /// The picture's name, for the report.
    let pictureName: String
    /// No naming rule ties it to the picture.
    let isGuessed: Bool
    /// Nil when the file cannot be read.
    let metadata: SidecarMetadata?
    /// The report's entry for a file that cannot be read.
    let damage: FileOutcome?

    init(path: FilePath, pictureName: String, isGuessed: Bool, metadata: SidecarMetadata?, damage: FileOutcome?) {
        self.path = path
        self.pictureName = pictureName
        self.isGuessed = isGuessed
        self.metadata = metadata
        self.damage = damage
    }
}

/// What a photo service says of one picture.
struct SidecarMetadata: Sendable {
    /// The name at upload, in full.
    var title: String?
    var caption: String?
    var taken: Date?
    var uploaded: Date?
    var location: Coordinate?
    var people: [String] = []
    var isFavorite = false
    /// It is in the service's archive or locked folder, so its asset is hidden.
    var isArchived = false
    var isTrashed = false
    /// The fields that are there and cannot be read.
    var brokenFields: [String] = []
}
