import Foundation
import PhotosCore

// These see every asset, trashed ones too.
extension CatalogReader {
    package func asset(_ id: AssetID) throws -> AssetRecord? { try assets(where: "id = \(id)").first }

    /// Returns the asset with this identifier. It also finds an asset by the identifier of one that was merged into it.
    package func asset(uuid: String) throws -> AssetRecord? {
        try asset(ownUUID: uuid) ?? presentUUID(for: uuid).flatMap(asset(ownUUID:))
    }

    /// Returns the asset that has this identifier itself, without following merges.
    package func asset(ownUUID uuid: String) throws -> AssetRecord? { try assets(where: "uuid = \(uuid)").first }

    package func assetID(ownUUID uuid: String) throws -> AssetID? {
        try connection.int("SELECT id FROM asset WHERE uuid = \(uuid)")
    }

    /// The asset as it was at a sequence number that some live ``Snapshot`` holds.
    package func asset(_ id: AssetID, at sequence: Int) throws -> AssetRecord? {
        if let present = try asset(id), present.since <= sequence { return present }
        return try connection.first(
            """
            SELECT \(raw: AssetRecord.columns) FROM past_asset
            WHERE id = \(id) AND until > \(sequence) AND since <= \(sequence)
            """, AssetRecord.init)
    }

    /// Like ``asset(_:at:)`` for each id in turn, but with one query for all that have not changed since.
    func assets(_ ids: [AssetID], at sequence: Int) throws -> [AssetRecord] {
        let unchanged = try connection.all(
            "SELECT \(raw: AssetRecord.columns) FROM asset WHERE id IN \(list: ids) AND +since <= \(sequence)",
            AssetRecord.init)
        let places = Dictionary(unchanged.indices.map { (unchanged[$0].id, $0) }) { first, _ in first }
        return try ids.compactMap { id in try places[id].map { unchanged[$0] } ?? asset(id, at: sequence) }
    }

    package func assets(contentIdentifier: String) throws -> [AssetRecord] {
        try assets(where: "content_id = \(contentIdentifier)")
    }

    package func assets(inBurst identifier: String) throws -> [AssetRecord] {
        try assets(where: "burst_id = \(identifier)")
    }

    package func assetIDs(uuids: [String]) throws -> [AssetID] {
        try connection.all("SELECT id FROM asset WHERE uuid IN \(list: addingPresentUUIDs(to: uuids)) ORDER BY id") {
            $0.int()
        }
    }

    /// The row number of the asset that was added last, or 0 if there is none.
    package func newestAssetID() throws -> AssetID { try connection.int("SELECT ifnull(max(id), 0) FROM asset") ?? 0 }

    package func assetIDs(trashedBefore date: Date) throws -> [AssetID] {
        try connection.all("SELECT id FROM asset WHERE trashed_at < \(date)") { $0.int() }
    }

    /// How many assets there are of each kind. The cost does not grow with the library.
    package func assetCounts() throws -> [(kind: AssetKind, count: Int)] {
        try connection.all("SELECT kind, count FROM tally WHERE scope = 0") {
            (AssetKind(rawValue: $0.int()), $0.int())
        }
    }

    /// Returns the assets that meet an SQL condition, in order of addition.
    func assets(where condition: SQL) throws -> [AssetRecord] {
        try connection.all("SELECT \(raw: AssetRecord.columns) FROM asset WHERE \(condition)", AssetRecord.init)
            .sorted { $0.id < $1.id }
    }
}
