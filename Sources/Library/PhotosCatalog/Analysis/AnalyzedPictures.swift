import PhotosCore

/// The first eight bytes of a file's hash. A million of them fit in memory, and no two files of a library share them.
package struct FileKey: Hashable, Sendable {
    package let bits: UInt64

    package init(_ hash: ContentHash) { self = hash.bytes.withUnsafeBytes(FileKey.init(hash:)) }

    init(hash: UnsafeRawBufferPointer) { bits = hash.prefix(8).reduce(0) { $0 << 8 | UInt64($1) } }
}

/// What analysis needs to know of every asset.
package struct AssetPicture: Equatable, Sendable {
    /// The file that is analysed. Nil for a sound, and for an asset whose files the library has never had.
    package let file: FileKey?
    /// In seconds since 2001.
    package let takenAt: Double
    /// Whether a fetch with the default options shows the asset.
    package let isVisible: Bool
    /// A hash of its tags and decisions about people, by which a change to them is noticed. It holds in one process.
    let peopleHash: Int32
}

// The file that is analysed is the video or else the still, and in either case the edit before the original.
extension CatalogReader {
    private static let analyzedRoles: [ResourceRole] = [
        .fullSizeVideo, .video, .fullSizePhoto, .photo, .alternatePhoto,
    ]

    /// The blob that is analysed for the asset `a`.
    private static var analyzedBlob: SQL {
        let ranks = analyzedRoles.enumerated().map { "WHEN \($1.rawValue) THEN \($0)" }.joined(separator: " ")
        return """
            (SELECT blob_id FROM resource WHERE asset_id = a.id AND blob_id IS NOT NULL
                AND role IN \(list: analyzedRoles.map(\.rawValue)) ORDER BY CASE role \(raw: ranks) END LIMIT 1)
            """
    }

    package func analyzedResource(of asset: AssetID) throws -> ResourceRecord? {
        let present = try resources(of: asset).filter { $0.blob != nil }
        return Self.analyzedRoles.lazy.compactMap { role in present.first { $0.role == role } }.first
    }

    /// Visits each asset that has changed after a revision.
    package func scanPictures(changedAfter sequence: Int, _ visit: (AssetID, AssetPicture) -> Void) throws {
        try connection.scan(
            """
            SELECT a.id, (SELECT sha256 FROM blob WHERE id = \(Self.analyzedBlob)), ifnull(a.created_at, a.added_at), a.kind,
                ifnull(a.people, '') || ifnull(a.person_decisions, '')
            FROM asset a INDEXED BY asset_by_kind WHERE a.kind IN (SELECT kind FROM tally WHERE scope = 0) AND a.since > \(sequence)
            """
        ) { row in
            let id = row.int()
            let file = row.withBytes { $0.isEmpty ? nil : FileKey(hash: $0) }
            let takenAt = row.double()
            let isVisible = KindTest.visible.matches(AssetKind(rawValue: row.int()))
            let peopleHash = Int32(truncatingIfNeeded: row.text().hashValue)
            visit(id, AssetPicture(file: file, takenAt: takenAt, isVisible: isVisible, peopleHash: peopleHash))
            return true
        }
    }

    package func hasBlob(_ file: ContentHash) throws -> Bool {
        try connection.int("SELECT 1 FROM blob WHERE sha256 = \(file.bytes)") != nil
    }

    /// The assets for which this file is the one that is analysed.
    package func assetIDs(showing file: ContentHash) throws -> [AssetID] {
        try connection.all(
            """
            SELECT a.id FROM blob b CROSS JOIN resource r ON r.blob_id = b.id CROSS JOIN asset a ON a.id = r.asset_id
            WHERE b.sha256 = \(file.bytes) AND b.id = \(Self.analyzedBlob)
            """
        ) { $0.int() }
    }
}
