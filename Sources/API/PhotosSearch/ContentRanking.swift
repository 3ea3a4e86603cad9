import Photos
import PhotosAnalysis
import PhotosCatalog
import PhotosCore
import PhotosModels

/// Has a fetch choose its assets by what they show, the best first.
///
/// ```swift
/// let options = PHFetchOptions()
/// options.ranking = try library.ranking(byDescription: "a dog on a beach")
/// options.predicate = NSPredicate(format: "isFavorite == YES")
/// let dogs = PHAsset.fetchAssets(with: options)
/// ```
///
/// The fetch's other options narrow the candidates first. Without a `fetchLimit` the result has the good matches, and
/// with one it has that many, however weak. Sort descriptors change only the order of the assets that were chosen.
public struct ContentRanking: Sendable {
    fileprivate let ranking: any AssetRanking
}

extension PHFetchOptions {
    /// Chooses and orders the assets by their content. Fetches of collections ignore it.
    public var ranking: ContentRanking? {
        get { assetRanking.map(ContentRanking.init) }
        set { assetRanking = newValue?.ranking }
    }
}

extension PHPhotoLibrary {
    /// Ranks pictures and videos by how well some words describe them. The words may be in any language.
    ///
    /// It runs the content model, and throws if that is not installed. Assets that have not been analysed are not
    /// found.
    public func ranking(byDescription words: String) throws -> ContentRanking {
        try withPhotosError { ContentRanking(ranking: try query(for: words)) }
    }

    /// Ranks the other assets by how much they are like one, which must have been analysed.
    public func ranking(like asset: PHAsset) throws -> ContentRanking {
        try withPhotosError { ContentRanking(ranking: try ContentQuery(like: asset.record, in: engine())) }
    }

    /// Ranks by all that a person has typed in a search box, such as `dog on a beach 2019 norway`.
    ///
    /// First come the assets that the same text finds as a `searchText`. Then come those that show what its other words
    /// describe, among the assets of its dates, kinds, people, places and cameras.
    ///
    /// - Returns: Nil if the text has no such other words. A `searchText` then finds all that there is.
    public func ranking(forSearch text: String) throws -> ContentRanking? {
        let (description, filters) = try parts(ofSearch: text)
        guard !description.isEmpty else { return nil }
        return try withPhotosError {
            ContentRanking(
                ranking: SearchRanking(
                    library: self, text: text, filters: filters, content: try query(for: description)))
        }
    }

    /// How many of the library's files the content model has looked at. A ranking finds only those.
    public func analyzedFileCount() throws -> Int { try asOwner { try $0.part(ContentIndex.self).refresh() } }

    private func query(for description: String) throws -> ContentQuery {
        try ContentQuery(description: description, in: engine(), models: .standard)
    }

    /// Splits a search into the words that describe a picture and those that narrow the candidates. Little words stay
    /// in a description where they stand between two of its own, as in `dog on a beach`.
    private func parts(ofSearch text: String) throws -> (description: String, filters: String) {
        var rest = text.split(whereSeparator: \.isWhitespace)[...]
        var description: [Substring] = []
        var filters: [String] = []
        var followsDescription = false
        for term in try searchTerms(in: text) {
            let words = term.text.split(separator: " ")
            let start = words.first.flatMap(rest.firstIndex) ?? rest.startIndex
            if term.category == .text {
                description += (followsDescription ? Array(rest[..<start]) : []) + words
            } else {
                filters.append(term.text)
            }
            followsDescription = term.category == .text
            rest = rest[start...].dropFirst(words.count)
        }
        return (description.joined(separator: " "), filters.joined(separator: " "))
    }
}

extension ContentQuery: AssetRanking {}

private struct SearchRanking: AssetRanking {
    let library: PHPhotoLibrary
    let text: String
    let filters: String
    let content: ContentQuery

    func best(among query: AssetQuery, limit: Int?, in reader: CatalogReader) throws -> [AssetID] {
        var literal = query
        try library.narrow(&literal, toSearch: text, in: reader)
        var filtered = query
        if !filters.isEmpty { try library.narrow(&filtered, toSearch: filters, in: reader) }
        let named = try content.ordered(AssetListing(literal, in: reader).allIDs().array, in: reader)
        let all = try (named + content.best(among: filtered, limit: limit, in: reader)).withoutRepeats
        return Array(all.prefix(limit ?? .max))
    }
}
