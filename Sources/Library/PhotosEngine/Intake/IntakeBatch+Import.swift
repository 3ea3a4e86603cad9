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
    /// The asset that has these bytes as an original. One that is not deleted comes first. Synced assets and the others
    /// are searched apart, as `source` says, because a synced asset lasts only as long as its folder has the file.
    package func owner(of blob: BlobRecord, source: AssetSource = .userLibrary) throws -> AssetRecord? {
        try user(of: blob, source: source, as: \.isOriginal)
    }

    /// The asset that has these bytes in a role that `fits` accepts, chosen as `owner(of:source:)` chooses.
    package func user(of blob: BlobRecord, source: AssetSource, as fits: (ResourceRole) -> Bool) throws -> AssetRecord?
    {
        let owners = try uses(of: blob).filter { fits($0.role) }.compactMap { try asset($0.asset) }
            .filter { ($0.source == .synced) == (source == .synced) && !$0.isSharedCopy }
        return owners.first { $0.trashedAt == nil } ?? owners.first
    }
}

extension IntakeBatch {
    /// Takes a file in as an import does: it skips a duplicate, completes a pair, or else makes a new asset.
    package func admit(_ media: IncomingMedia, from origin: Origin, source: AssetSource = .userLibrary) throws
        -> Admission
    {
        let admission = try decide(media, folder: origin.folder, source: source)
        try transaction.record(origin, stem: FileName(media.file.name).pairingKey, of: media.file.hash)
        return admission
    }

    /// Adds a file to the library as a missing original, a duplicate, the other half of a pair or a new asset, and
    /// returns which.
    private func decide(_ media: IncomingMedia, folder: FilePath, source: AssetSource) throws -> Admission {
        if source != .synced, let completed = try fillMissingOriginals(with: media) { return .restored(completed) }
        if let known = try transaction.blob(media.file.hash),
            let owner = try transaction.owner(of: known, source: source)
        {
            return try restores(media.file, known: known) ? .restored(owner) : .duplicate(owner)
        }
        var incoming = media.assetRecord(uuid: "", addedAt: transaction.date)
        incoming.source = source
        let search = PartnerSearch(incoming: incoming, folder: folder, reader: transaction)
        guard let (partner, pairing) = try search.partner() else {
            return .added(try addAsset(media) { $0.source = source })
        }
        return .joined(try join(media, to: partner, as: pairing), pairing, partner: partner.filename)
    }

    /// Records another copy of known bytes, and says whether the library lacked one like it.
    package func restores(_ file: StagedFile, known: BlobRecord) throws -> Bool {
        let location = try blob(for: file).location
        return location != known.location && !(file.isReference && known.location?.kind == .referenced)
    }

    /// Adds a file to an asset as the other half of a pair. The still becomes the main file, whichever came first. The
    /// asset keeps its identifier, albums and flags.
    @discardableResult
    package func join(_ media: IncomingMedia, to asset: AssetRecord, as pairing: Pairing) throws -> AssetRecord {
        let sideRole: ResourceRole = pairing == .raw ? .alternatePhoto : .pairedVideo
        let becomesMain = pairing == .raw ? !media.facts.format.isRAW : media.facts.mediaType == .image
        if becomesMain {
            for resource in try transaction.resources(of: asset.id) where [.photo, .video].contains(resource.role) {
                try transaction.setRole(sideRole, of: resource)
            }
        }
        try transaction.add(resource(for: media, role: becomesMain ? .photo : sideRole), to: asset.id)
        let keepsLocation = try transaction.wasChanged(.location, of: asset)
        return try transaction.updateAsset(asset.id) { record in
            if becomesMain { media.describeContent(of: &record) }
            media.fillGaps(in: &record)
            if Self.prefers(media.captureDate, to: record.captureDate, becomesMain: becomesMain) {
                record.captureDate = media.captureDate
            }
            if let location = media.facts.location, !keepsLocation, becomesMain || record.location == nil {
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

    /// Whether a joining file's date should replace the asset's. The still's date wins, unless the other has a more
    /// reliable source or a person chose it.
    static func prefers(_ new: CaptureDate, to old: CaptureDate?, becomesMain: Bool) -> Bool {
        func trust(_ date: CaptureDate?) -> Int {
            switch date?.source {
            case nil: 0
            case .fileTime: 1
            case .filename: 2
            case .exif, .xmp, .iptc, .container, .gps: 3
            case .sidecar, .catalog, .user: 4
            }
        }
        return becomesMain ? trust(new) >= trust(old) : trust(new) > trust(old)
    }
}
