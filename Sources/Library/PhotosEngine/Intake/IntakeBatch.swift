import Foundation
import PhotosCatalog
import PhotosCore
import PhotosImaging

/// A transaction that can record staged files. It is valid only inside the closure that received it.
package struct IntakeBatch {
    package let transaction: Transaction
    let placement: Placement

    package var library: Library { placement.library }

    /// The record of a file's bytes: the library's own if it has them, or else a new one.
    package func blob(for file: StagedFile) throws -> BlobRecord {
        if let known = try transaction.blob(file.hash) {
            // The incoming copy may be the last good one, so the library's copy is checked by hash and not only by
            // length.
            if placement.isUsed(file.hash) || placement.library.holdsIntact(known) { return known }
            if let lost = known.location, lost.kind == .managed {
                try placement.replace(lost.path, of: known.hash)
                try transaction.forget(lost, of: known)
            }
        }
        let location =
            try file.isReference ? BlobLocation(.referenced, file.path) : BlobLocation(.managed, placement.use(file))
        return try transaction.addBlob(file.hash, byteCount: file.byteCount, at: location)
    }

    /// Makes the resource for a file that is not media, such as an edit's recipe. The caller adds it to an asset.
    package func resource(for file: StagedFile, role: ResourceRole, contentType: String) throws -> ResourceRecord {
        ResourceRecord(role: role, filename: file.name, contentType: contentType, blob: try blob(for: file))
    }

    /// Makes the resource for a picture, video or sound, and records any damage. The caller adds it to an asset.
    package func resource(for media: IncomingMedia, role: ResourceRole) throws -> ResourceRecord {
        var resource = try resource(for: media.file, role: role, contentType: media.facts.format.uti)
        resource.size = media.facts.size
        resource.orientation = media.facts.orientation
        resource.duration = media.facts.duration ?? 0
        if let reason = media.damage {
            try transaction.setDamage(
                .init(reason: reason, decoderVersion: WorkerPool.decoderVersion), of: media.file.hash)
        }
        return resource
    }

    /// Makes a new asset of one file, whatever the library already has. `adjust` may change the record first.
    @discardableResult
    package func addAsset(
        _ media: IncomingMedia, uuid: String = UUID().uuidString, adjust: (inout AssetRecord) throws -> Void = { _ in }
    ) throws -> AssetRecord {
        var record = media.assetRecord(uuid: uuid, addedAt: transaction.date)
        try adjust(&record)
        let asset = try transaction.insert(record)
        try transaction.add(resource(for: media, role: media.mainRole), to: asset.id)
        return asset
    }
}

extension Library {
    /// Whether a whole managed copy of these bytes is on disk.
    package func holds(_ hash: ContentHash, _ reader: CatalogReader) throws -> Bool {
        try reader.blob(hash).map(holds) ?? false
    }

    /// Whether the library's copy of these bytes is on disk and has the right hash.
    fileprivate func holdsIntact(_ blob: BlobRecord) -> Bool {
        guard holds(blob), let path = blob.location.flatMap(layout.path) else { return false }
        return (try? SHA256.hash(files.open(path)).hash) == blob.hash
    }

    /// Whether the library's copy of these bytes is on disk and has the right length.
    package func holds(_ blob: BlobRecord) -> Bool {
        guard let location = blob.location, location.kind == .managed else { return false }
        return (try? files.status(of: layout.root / location.path))?.size == blob.byteCount
    }
}
