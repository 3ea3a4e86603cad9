import Foundation
import PhotosCore

extension Transaction {
    /// Records a copy of some bytes. The file must be durable already.
    @discardableResult
    package func addBlob(_ hash: ContentHash, byteCount: Int, at location: BlobLocation) throws -> BlobRecord {
        try connection.run("INSERT OR IGNORE INTO blob(sha256, size) VALUES (\(hash.bytes), \(byteCount))")
        try connection.run(
            """
            INSERT OR IGNORE INTO location
            SELECT id, \(location.kind.rawValue), \(location.path.bytes), \(date) FROM blob WHERE sha256 = \(hash.bytes)
            """)
        guard let blob = try blob(hash) else { throw PhotoError(.internalError, "\(location.path) was not recorded") }
        return blob
    }

    /// Forgets one copy, and leaves the file alone.
    package func forget(_ location: BlobLocation, of blob: BlobRecord) throws {
        try connection.run(
            """
            DELETE FROM location
            WHERE blob_id = \(blob.id) AND kind = \(location.kind.rawValue) AND path = \(location.path.bytes)
            """)
    }

    package func setDamage(_ damage: BlobRecord.Damage?, of hash: ContentHash) throws {
        try connection.run(
            """
            UPDATE blob SET damage = \(damage?.reason), decoder_version = \(damage?.decoderVersion)
            WHERE sha256 = \(hash.bytes)
            """)
    }

    /// Adds a file to an asset. Observers learn of resources only through their asset, so the caller must also update
    /// an asset that already existed.
    package func add(_ resource: ResourceRecord, to asset: AssetID) throws {
        if !removals.newAssets.contains(asset) {
            try rememberFormerState(of: asset)
            try restartTrashTimer(of: asset)
        }
        try connection.run(
            """
            INSERT INTO resource(asset_id, role, blob_id, filename, content_type, width, height, orientation, duration)
            VALUES (\(asset), \(resource.role.rawValue), \(resource.blob?.id), \(resource.filename.composed),
                \(resource.contentType), \(resource.size.width), \(resource.size.height),
                \(resource.orientation.rawValue), \(resource.duration.isFinite ? resource.duration : 0))
            """)
    }

    /// Gives one of an asset's files another name, and the asset too if it is named after that file.
    package func rename(_ resource: ResourceRecord, of asset: AssetID, to name: String) throws {
        var renamed = resource
        renamed.filename = name
        try add(renamed, to: asset)
        try remove(resource)
        try updateAsset(asset) { record in
            if record.filename == resource.filename { record.filename = name }
            record.contentVersion += 1
        }
    }

    package func setRole(_ role: ResourceRole, of resource: ResourceRecord) throws {
        if let asset = try assetID(of: resource) { try rememberFormerState(of: asset) }
        try connection.run("UPDATE resource SET role = \(role.rawValue) WHERE id = \(resource.id)")
    }

    package func forgetStaleRenditions(of hash: ContentHash) throws {
        try connection.run("DELETE FROM stale_rendition WHERE sha256 = \(hash.bytes)")
    }

    /// Takes a path off the list of files to delete. It does not touch the file.
    package func forgetGarbage(_ path: FilePath) throws {
        try connection.run("DELETE FROM garbage WHERE path = \(path.bytes)")
    }
}
