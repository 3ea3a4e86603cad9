import Foundation
import PhotosCore

extension CatalogReader {
    private static let blobColumns = "b.id, b.sha256, b.size, b.damage, b.decoder_version, l.kind, l.path"
    private static let nearestLocation = """
        LEFT JOIN location l ON l.blob_id = b.id AND (l.kind, l.path) =
            (SELECT kind, path FROM location WHERE blob_id = b.id ORDER BY kind LIMIT 1)
        """

    /// The files of an asset as they are now, in the order of their roles.
    package func resources(of asset: AssetID) throws -> [ResourceRecord] {
        try connection.all(
            """
            SELECT r.id, r.role, r.filename, r.content_type, r.width, r.height, r.orientation, r.duration,
                \(raw: Self.blobColumns)
            FROM resource r LEFT JOIN blob b ON b.id = r.blob_id \(raw: Self.nearestLocation) WHERE r.asset_id = \(asset)
            """
        ) { row in
            let id = row.int()
            var resource = ResourceRecord(
                role: ResourceRole(rawValue: row.int()) ?? .adjustmentData, filename: row.text(),
                contentType: row.text(), size: PixelSize(width: row.int(), height: row.int()),
                orientation: Orientation(rawValue: row.int()) ?? .up, duration: row.double(), blob: BlobRecord(&row))
            resource.id = id
            return resource
        }.sorted { ($0.role.rawValue, $0.id) < ($1.role.rawValue, $1.id) }
    }

    /// Returns the blob with this hash and its nearest copy. Nil when the catalog has no such blob.
    package func blob(_ hash: ContentHash) throws -> BlobRecord? {
        try connection.first(
            "SELECT \(raw: Self.blobColumns) FROM blob b \(raw: Self.nearestLocation) WHERE b.sha256 = \(hash.bytes)",
            BlobRecord.init) ?? nil
    }

    /// Returns the assets that have these bytes, in order of addition, with the role that the bytes have in each.
    package func uses(of blob: BlobRecord) throws -> [(asset: AssetID, role: ResourceRole)] {
        try connection.all("SELECT asset_id, role FROM resource WHERE blob_id = \(blob.id) ORDER BY asset_id") {
            ($0.int(), ResourceRole(rawValue: $0.int()) ?? .adjustmentData)
        }
    }

    /// Returns the managed files that no row needs any more, and that may still be on disk.
    package func garbage() throws -> [(path: FilePath, hash: ContentHash)] {
        try connection.all("SELECT path, sha256 FROM garbage") {
            (FilePath(bytes: $0.bytes()), ContentHash(bytes: $0.bytes()))
        }
    }

    /// The deleted files whose thumbnails and previews may still be in the cache.
    package func staleRenditions() throws -> [ContentHash] {
        try connection.all("SELECT sha256 FROM stale_rendition") { ContentHash(bytes: $0.bytes()) }
    }

    package func hasGarbage() throws -> Bool {
        try connection.int("SELECT 1 FROM garbage UNION ALL SELECT 1 FROM stale_rendition LIMIT 1") != nil
    }

    /// Returns the number and total size of the files that have a copy of this kind.
    package func storage(_ kind: BlobLocation.Kind) throws -> (files: Int, bytes: Int) {
        try connection.first(
            """
            SELECT count(*), total(size) FROM blob
            WHERE EXISTS (SELECT 1 FROM location WHERE blob_id = blob.id AND kind = \(kind.rawValue))
            """
        ) { ($0.int(), $0.int()) } ?? (0, 0)
    }

    package func damagedFileCount() throws -> Int {
        try connection.int("SELECT count(*) FROM blob WHERE damage IS NOT NULL") ?? 0
    }
}

extension BlobRecord {
    fileprivate init?(_ row: inout Row) {
        guard let id = row.optionalInt() else { return nil }
        let hash = ContentHash(bytes: row.bytes())
        let byteCount = row.int()
        let reason = row.optionalText()
        let decoderVersion = row.int()
        let location = BlobLocation.Kind(rawValue: row.text()).map { BlobLocation($0, FilePath(bytes: row.bytes())) }
        self.init(
            id: id, hash: hash, byteCount: byteCount,
            damage: reason.map { Damage(reason: $0, decoderVersion: decoderVersion) }, location: location)
    }
}
