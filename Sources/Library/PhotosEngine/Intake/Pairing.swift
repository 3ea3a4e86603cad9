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

/// Looks for the asset that an incoming file completes.
struct PartnerSearch {
    let media: IncomingMedia
    /// Where the file came from.
    let folder: FilePath
    let source: AssetSource
    let reader: CatalogReader

    private static let cameraStills = [FileFormat.jpeg, .heic, .heif]

    private var facts: MediaFacts { media.facts }
    private var key: String { FileName(media.file.name).pairingKey }

    /// Finds the asset that the file makes a pair with, and the kind of pair. Nil if there is none.
    func partner() throws -> (asset: AssetRecord, pairing: Pairing)? {
        let namesakes = try reader.assets(importedFrom: folder, stem: key)
        // RAW comes first, so that a RAW file with the identifier of a Live Photo joins its still.
        if let asset = try (namesakes + simultaneousNamesakes()).first(where: completesRAWPair) { return (asset, .raw) }
        if let asset = try livePartner(namesakes: namesakes) { return (asset, .live) }
        return try namesakes.first(where: completesLivePhotoByName).map { ($0, .liveByName) }
    }

    /// Finds the other half of a Live Photo by its content identifier. Edited and exported copies keep the identifier,
    /// so one of the same name comes first, and then one from the same folder.
    private func livePartner(namesakes: [AssetRecord]) throws -> AssetRecord? {
        guard let identifier = facts.contentIdentifier else { return nil }
        let candidates = try reader.assets(contentIdentifier: identifier).filter(lacksLiveHalf)
        return try candidates.first(where: namesakes.contains)
            ?? candidates.first { try reader.wasImported($0.id, from: folder) } ?? candidates.first
    }

    private func lacksLiveHalf(_ asset: AssetRecord) throws -> Bool {
        switch (facts.mediaType, asset.mediaType) {
        case (.video, .image): try canAccept(asset, for: .pairedVideo)
        case (.image, .video): try canAccept(asset, for: .photo)
        default: false
        }
    }

    private func completesLivePhotoByName(_ asset: AssetRecord) throws -> Bool {
        guard facts.contentIdentifier == nil || asset.contentIdentifier == nil,
            let other = FileFormat(uti: asset.contentType)
        else { return false }
        let isMovie = facts.mediaType == .video
        let (still, movie) = isMovie ? (other, facts.format) : (facts.format, other)
        let duration = isMovie ? facts.duration ?? 0 : asset.duration
        return try Self.cameraStills.contains(still) && [.mov, .mp4].contains(movie) && duration > 0
            && duration <= Pairing.longestClip && agrees(with: asset, within: 60) && lacksLiveHalf(asset)
    }

    private func completesRAWPair(_ asset: AssetRecord) throws -> Bool {
        guard let other = FileFormat(uti: asset.contentType), agrees(with: asset, within: 2) else { return false }
        if facts.format.isRAW { return try Self.cameraStills.contains(other) && canAccept(asset, for: .alternatePhoto) }
        return try other.isRAW && Self.cameraStills.contains(facts.format) && asset.adjustment == nil
            && canAccept(asset, for: .alternatePhoto)
    }

    /// The assets with the same name, camera and second, from any folder. People sort RAW files into a folder of their
    /// own, and those still belong to their shots.
    private func simultaneousNamesakes() throws -> [AssetRecord] {
        guard facts.mediaType == .image, media.captureDate.source == .exif, let model = facts.camera.model else {
            return []
        }
        let instant = media.captureDate.instant
        return try reader.assets(takenIn: instant - 1...instant + 1, areRAW: !facts.format.isRAW).filter {
            $0.camera.model == model && FileName($0.filename).pairingKey == key
        }
    }

    /// Whether an asset can take a file in this role. A deleted one cannot, because the file would be purged with it.
    /// Nor can an edited movie take a still, which its edit would not fit.
    private func canAccept(_ asset: AssetRecord, for role: ResourceRole) throws -> Bool {
        try asset.trashedAt == nil && asset.source == source && (role != .photo || asset.adjustment == nil)
            && !reader.resources(of: asset.id).contains { $0.role == role }
    }

    /// Whether the file and an asset may be one shot, by the cameras and times that both state. The name is not enough,
    /// because camera counters wrap.
    private func agrees(with asset: AssetRecord, within tolerance: Double) -> Bool {
        if let own = facts.camera.model?.lowercased(), let other = asset.camera.model?.lowercased(),
            !own.contains(other), !other.contains(own)
        {
            return false
        }
        let own = media.captureDate
        let incomparable: Set<CaptureDate.Source> = [.fileTime, .user]
        guard let other = asset.captureDate, incomparable.isDisjoint(with: [own.source, other.source]) else {
            return true
        }
        let gap = abs(own.instant.timeIntervalSince(other.instant))
        if gap <= tolerance { return true }
        // A guessed offset can be wrong by any difference between two time zones.
        let isGuessed = own.offsetSource != .stated || other.offsetSource != .stated
        return isGuessed && gap <= 14 * 3600 && abs(gap.remainder(dividingBy: 1800)) <= min(tolerance, 5)
    }
}
