import Foundation
import PhotosCatalog
import PhotosCore

extension IntakeBatch {
    /// Gives a file to every asset that was imported without it, and returns the first.
    package func heal(with media: IncomingMedia) throws -> AssetRecord? {
        var healed: [AssetRecord] = []
        let (name, size) = (media.file.name, media.file.byteCount)
        for asset in try transaction.assets(lackingFileNamed: name, or: media.standInName, orSized: size) {
            let gaps = try transaction.resources(of: asset.id).filter { $0.blob == nil }
            guard let gap = gaps.first(where: { media.fits($0, of: asset) }) else { continue }
            healed.append(try fill(gap, of: asset, with: media))
        }
        return healed.first
    }

    /// Puts a file in the place of a resource that has no bytes. What a person can change stays as it is.
    @discardableResult
    package func fill(_ gap: ResourceRecord, of asset: AssetRecord, with media: IncomingMedia) throws -> AssetRecord {
        var found = try resource(for: media, role: gap.role)
        if gap.filename != media.standInName || gap.role != .alternatePhoto { found.filename = gap.filename }
        try transaction.remove(gap)
        try transaction.add(found, to: asset.id)
        return try transaction.updateAsset(asset.id) { record in
            record.contentVersion += 1
            guard gap.role == media.mainRole else { return }
            (record.contentType, record.dataSize) = (found.contentType, media.file.byteCount)
            record.contentIdentifier = record.contentIdentifier ?? media.facts.contentIdentifier
            record.captureDate = record.captureDate ?? media.captureDate
            if record.camera == Camera() { record.camera = media.facts.camera }
            if record.adjustment == nil { (record.size, record.duration) = (found.size, found.duration) }
        }
    }
}

extension ResourceRecord {
    /// For a missing RAW file, whose real extension an Apple library does not say.
    package static let unknownRAWExtension = "raw"
}

extension IncomingMedia {
    fileprivate var standInName: String {
        facts.format.isRAW ? "\(FileName(file.name).stem).\(ResourceRecord.unknownRAWExtension)" : file.name
    }

    /// There is no hash to go by, and names repeat, so two things must agree.
    fileprivate func fits(_ gap: ResourceRecord, of asset: AssetRecord) -> Bool {
        let hasName =
            [file.name, standInName].contains { $0.lowercased() == gap.filename.lowercased() }
            || file.name.hasPrefix(asset.uuid)
        let distance = asset.captureDate.map { abs($0.instant.timeIntervalSince(captureDate.instant)) } ?? .infinity
        // One of the two may have a wrong time zone.
        let hasTime = distance <= 26 * 3600 && abs(distance.remainder(dividingBy: 900)) <= 5
        switch gap.role {
        case mainRole:
            return asset.dataSize > 0 ? asset.dataSize == file.byteCount && (hasName || hasTime) : hasName && hasTime
        case .pairedVideo where facts.mediaType == .video:
            if let own = facts.contentIdentifier, let other = asset.contentIdentifier { return own == other }
            return hasName && hasTime
        case .alternatePhoto where facts.format.isRAW: return hasName && hasTime
        default: return false
        }
    }
}
