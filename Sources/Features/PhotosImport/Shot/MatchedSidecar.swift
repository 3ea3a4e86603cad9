import Foundation
import PhotosCatalog
import PhotosCore

/// What a source has read and matched to one picture, such as the JSON of a Takeout or a row of a table.
final class MatchedSidecar: Sendable {
    /// Nil for a row, whose table has one entry in the report for all its rows.
    let path: FilePath?
    /// The picture's name, for the report.
    let pictureName: String
    /// No naming rule ties it to the picture.
    let isGuessed: Bool
    /// Nil when the file cannot be read.
    let metadata: SidecarMetadata?
    /// The other rows that have the picture's name. The picture's own date may show that one of them is its row.
    let alternatives: [SidecarMetadata]
    /// The report's entry for a file that cannot be read.
    let damage: FileOutcome?

    init(path: FilePath, pictureName: String, isGuessed: Bool, metadata: SidecarMetadata?, damage: FileOutcome?) {
        self.path = path
        self.pictureName = pictureName
        self.isGuessed = isGuessed
        self.metadata = metadata
        self.damage = damage
        alternatives = []
    }

    /// - Parameter choices: The rows that may be the picture's, the likeliest first.
    init(rowOf pictureName: String, choices: [SidecarMetadata]) {
        self.pictureName = pictureName
        path = nil
        isGuessed = false
        metadata = choices.first
        alternatives = choices.dropFirst().filter { $0 != choices[0] }
        damage = nil
    }
}

/// What a photo service says of one picture.
struct SidecarMetadata: Sendable, Equatable {
    /// The service and its item. Only the author of a value can take it back at a later import.
    var author: String
    /// When the service made the copy that this is from, as text that sorts by time. Nil if that is not known.
    var copyTimestamp: String?
    /// The fields that it speaks of. For these, an empty value means that the picture has none.
    var statedFields: Set<Field> = []
    /// The name at upload, in full.
    var title: String?
    var caption: String?
    var taken: Date?
    /// `taken` has no seconds, and may be only the time at which the file reached the service.
    var isDatedToTheMinute = false
    var uploaded: Date?
    var location: Coordinate?
    var people: [String] = []
    var isFavorite = false
    var isHidden = false
    /// It is in Google's archive or locked folder. That hides its asset, unless an Apple library has it too.
    var isArchived = false
    var isTrashed = false
    /// The fields that are there and cannot be read.
    var brokenFields: [String] = []

    /// The instant to give a file whose own date is `own`. Nil if the service has none, or none that is better.
    func instant(forFileDated own: CaptureDate?) -> Date? {
        guard let taken, isDatedToTheMinute, let own, own.source != .fileTime else { return taken }
        let ahead = own.instant.timeIntervalSince(taken)
        let seconds = ahead - (ahead / 900).rounded() * 900
        // The two are one reading, if they differ only by a time zone and by the seconds that the service drops.
        if abs(ahead) <= CaptureDate.widestZoneGap, (0..<60).contains(seconds) {
            return own.offsetSource == .stated ? nil : taken + seconds
        }
        // No date can lie before the capture, so the earlier one is nearer to it. A name may have only the day.
        // And a camera whose clock was never set counts from the start of some year.
        let isClockUnset = own.clock.description.dropFirst(4).hasPrefix("-01-01") && ahead < -366 * 86_400
        return ahead > 0 || own.source == .filename || isClockUnset ? taken : nil
    }
}
