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

    /// Observers learn of resources only through their asset, so update an existing one as well.
    package func add(_ resource: ResourceRecord, to asset: AssetID) throws {
        try connection.run(
            """
            INSERT INTO resource(asset_id, role, blob_id, filename, content_type, width, height, orientation, duration)
            VALUES (\(asset), \(resource.role.rawValue), \(resource.blob?.id), \(resource.filename.composed),
                \(resource.contentType), \(resource.size.width), \(resource.size.height),
                \(resource.orientation.rawValue), \(resource.duration.isFinite ? resource.duration : 0))
            """)
    }

    package func setRole(_ role: ResourceRole, of resource: ResourceRecord) throws {
        try connection.run("UPDATE resource SET role = \(role.rawValue) WHERE id = \(resource.id)")
    }

    /// If nothing else has the same bytes, their managed file is queued as garbage.
    package func remove(_ resource: ResourceRecord) throws {
        let blob = try resource.blob.flatMap { try uses(of: $0).count > 1 ? nil : $0 }
        if let blob { try dismissSources(of: resource, blob: blob) }
        try connection.run("DELETE FROM resource WHERE id = \(resource.id)")
        guard let blob, try uses(of: blob).isEmpty else { return }
        try connection.run(
            """
            INSERT OR IGNORE INTO garbage SELECT path, \(blob.hash.bytes) FROM location
            WHERE blob_id = \(blob.id) AND kind = \(BlobLocation.Kind.managed.rawValue)
            """)
        try connection.run("DELETE FROM location WHERE blob_id = \(blob.id)")
        try connection.run("DELETE FROM origin WHERE blob_id = \(blob.id)")
        try connection.run("DELETE FROM blob WHERE id = \(blob.id)")
    }

    package func forgetGarbage(_ path: FilePath) throws {
        try connection.run("DELETE FROM garbage WHERE path = \(path.bytes)")
    }
}
