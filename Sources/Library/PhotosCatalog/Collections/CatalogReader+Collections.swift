import Foundation

extension CatalogReader {
    package func collection(_ id: CollectionID) throws -> CollectionRecord? {
        try collections(where: "id = \(id)").first
    }

    package func collections(uuids: [String]) throws -> [CollectionRecord] {
        try collections(where: "uuid IN \(list: uuids)")
    }

    /// Returns the collections of a kind: albums and folders in order of creation, moments and their lists oldest
    /// first.
    package func collections(of kind: CollectionKind) throws -> [CollectionRecord] {
        try collections(where: "kind = \(kind.rawValue)", order: "start_at, id")
    }

    /// Returns what a folder or a cluster holds, in its order. Nil gives the person's top level.
    package func children(of parent: CollectionID?) throws -> [CollectionRecord] {
        try collections(
            where: parent == nil ? "parent_id IS NULL AND position IS NOT NULL" : "parent_id = \(parent)",
            order: "position, start_at, id")
    }

    /// The position of the child just before `limit`, or of the last of all.
    func lastChildPosition(in parent: CollectionID?, before limit: Position? = nil) throws -> Position? {
        let bound: SQL = limit.map { "AND position < \($0.bytes)" } ?? ""
        return try connection.first("SELECT max(position) FROM collection WHERE parent_id IS \(parent) \(bound)") {
            $0.optionalBytes().map(Position.init)
        } ?? nil
    }

    package func albums(containing asset: AssetID) throws -> [CollectionRecord] {
        try collections(where: "id IN (SELECT album_id FROM member WHERE asset_id = \(asset))")
    }

    /// The names of the people whose albums have an asset, in order.
    package func people(in asset: AssetID) throws -> [String] {
        try albums(containing: asset).filter(\.isPerson).compactMap(\.title).sorted()
    }

    func albumIDs(containing asset: AssetID) throws -> [CollectionID] {
        try connection.all("SELECT album_id FROM member WHERE asset_id = \(asset)") { $0.int() }
    }

    /// Returns the collections that meet an SQL condition, each with its number of assets.
    func collections(where condition: SQL, order: SQL = "id") throws -> [CollectionRecord] {
        try connection.all(
            """
            SELECT id, \(raw: CollectionRecord.columns), CASE kind WHEN \(CollectionKind.album.rawValue)
                THEN (SELECT total(count) FROM tally a WHERE scope = collection.id AND \(KindTest.visible.sql))
                    + (SELECT count(*) FROM recognized CROSS JOIN asset a ON a.id = asset_id
                        WHERE album_id = collection.id AND \(KindTest.visible.sql))
                ELSE asset_count END
            FROM collection WHERE \(condition) ORDER BY \(order)
            """, CollectionRecord.init)
    }
}
