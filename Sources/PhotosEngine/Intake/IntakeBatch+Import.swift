import Foundation
import PhotosCatalog
import PhotosCore

/// What became of an imported file.
package enum Admission: Sendable {
    case added(AssetRecord)
    /// It completed an asset, whose main file was called `partner`.
    case joined(AssetRecord, Pairing, partner: String)
    case duplicate(AssetRecord)
    /// A duplicate, whose bytes the library had lost or sent away, and now has again.
    case restored(AssetRecord)

    package var asset: AssetRecord {
        switch self {
        case .added(let asset), .joined(let asset, _, _), .duplicate(let asset), .restored(let asset): asset
        }
    }
}

extension CatalogReader {
    /// The asset that has these bytes as an original. One that is not deleted comes first.
    package func owner(of blob: BlobRecord) throws -> AssetRecord? {
        let owners = try uses(of: blob).filter(\.role.isOriginal).compactMap { try asset($0.asset) }
        return owners.first { $0.trashedAt == nil } ?? owners.first
    }
}

extension IntakeBatch {
    /// Takes a file in as an import does: it skips a duplicate, completes a pair, or else makes a new asset.
    package func admit(_ media: IncomingMedia, from origin: Origin) throws -> Admission {
        let admission = try decide(media, folder: origin.folder)
        try transaction.record(origin, stem: FileName(media.file.name).pairingKey, of: media.file.hash)
        return admission
    }

    private func decide(_ media: IncomingMedia, folder: FilePath) throws -> Admission {
        if let healed = try heal(with: media) { return .restored(healed) }
        if let known = try transaction.blob(media.file.hash), let owner = try transaction.owner(of: known) {
            return try blob(for: media.file).location == known.location ? .duplicate(owner) : .restored(owner)
        }
        guard let (partner, pairing) = try PartnerSearch(media: media, folder: folder, reader: transaction).partner()
        else {
            return .added(try addAsset(media))
        }
        return .joined(try join(media, to: partner, as: pairing), pairing, partner: partner.filename)
    }

    /// The still leads a pair, whichever file came first. The asset keeps its identifier, albums and flags.
    @discardableResult
    package func join(_ media: IncomingMedia, to asset: AssetRecord, as pairing: Pairing) throws -> AssetRecord {
        let sideRole: ResourceRole = pairing == .raw ? .alternatePhoto : .pairedVideo
        let leads = pairing == .raw ? !media.facts.format.isRAW : media.facts.mediaType == .image
        if leads {
            for resource in try transaction.resources(of: asset.id) where [.photo, .video].contains(resource.role) {
                try transaction.setRole(sideRole, of: resource)
            }
        }
        try transaction.add(resource(for: media, role: leads ? .photo : sideRole), to: asset.id)
        let keepsLocation = try transaction.wasChanged("location", of: asset)
        return try transaction.updateAsset(asset.id) { record in
            if leads { media.describeContent(of: &record) }
            media.fillGaps(in: &record)
            if Self.prefers(media.captureDate, to: record.captureDate, leads: leads) {
                record.captureDate = media.captureDate
            }
            if let location = media.facts.location, !keepsLocation, leads || record.location == nil {
                record.location = location
            }
            if pairing == .raw { record.traits.insert(.raw) }
            // An edited still no longer matches its movie.
            if (pairing != .raw && asset.adjustment == nil) || asset.subtypes.contains(.live) {
                record.subtypes.insert(.live)
            }
            record.contentVersion += 1
        }
    }

    /// The still's date wins, unless the other is better founded or a person chose it.
    private static func prefers(_ new: CaptureDate, to old: CaptureDate?, leads: Bool) -> Bool {
        func trust(_ date: CaptureDate?) -> Int {
            switch date?.source {
            case nil: 0
            case .fileTime: 1
            case .filename: 2
            case .exif, .xmp, .iptc, .container, .gps: 3
            case .sidecar, .catalog, .user: 4
            }
        }
        return leads ? trust(new) >= trust(old) : trust(new) > trust(old)
    }
}
