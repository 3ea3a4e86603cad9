import PhotosCatalog

/// Chooses and orders the assets of a fetch by something that the catalog does not know, such as what they show.
package protocol AssetRanking: Sendable {
    /// Returns some of a query's assets, the best first.
    ///
    /// - Parameter limit: How many are wanted, however weak. With nil, the ranking decides which are good enough.
    func best(among query: AssetQuery, limit: Int?, in reader: CatalogReader) throws -> [AssetID]
}
