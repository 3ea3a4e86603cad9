import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// A part of a search, as the library understands it. Not in Apple's PhotoKit.
///
/// ```swift
/// let terms = try library.searchTerms(in: "videos from New York in 2018")
/// print(terms.map(\.text))    // ["videos", "New York", "2018"]
/// ```
public struct PHSearchTerm: Hashable, Sendable {
    /// What a term is about.
    public enum Category: String, Sendable {
        /// Words that are looked up in names, captions, keywords and the titles of albums.
        case text
        /// A day, a month, a season, a year or a range of dates.
        case date
        /// A kind of asset, such as videos or favourites.
        case kind
        /// A named person.
        case person
        /// A town, a region or a country.
        case place
        /// A camera or a lens.
        case camera
    }

    /// The words, as they are in the search text.
    public let text: String
    /// What they are about.
    public let category: Category
}

extension PHPhotoLibrary {
    /// The most words that the name of a person, a place or a camera is recognized by.
    private static let longestName = 5

    /// Splits a `searchText` into its terms, in order. Words such as `from` and `in` are left out.
    ///
    /// People, places and cameras are recognized only for a program with full access. For others they are `text`.
    public func searchTerms(in text: String) throws -> [PHSearchTerm] {
        try withPhotosError {
            let now = try engine().read(localNow)
            var rest = SearchTerm.all(in: text, now: now)[...]
            var terms: [PHSearchTerm] = []
            while let first = rest.first {
                let named = try namedTerm(atStartOf: rest, now: now)
                let category: PHSearchTerm.Category =
                    switch first.meaning {
                    case nil: .text
                    case .kind: .kind
                    case .period, .month, .season: .date
                    }
                terms.append(named?.term ?? PHSearchTerm(text: first.words.joined(separator: " "), category: category))
                rest = rest.dropFirst(named?.count ?? 1)
            }
            return terms
        }
    }

    /// Completes what a person has begun to type with the library's people, places, cameras, kinds and dates.
    ///
    /// Each suggestion finds an asset that is neither hidden nor deleted. A program without full access gets none.
    public func searchSuggestions(for start: String, limit: Int = 8) throws -> [PHSearchTerm] {
        try withPhotosError {
            try searchNames(containing: start, limit: limit, now: engine().read(localNow)).map(PHSearchTerm.init)
        }
    }

    /// Narrows a query to the assets that a `searchText` finds.
    package func narrow(_ query: inout AssetQuery, toSearch text: String, in reader: CatalogReader) throws {
        let terms = SearchTerm.all(in: text, now: try localNow(in: reader))
        try query.require(terms, in: reader, pictureText: engine().analysisResults().readableText)
    }

    /// The clock in the library's time zone.
    private func localNow(in reader: CatalogReader) throws -> ClockTime {
        let engine = try engine()
        let now = engine.now()
        return ClockTime(
            secondsSince1970: now.timeIntervalSince1970
                + Double(try engine.timeZone(in: reader).secondsFromGMT(for: now)))
    }

    private func searchNames(containing start: String, limit: Int, now: ClockTime) throws -> [SearchName] {
        guard request(.readWrite) == .authorized else { return [] }
        return try engine().read { try $0.searchNames(containing: start, limit: limit, now: now) }
    }

    /// The longest run of terms that is the whole name of a person, a place or a camera, and how many terms that is.
    private func namedTerm(atStartOf terms: ArraySlice<SearchTerm>, now: ClockTime) throws -> (
        term: PHSearchTerm, count: Int
    )? {
        guard let first = terms.first, first.meaning == nil else { return nil }
        let names = try searchNames(containing: first.words[0], limit: 50, now: now)
        for count in (1...min(terms.count, Self.longestName)).reversed() {
            let typed = terms.prefix(count).flatMap(\.words).joined(separator: " ")
            guard let name = names.first(where: { $0.isSpelled(typed) }) else { continue }
            return (PHSearchTerm(text: typed, category: PHSearchTerm(name).category), count)
        }
        // People are mostly called by one word of their name.
        let isPerson = names.contains { $0.category == .person && $0.hasWord(first.words[0]) }
        return isPerson ? (PHSearchTerm(text: first.words[0], category: .person), 1) : nil
    }
}

extension PHSearchTerm {
    fileprivate init(_ name: SearchName) {
        text = name.text
        category =
            switch name.category {
            case .person: .person
            case .place: .place
            case .camera: .camera
            case .date: .date
            case .kind: .kind
            }
    }
}
