import Foundation
import PhotosCore

/// Something in a library that a search can name.
package struct SearchName: Hashable, Sendable {
    package enum Category: Sendable {
        case person, place, camera, date, kind
    }

    package let text: String
    package let category: Category

    static let equipmentColumns = ["camera_model", "camera_make", "lens_model"]

    /// Whether some words are this whole name, apart from case, accents and punctuation.
    package func isSpelled(_ words: String) -> Bool { text.searchWords == words.searchWords }

    package func hasWord(_ word: String) -> Bool { text.searchWords.contains { [$0] == word.searchWords } }
}

extension CatalogReader {
    /// The names that have a word beginning with `start`, and that a search with the default options would find an
    /// asset by. So a place where only hidden or deleted photos were taken is not among them.
    package func searchNames(containing start: String, limit: Int, now: ClockTime) throws -> [SearchName] {
        guard !start.searchWords.isEmpty else { return [] }
        let wanted = start.wordStarts
        var candidates: [(name: SearchName, condition: SQL)] = []
        func offer(_ text: String, _ category: SearchName.Category, where condition: @autoclosure () -> SQL) {
            if text.wordStarts.contains(wanted) {
                candidates.append((SearchName(text: text, category: category), condition()))
            }
        }
        for person in try personAlbums() where person.isListed {
            let assets: SQL = """
                SELECT asset_id FROM member WHERE album_id = \(person.id)
                UNION ALL SELECT asset_id FROM recognized WHERE album_id = \(person.id)
                """
            offer(person.title ?? "", .person, where: "a.id IN (\(assets))")
        }
        for place in try distinctValues(of: "place_name") {
            for part in place.components(separatedBy: ", ") { offer(part, .place, where: "a.place_name = \(place)") }
        }
        for column in SearchName.equipmentColumns {
            for value in try distinctValues(of: column) { offer(value, .camera, where: "a.\(raw: column) = \(value)") }
        }
        for (text, category) in try vocabulary() {
            guard text.wordStarts.contains(wanted), let meaning = SearchTerm.all(in: text, now: now).first?.meaning
            else { continue }
            offer(text, category, where: meaning.sql)
        }

        let shown = KindTest(with: .source(.userLibrary), without: KindTest.visible.mask)
        var names: [SearchName] = []
        // Names that begin with the typed letters come before those that have them in a later word.
        let ordered = candidates.sorted {
            $0.name.text.wordStarts.hasPrefix(wanted) && !$1.name.text.wordStarts.hasPrefix(wanted)
        }
        for (name, condition) in ordered where names.count < limit && !names.contains(where: { $0.text == name.text }) {
            if try connection.int("SELECT 1 FROM asset a WHERE \(condition) AND \(shown.sql) LIMIT 1") != nil {
                names.append(name)
            }
        }
        return names
    }

    /// The kinds of asset under one name each, the months and seasons, and the years that the library spans.
    private func vocabulary() throws -> [(text: String, category: SearchName.Category)] {
        let kinds = [
            "Photos", "Videos", "Favorites", "Live Photos", "Selfies", "Screenshots", "Screen recordings", "Panoramas",
            "Portraits", "Bursts", "Slow motion", "Time-lapse", "Long exposures", "RAW", "Animated", "Edited",
        ]
        let ends = try ["min", "max"].compactMap { end in
            try connection.first("SELECT \(raw: end)(created_at) FROM asset") { $0.optionalDate() } ?? nil
        }.map { ClockTime(secondsSince1970: $0.timeIntervalSince1970).year }
        let years = ends.isEmpty ? [] : (ends[0] - 1...ends[1] + 1).reversed().map(String.init)
        let periods = (DatePhrases.monthNames + ["spring", "summer", "autumn", "winter"]).map(\.capitalized)
        return kinds.map { ($0, .kind) } + (periods + years).map { ($0, .date) }
    }
}
