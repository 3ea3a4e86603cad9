import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosModels

/// What a search by content looks for, ready to be run on any set of assets.
package struct ContentQuery: Sendable {
    /// Which scores count as a match. There is no clean line, so a match must be good by itself, better than the
    /// library's ordinary picture, and near the best.
    private struct Cutoff {
        /// The least score is kept within this range.
        let range: ClosedRange<Float>
        /// Words that mean little, such as a file's name, are somewhat like every picture.
        let aboveMedian: Float
        let belowBest: Float

        static let forWords = Cutoff(range: 0.07...0.11, aboveMedian: 0.04, belowBest: 0.05)
        static let forPictures = Cutoff(range: 0.75...0.75, aboveMedian: 0, belowBest: 0.25)

        func leastScore(median: Float?, best: Float) -> Float {
            let clearOfMedian = min((median ?? 0) + aboveMedian, range.upperBound)
            return max(range.lowerBound, clearOfMedian, best - belowBest)
        }
    }

    private static let longestShortlist = 20_000

    private let index: ContentIndex
    private let vector: [Float]
    private let cutoff: Cutoff
    /// The asset that others are to be like, which is no result itself.
    private let example: AssetID?

    /// Looks for what some words describe.
    package init(description: String, in library: Library, models: ModelFolder) throws {
        vector = try LoadedModels.descriptions.use(in: models) { try $0.vector(of: description) }
        cutoff = .forWords
        example = nil
        index = try library.part()
        try index.refresh()
    }

    /// Looks for pictures like an asset's. That needs no model, only the vectors that are stored.
    package init(like asset: AssetRecord, in library: Library) throws {
        let index: ContentIndex = try library.part()
        try index.refresh()
        guard let vector = try library.read({ try index.vector(of: asset.id, in: $0) }) else {
            throw PhotoError(.notSupportedForAsset, "\(asset.filename) has not been analysed: run `photokit analyze`")
        }
        self.vector = vector
        self.index = index
        cutoff = .forPictures
        example = asset.id
    }

    /// The best of a query's assets, the best first: `limit` of them, or with nil those that match.
    package func best(among query: AssetQuery, limit: Int?, in reader: CatalogReader) throws -> [AssetID] {
        let median = index.medianScore(of: vector)
        let matches =
            try shortlist(for: query, limit: limit, median: median, in: reader)
            ?? index.matches(of: vector, among: assets(of: query, in: reader), in: reader)
        if let limit { return matches.best(limit).map(\.asset) }
        let least = cutoff.leastScore(median: median, best: matches.best(1).first?.score ?? 0)
        return matches.filter { $0.score >= least }.best(.max).map(\.asset)
    }

    /// Scores first, and asks the catalog only about the best, since listing most of a large library takes longer than
    /// scoring all of it.
    ///
    /// - Returns: Matches of the query among which all that are wanted must be. Nil if too few of the best match it.
    private func shortlist(for query: AssetQuery, limit: Int?, median: Float?, in reader: CatalogReader) throws
        -> [ContentIndex.Match]?
    {
        guard query.album == nil, limit ?? 0 <= Self.longestShortlist else { return nil }
        let scored = try index.matches(of: vector, datedAs: query, in: reader)
        let lowestCutoff = cutoff.leastScore(median: median, best: 0)
        let best = limit.map { scored.best(2 * $0 + 50) } ?? scored.filter { $0.score >= lowestCutoff }
        guard best.count <= Self.longestShortlist else { return nil }
        var narrowed = query
        narrowed.require(ids: best.map(\.asset))
        let allowed = Set(try assets(of: narrowed, in: reader))
        guard allowed.count >= limit ?? 0 || best.count == scored.count else { return nil }
        return best.filter { allowed.contains($0.asset) }
    }

    private func assets(of query: AssetQuery, in reader: CatalogReader) throws -> [AssetID] {
        try AssetListing(query, in: reader).allIDs().array.filter { $0 != example }
    }

    /// Puts assets in order, the best first. Those that have not been analysed come last.
    package func ordered(_ assets: [AssetID], in reader: CatalogReader) throws -> [AssetID] {
        (try index.matches(of: vector, among: assets, in: reader).best(.max).map(\.asset) + assets).withoutRepeats
    }
}
