import PhotosCore

// Hidden and trashed assets keep their places in albums. Fetches leave them out.
extension CatalogReader {
    /// Returns the ids of an album's assets whose kind passes `test`, in the album's order.
    package func members(of album: CollectionID, passing test: KindTest = KindTest()) throws -> [AssetID] {
        try connection.all(
            """
            SELECT asset_id FROM member CROSS JOIN asset a ON a.id = asset_id
            WHERE album_id = \(album) AND \(test.sql) ORDER BY position
            """
        ) { $0.int() }
    }

    /// Returns an asset's position in an album. Nil when the asset is not in the album.
    package func position(of asset: AssetID, inAlbum album: CollectionID) throws -> Position? {
        try connection.first("SELECT position FROM member WHERE album_id = \(album) AND asset_id = \(asset)") {
            Position($0.bytes())
        }
    }

    /// The position just before `limit`, or the last of all.
    package func lastPosition(inAlbum album: CollectionID, before limit: Position? = nil) throws -> Position? {
        let bound: SQL = limit.map { "AND position < \($0.bytes)" } ?? ""
        return try connection.first(
            "SELECT position FROM member WHERE album_id = \(album) \(bound) ORDER BY position DESC LIMIT 1"
        ) { Position($0.bytes()) }
    }
}

extension Transaction {
    /// Adds assets at the end of an album. Those already in it stay where they are.
    package func append(_ assets: [AssetID], toAlbum album: CollectionID) throws {
        try place(
            assets.withoutRepeats.filter { try position(of: $0, inAlbum: album) == nil }, inAlbum: album,
            before: nil)
    }

    /// Adds or moves assets so that they stand together, in this order, just before a member or else at the end.
    package func place(_ assets: [AssetID], inAlbum album: CollectionID, before anchor: AssetID?) throws {
        let high = try anchor.flatMap { try position(of: $0, inAlbum: album) }
        let positions = Position.spread(
            assets.count, after: try lastPosition(inAlbum: album, before: high), before: high)
        for (asset, position) in zip(assets, positions) { try setPosition(position, of: asset, inAlbum: album) }
    }

    package func remove(_ asset: AssetID, fromAlbum album: CollectionID) throws {
        try setPosition(nil, of: asset, inAlbum: album)
    }

    /// Puts an asset at a position in an album. Nil takes the asset out.
    package func setPosition(_ new: Position?, of asset: AssetID, inAlbum album: CollectionID) throws {
        let old = try position(of: asset, inAlbum: album)
        guard old != new else { return }
        guard let kind = try connection.int("SELECT kind FROM asset WHERE id = \(asset)") else {
            throw PhotoError(.notFound, "the asset is no longer in the library")
        }
        let key: SQL = "album_id = \(album) AND asset_id = \(asset)"
        if old != nil {
            try connection.run(
                """
                INSERT INTO past_member SELECT album_id, asset_id, \(sequence), position, since FROM member
                WHERE \(key) AND since < \(sequence)
                """)
        }
        // Until there is a remote, adding a member needs no clock, since any move or removal of it must be later.
        if !isMerging, try old != nil || hasRemote.get() { try stampMembership(of: asset, inAlbum: album) }
        if let new {
            try connection.run("INSERT OR REPLACE INTO member VALUES (\(album), \(asset), \(new.bytes), \(sequence))")
        } else {
            try connection.run("DELETE FROM member WHERE \(key)")
        }
        if old == nil || new == nil { try count(new == nil ? -1 : 1, of: AssetKind(rawValue: kind), in: album) }
        try log(.membership, asset, album: album, existed: old != nil, exists: new != nil)
        undoRecorder?.noteMember(of: album, was: old != nil, is: new != nil)
        try touchCollection(album)
    }

    /// Records when an asset's place in an album changed, and queues the asset for sync.
    private func stampMembership(of asset: AssetID, inAlbum album: CollectionID) throws {
        let uuids = try connection.first(
            "SELECT a.uuid, c.uuid FROM asset a, collection c WHERE a.id = \(asset) AND c.id = \(album)"
        ) { (asset: $0.text(), album: $0.text()) }
        guard let uuids else { return }
        try stamp(Field.Family.album[uuids.album], of: uuids.asset)
        try addToOutbox(uuids.asset, isAsset: true)
    }
}
