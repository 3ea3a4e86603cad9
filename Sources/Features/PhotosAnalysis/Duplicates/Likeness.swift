import Foundation
import PhotosCatalog
import PhotosCore
import PhotosFormats
import PhotosImaging

/// How alike two assets are. The raw values are the words for it.
package enum Likeness: String, Sendable {
    /// One picture in two files, such as an original and a compressed copy.
    case same
    /// Two shots of one scene, or two versions of one shot.
    case similar
}

/// An asset with the thumbnail of what it shows.
struct ComparedPicture {
    let asset: AssetRecord
    private let thumbnail: PixelBuffer
    private let grey: GreyPicture
    private let colors: ColorGrid

    init(_ asset: AssetRecord, thumbnail: PixelBuffer) throws {
        self.asset = asset
        self.thumbnail = thumbnail
        grey = try GreyPicture(thumbnail, side: GreyPicture.comparedSide)
        colors = try ColorGrid(thumbnail)
    }

    /// Compares the pixels. Returns nil if the two are not alike.
    func likeness(to other: ComparedPicture) -> Likeness? {
        guard asset.mediaType == other.asset.mediaType, hasShape(of: other), !grey.isBlank, !other.grey.isBlank else {
            return nil
        }
        let difference = grey.difference(from: other.grey)
        if hasPixels(of: other, differingBy: difference), mayBeOneCapture(with: other) { return .same }
        // Screenshots of one app look alike whatever they say. So do the first frames of videos, and a burst is one
        // item already.
        let areLooseShots = [asset, other.asset].allSatisfy {
            $0.mediaType == .image && !$0.subtypes.contains(.screenshot)
        }
        let isOneBurst = asset.burstIdentifier != nil && asset.burstIdentifier == other.asset.burstIdentifier
        return areLooseShots && !isOneBurst && difference.correlation >= 0.9 ? .similar : nil
    }

    private func hasShape(of other: ComparedPicture) -> Bool {
        func ratio(_ size: PixelSize) -> Double { Double(size.width) / Double(size.height) }
        return abs(ratio(thumbnail.size) / ratio(other.thumbnail.size) - 1) < 0.03
    }

    /// Whether scaling and compression can account for a difference.
    private func hasPixels(of other: ComparedPicture, differingBy difference: GreyPicture.Difference) -> Bool {
        let isScaled = asset.size != other.asset.size
        // Nothing is lost between two PNGs of one size, so any difference is one of content.
        if !isScaled, [asset, other.asset].allSatisfy({ FileFormat(uti: $0.contentType) == .png }) {
            return thumbnail == other.thumbnail
        }
        // A program that scales a picture often drops its colour profile too, which shifts its tones.
        let hasTones =
            isScaled
            ? difference.contrast <= 1.1 && difference.brightness <= 12
            : difference.contrast <= 1.04 && difference.brightness <= 5
        return hasTones && difference.correlation >= 0.985 && difference.worstCell <= 40 && colors.matches(other.colors)
    }

    /// Whether the dates allow for one press of the shutter. From a tripod, two shots can have all but equal pixels. Of
    /// a video only one frame is compared, so its length and date must speak for it.
    private func mayBeOneCapture(with other: ComparedPicture) -> Bool {
        let dates = [asset, other.asset].compactMap(\.captureDate).filter { !$0.isGuessed && $0.source != .user }
        let isVideo = asset.mediaType == .video
        if isVideo, abs(asset.duration - other.asset.duration) > 0.25 { return false }
        guard dates.count == 2 else { return !isVideo }
        let gap = abs(dates[0].instant.timeIntervalSince(dates[1].instant))
        // A copy may have lost the fraction of its second, and its time zone.
        let haveFractions = dates.allSatisfy {
            $0.instant.timeIntervalSince1970.truncatingRemainder(dividingBy: 1) != 0
        }
        let isOneReading =
            gap <= CaptureDate.widestZoneGap && abs(gap.remainder(dividingBy: 900)) < (haveFractions ? 0.01 : 1)
        // A service dates a copy that has no metadata by its upload, which is long after. A next shot follows soon.
        return isOneReading || (!isVideo && gap > 3600 && dates.contains { $0.source != .exif })
    }
}
