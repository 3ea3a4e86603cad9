import Foundation
import PhotosCore

extension Transaction {
    func updateTextIndex(from old: AssetRecord?, to new: AssetRecord?) throws {
        guard old?.searchableText != new?.searchableText else { return }
        if let old { try connection.run("DELETE FROM asset_text WHERE rowid = \(old.id)") }
        if let new { try index(new) }
    }

    /// Whether the index agrees with the words that it was given. FTS5 can tell only in a write.
    package func textIndexIsSound() throws -> Bool {
        do { try connection.run("INSERT INTO asset_text(asset_text) VALUES ('integrity-check')") } catch let error
            as PhotoError where error.isDatabaseDamage
        { return false }
        return true
    }

    func rebuildTextIndex() throws {
        try connection.run("INSERT INTO asset_text(asset_text) VALUES ('rebuild')")
        try connection.run("DELETE FROM asset_text WHERE rowid NOT IN (SELECT id FROM asset)")
        for case let asset? in try assetsWithWrongWords().map(asset) {
            try connection.run("DELETE FROM asset_text WHERE rowid = \(asset.id)")
            try index(asset)
        }
    }

    /// Adds an asset's searchable text to the search index.
    private func index(_ asset: AssetRecord) throws {
        try connection.run(
            "INSERT INTO asset_text(rowid, words) VALUES (\(asset.id), \(asset.searchableText.separatingWords))")
    }
}

extension CatalogReader {
    /// The assets whose entry in the search index is missing or out of date.
    func assetsWithWrongWords() throws -> [AssetID] {
        var wrong: [AssetID] = []
        try connection.scan("SELECT \(raw: AssetRecord.columns) FROM asset") { row in
            let asset = AssetRecord(&row)
            let words = try connection.first("SELECT words FROM asset_text WHERE rowid = \(asset.id)") { $0.text() }
            if words != asset.searchableText.separatingWords { wrong.append(asset.id) }
            return true
        }
        return wrong
    }
}

extension AssetRecord {
    fileprivate var searchableText: String {
        ([filename, title, caption, placeName].compactMap { $0 } + keywords).joined(separator: "\n")
    }
}

extension String {
    /// Thai, kana and ideographs are written without spaces. Each counts as a word, so any run of them is found.
    var separatingWords: String {
        if isASCII { return self }
        var spaced = ""
        for scalar in unicodeScalars {
            let standsAlone =
                scalar.properties.isIdeographic || (0x3040...0x30FF).contains(scalar.value)
                || (0x0E00...0x0E7F).contains(scalar.value)
            spaced += standsAlone ? " \(scalar) " : String(scalar)
        }
        return spaced
    }

    /// The term as an FTS5 prefix query. It is quoted, so that any operators in it count as plain text.
    var prefixQuery: String {
        "\""
            + String(
                String.UnicodeScalarView(
                    composed.separatingWords.unicodeScalars.map { $0 == "\"" || $0 == "\0" ? " " : $0 })) + "\" *"
    }

    /// The words of a text, folded as the index folds them.
    var searchWords: [Substring] {
        TextOptions.loose.fold(separatingWords).split { !$0.isLetter && !$0.isNumber }
    }
}
