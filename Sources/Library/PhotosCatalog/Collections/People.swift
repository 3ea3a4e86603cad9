import PhotosCore

// A person is an album. Its members are the assets that an import or the owner has put there, and they sync and export
// as any album's do. The assets in which a model has recognized the face are kept apart, on this device alone.
extension CatalogReader {
    /// Every person's album, hidden and unnamed ones too.
    package func personAlbums() throws -> [CollectionRecord] { try collections(where: Self.isPerson) }

    /// A value that changes whenever a person's name, members or recognized assets do.
    package func peopleRevision() throws -> [Int] {
        try connection.first("SELECT count(*), max(since) FROM collection WHERE \(Self.isPerson)") {
            [$0.int(), $0.int()]
        } ?? []
    }

    /// Returns each person's UUID, and whether their album has a member. One in Recently Deleted counts.
    package func peopleAndWhetherTheyHaveMembers() throws -> [String: Bool] {
        let rows = try connection.all(
            """
            SELECT uuid, EXISTS (SELECT 1 FROM member WHERE album_id = collection.id)
            FROM collection WHERE \(Self.isPerson)
            """
        ) { ($0.text(), $0.int() != 0) }
        return Dictionary(rows) { $1 }
    }

    private static var isPerson: SQL {
        "kind = \(CollectionKind.album.rawValue) AND subtype = \(CollectionRecord.personAlbum)"
    }

    /// In order of addition to the library.
    package func recognizedAssets(of person: CollectionID) throws -> [AssetID] {
        try connection.all("SELECT asset_id FROM recognized WHERE album_id = \(person) ORDER BY asset_id") { $0.int() }
    }

    package func recognizedPeople(in asset: AssetID) throws -> [CollectionRecord] {
        try collections(where: "id IN (SELECT album_id FROM recognized WHERE asset_id = \(asset))")
    }

    /// Visits each asset that has tags or decisions about people.
    package func scanAssetsWithPeople(_ visit: (AssetRecord) throws -> Void) throws {
        try connection.scan(
            """
            SELECT \(raw: AssetRecord.columns) FROM asset INDEXED BY asset_with_people
            WHERE people IS NOT NULL OR person_decisions IS NOT NULL
            """
        ) { row in
            try visit(AssetRecord(&row))
            return true
        }
    }
}

extension Transaction {
    /// Makes these the assets in which a person is recognized. Members of the album, and assets that have gone, are
    /// left out.
    package func setRecognizedAssets(_ assets: Set<AssetID>, of person: CollectionID) throws {
        guard try collection(person) != nil else { return }
        let known = Set(try recognizedAssets(of: person))
        let departed = Array(known.subtracting(assets))
        var changes = try connection.run(
            "DELETE FROM recognized WHERE album_id = \(person) AND asset_id IN \(list: departed)")
        changes += try connection.run(
            """
            INSERT INTO recognized SELECT \(person), id FROM asset a WHERE id IN \(list: Array(assets.subtracting(known)))
                AND NOT EXISTS (SELECT 1 FROM member WHERE album_id = \(person) AND asset_id = a.id)
            """)
        if changes > 0 { try touchCollection(person) }
    }

    /// Marks a person as changed, after a decision that adds and removes no member.
    package func touchPerson(_ person: CollectionID) throws { try touchCollection(person) }
}
