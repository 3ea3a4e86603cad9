import PhotosCore

/// Turns the terms of a search into conditions on assets.
///
/// A term matches an asset that has its words, or that is what the term means. So `2019` finds the photos of that year,
/// and also one whose caption mentions it.
struct AssetSearch {
    private let reader: CatalogReader
    private let pictureText: AnalysisDatabase?
    /// Each with its words folded, and a space before every word.
    private let albums: [(id: CollectionID, words: String)]
    private let equipment: [(column: String, value: String, words: String)]

    /// The usual short names of countries, which the names of places do not have.
    private static let countryNames = [
        "usa": "United States", "us": "United States", "uk": "United Kingdom", "britain": "United Kingdom",
        "holland": "Netherlands", "uae": "United Arab Emirates",
    ]

    init(in reader: CatalogReader, pictureText: AnalysisDatabase?) throws {
        self.reader = reader
        self.pictureText = pictureText
        albums = try reader.connection.all(
            """
            SELECT id, title FROM collection
            WHERE kind = \(CollectionKind.album.rawValue) AND title IS NOT NULL AND NOT is_hidden
            """
        ) { (id: $0.int(), words: $0.text().wordStarts) }
        equipment = try SearchName.equipmentColumns.flatMap { column in
            try reader.distinctValues(of: column).map { (column, $0, $0.wordStarts) }
        }
    }

    func conditions(for terms: [SearchTerm]) throws -> [SQL] {
        var conditions: [SQL] = []
        var plainWords: [String] = []
        for term in terms {
            let alternatives = (term.meaning.map { [$0.sql] } ?? []) + equipmentConditions(for: term.words)
            if alternatives.isEmpty {
                plainWords += term.words
            } else {
                let literal: SQL = "a.id IN \(list: try assetIDs(withWords: term.words))"
                conditions.append("(\((alternatives + [literal]).joined(by: " OR ")))")
            }
        }
        // With no terms at all, the search had only punctuation, and finds nothing.
        if !plainWords.isEmpty || terms.isEmpty {
            conditions.append("a.id IN \(list: try assetIDs(withWords: plainWords))")
        }
        return conditions
    }

    /// The conditions that an asset's camera or lens has a word that begins with a term.
    private func equipmentConditions(for words: [String]) -> [SQL] {
        let start = words.joined(separator: " ").wordStarts
        return Dictionary(grouping: equipment.filter { $0.words.contains(start) }, by: \.column)
            .sorted { $0.key < $1.key }.map { "a.\(raw: $0) IN \(list: $1.map(\.value))" }
    }

    /// The assets in which each of the words begins a word of the name, title, caption, keywords, place, the text in
    /// the picture, or the title of one of their albums.
    private func assetIDs(withWords words: [String]) throws -> [AssetID] {
        var lookups: [(query: String, others: [AssetID])] = []
        var plainQueries: [String] = []
        for word in words where !word.searchWords.isEmpty {
            let spellings = [word] + [Self.countryNames[word.lowercased()]].compactMap(\.self)
            let query = "(\(spellings.map(\.prefixQuery).joined(separator: " OR ")))"
            let others = try assetIDs(inAlbumsNamed: word) + assetIDs(showingText: word)
            if others.isEmpty { plainQueries.append(query) } else { lookups.append((query, others)) }
        }
        // The words that only the index can have go to it together, which intersects them far more cheaply.
        if !plainQueries.isEmpty { lookups.append((plainQueries.joined(separator: " AND "), [])) }
        var found: Set<AssetID>?
        for (query, others) in lookups {
            let indexed = try reader.connection.all("SELECT rowid FROM asset_text WHERE asset_text MATCH \(query)") {
                $0.int()
            }
            found = found?.intersection(indexed + others) ?? Set(indexed + others)
        }
        return (found ?? []).sorted()
    }

    private func assetIDs(inAlbumsNamed word: String) throws -> [AssetID] {
        let start = word.wordStarts
        let named = albums.filter { $0.words.contains(start) }.map(\.id)
        return try reader.connection.all(
            """
            SELECT asset_id FROM member WHERE album_id IN \(list: named)
            UNION ALL SELECT asset_id FROM recognized WHERE album_id IN \(list: named)
            """
        ) { $0.int() }
    }

    private func assetIDs(showingText word: String) throws -> [AssetID] {
        // What was read in pictures can be made again, so its damage must not fail a search of the rest.
        let files = (try? pictureText?.files(withWordStarting: word)) ?? []
        return try files.flatMap(reader.assetIDs(showing:))
    }
}

extension AssetQuery {
    /// Narrows the query to the assets that match every term of a search.
    ///
    /// - Parameter pictureText: The text that has been read in the library's pictures, if any has.
    package mutating func require(_ terms: [SearchTerm], in reader: CatalogReader, pictureText: AnalysisDatabase? = nil)
        throws
    {
        let search = try AssetSearch(in: reader, pictureText: pictureText)
        for condition in try search.conditions(for: terms) { require(condition: condition) }
    }
}

extension CatalogReader {
    /// The values of an indexed column of `asset`. It steps from each to the next through the index, so its cost grows
    /// with their number and not with the library.
    func distinctValues(of column: String) throws -> [String] {
        try connection.all(
            """
            WITH RECURSIVE walk(value) AS (
                SELECT min(\(raw: column)) FROM asset WHERE \(raw: column) IS NOT NULL
                UNION ALL
                SELECT (SELECT min(\(raw: column)) FROM asset WHERE \(raw: column) > value) FROM walk WHERE value IS NOT NULL)
            SELECT value FROM walk WHERE value IS NOT NULL
            """
        ) { $0.text() }
    }
}

extension String {
    /// The folded words with a space before each, so that one text contains another if that begins at a word.
    var wordStarts: String { " " + searchWords.joined(separator: " ") }
}
