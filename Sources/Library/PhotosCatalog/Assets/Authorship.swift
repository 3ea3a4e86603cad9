/// Which program saved an asset through the legacy API, which lets only that program replace it.
package struct Authorship: Sendable {
    package let program: String
    /// The asset that this one is a modified copy of.
    package let original: AssetID?
}

extension CatalogReader {
    /// Returns the program recorded as an asset's author, with the asset's original. Nil when none is recorded.
    package func authorship(of asset: AssetID) throws -> Authorship? {
        try connection.first("SELECT program, original_id FROM authorship WHERE asset_id = \(asset)") {
            Authorship(program: $0.text(), original: $0.optionalInt())
        }
    }
}

extension Transaction {
    package func setAuthor(_ program: String, original: AssetID?, of asset: AssetID) throws {
        try connection.run("INSERT OR REPLACE INTO authorship VALUES (\(asset), \(program), \(original))")
    }
}
