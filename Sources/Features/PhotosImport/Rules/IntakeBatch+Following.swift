import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFormats

/// An original whose file has changed on disk, and the file that is to take its place.
struct Replacement {
    let asset: AssetRecord
    /// All the resources of the asset.
    let resources: [ResourceRecord]
    let oldResource: ResourceRecord
    let oldBlob: BlobRecord
    /// Where the old bytes were imported from.
    let formerPlaces: [Origin]
    let media: IncomingMedia
}

// A file that was imported in place, or synced, stays the person's own. Its asset follows it as it moves and changes.
extension IntakeBatch {
    /// Forgets the other places where the library expected these bytes, and where they are no longer.
    ///
    /// - Parameter synced: Also the places from which they were only copied.
    func forgetVacatedPlaces(of blob: BlobRecord, nowAt origin: Origin, synced: Bool) throws -> [Origin] {
        let vacated = try transaction.origins(of: blob).filter {
            try $0.path != origin.path && (synced || transaction.isReferenced(blob, at: $0.path))
                && !$0.isCurrent(in: library.files)
        }
        for place in vacated { try transaction.forget(place, of: blob) }
        return vacated
    }

    /// Gives the resources that have a file's bytes the name that it has now.
    func rename(_ file: StagedFile, in id: AssetID) throws {
        for old in try transaction.resources(of: id) where old.blob?.hash == file.hash && old.filename != file.name {
            try transaction.rename(old, of: id, to: file.name)
        }
    }

    /// Plans to make a file that has changed the original of the asset that had its old bytes.
    ///
    /// - Returns: Nil when the old bytes are still to be had elsewhere, or the file is now of another kind.
    func replacement(of previous: BlobRecord, with media: IncomingMedia, at origin: Origin, source: AssetSource)
        throws -> Replacement?
    {
        let places = try transaction.origins(of: previous)
        let isElsewhere = places.contains { $0.path != origin.path && $0.isCurrent(in: library.files) }
        guard !isElsewhere, let asset = try transaction.owner(of: previous, source: source) else { return nil }
        let resources = try transaction.resources(of: asset.id)
        guard let old = resources.first(where: { $0.role.isOriginal && $0.blob?.id == previous.id }),
            old.role == media.mainRole || old.role == media.sideRole
        else { return nil }
        return Replacement(
            asset: asset, resources: resources, oldResource: old, oldBlob: previous, formerPlaces: places, media: media)
    }

    /// Puts a changed file in the place of its old version. Returns the asset that now has the file, which is a new one
    /// in a library with a remote.
    func replace(_ replacement: Replacement) throws -> AssetRecord {
        let asset = replacement.asset
        let old = replacement.oldResource
        let media = replacement.media
        let new = try resource(for: media, role: old.role)
        // Otherwise a copy on an unplugged disk would count as purged.
        for place in try transaction.origins(of: replacement.oldBlob) {
            try transaction.forget(place, of: replacement.oldBlob)
        }
        var id = asset.id
        if try transaction.setting(Catalog.remoteKey) == nil {
            try transaction.add(new, to: id)
            try transaction.remove(old)
        } else {
            id = try replaceWithNewAsset(asset, resources: replacement.resources.map { $0.id == old.id ? new : $0 })
        }
        let isMain = old.role == media.mainRole
        if isMain { try apply(MetadataUpdate(media), to: id) }
        return try transaction.updateAsset(id) { record in
            record.contentVersion += 1
            guard isMain else { return }
            media.describeContent(of: &record)
            record.subtypes.formUnion(asset.subtypes.intersection(.live))
            if asset.adjustment != nil {
                record.size = asset.size
                record.duration = asset.duration
            }
        }
    }

    /// Makes a new asset with the old one's metadata and albums, moves the old one to Recently Deleted, and returns the
    /// new ID. Devices that share a library rely on an asset's originals never changing.
    private func replaceWithNewAsset(_ asset: AssetRecord, resources: [ResourceRecord]) throws -> AssetID {
        var record = asset
        record.uuid = UUID().uuidString
        let successor = try transaction.insert(record).id
        for resource in resources { try transaction.add(resource, to: successor) }
        try transaction.copyFieldHistory(from: asset, to: successor, uuid: record.uuid)
        for album in try transaction.albums(containing: asset.id) where album.uuid != PhotoStream.uuid {
            try transaction.place([successor], inAlbum: album.id, before: asset.id)
        }
        try transaction.updateAsset(asset.id) { $0.trashedAt = $0.trashedAt ?? transaction.date }
        return successor
    }
}

extension IncomingMedia {
    /// The role of this file when it is the lesser half of a pair.
    fileprivate var sideRole: ResourceRole? {
        facts.mediaType == .video ? .pairedVideo : facts.mediaType == .image ? .alternatePhoto : nil
    }
}
