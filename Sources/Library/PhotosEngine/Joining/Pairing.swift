import Foundation
import PhotosCatalog
import PhotosCore
import PhotosFormats

/// Two files of one shot, which make one asset.
package enum Pairing: Sendable, Equatable {
    /// The still and the movie of a Live Photo, with equal content identifiers.
    case live
    /// The same, judged by name, length and date, since an identifier is missing.
    case liveByName
    /// A RAW file and the camera's JPEG or HEIC of it.
    case raw

    /// In seconds. A Live Photo's movie runs for about three.
    package static let longestClip = 5.0
}

// The evidence that two main files are of one shot. Each is described by the asset that it has, or would make. Whether
// their names and folders fit is for the caller to check.
extension AssetRecord {
    private var format: FileFormat? { FileFormat(uti: contentType) }
    private var isCameraStill: Bool { [.jpeg, .heic, .heif].contains(format) }

    /// Whether one is a still and the other a movie, with equal content identifiers.
    func sharesLiveIdentifier(with other: AssetRecord) -> Bool {
        contentIdentifier != nil && contentIdentifier == other.contentIdentifier
            && Set([mediaType, other.mediaType]) == [.image, .video]
    }

    /// Whether a still and a short movie may make a Live Photo, although one of them has no content identifier.
    func mayMakeLivePhoto(with other: AssetRecord, within tolerance: TimeInterval) -> Bool {
        guard contentIdentifier == nil || other.contentIdentifier == nil else { return false }
        let still = mediaType == .video ? other : self
        let movie = mediaType == .video ? self : other
        return still.isCameraStill && [.mov, .mp4].contains(movie.format) && movie.duration > 0
            && movie.duration <= Pairing.longestClip && agrees(with: other, within: tolerance)
    }

    /// Whether one is a RAW file and the other may be the camera's JPEG or HEIC of it.
    func mayMakeRAWPair(with other: AssetRecord) -> Bool {
        let areRAWAndStill =
            (format?.isRAW == true && other.isCameraStill) || (other.format?.isRAW == true && isCameraStill)
        return areRAWAndStill && agrees(with: other, within: 2)
    }

    /// Whether one may be an edit of the other, by their dates. Camera counters wrap, so a name may be that of another
    /// shot. If both have EXIF dates, they must be close.
    package func mayBeVersion(of other: AssetRecord) -> Bool {
        guard let own = captureDate, let theirs = other.captureDate, own.source == .exif, theirs.source == .exif else {
            return true
        }
        return abs(own.instant.timeIntervalSince(theirs.instant)) <= CaptureDate.widestZoneGap
    }

    /// Whether the two may be one shot, by the cameras and times that both state. The name is not enough, because
    /// camera counters wrap.
    func agrees(with other: AssetRecord, within tolerance: TimeInterval) -> Bool {
        if let ownModel = camera.model?.lowercased(), let otherModel = other.camera.model?.lowercased(),
            !ownModel.contains(otherModel), !otherModel.contains(ownModel)
        {
            return false
        }
        let incomparable: Set<CaptureDate.Source> = [.fileTime, .user]
        guard let own = captureDate, let theirs = other.captureDate,
            incomparable.isDisjoint(with: [own.source, theirs.source])
        else { return true }
        let gap = abs(own.instant.timeIntervalSince(theirs.instant))
        if gap <= tolerance { return true }
        // A guessed offset can be wrong by any difference between two time zones.
        let isGuessed = own.offsetSource != .stated || theirs.offsetSource != .stated
        return isGuessed && gap <= 14 * 3600 && abs(gap.remainder(dividingBy: 1800)) <= min(tolerance, 5)
    }
}
