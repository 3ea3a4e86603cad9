import Foundation
import PhotosCore

/// All that a map needs of one asset.
package struct LocatedAsset {
    package let id: AssetID
    package let location: Coordinate
    package let placeName: String?
    package let date: Date?
}

extension CatalogReader {
    /// Visits the assets of the timeline that have a location. Hidden and deleted ones are not among them.
    ///
    /// - Parameter ids: The assets to look at, or nil for all.
    package func scanLocatedAssets(among ids: [AssetID]?, _ visit: (LocatedAsset) -> Void) throws {
        let timeline = KindTest(with: .source(.userLibrary), without: KindTest.visible.mask)
        let chosen: SQL = ids.map { "id IN \(list: $0)" } ?? "1"
        // The index of places would lead to the rows in no order, which is slower than reading them all.
        try connection.scan(
            """
            SELECT id, latitude, longitude, place_name, created_at FROM asset a NOT INDEXED
            WHERE \(chosen) AND latitude IS NOT NULL AND \(timeline.sql)
            """
        ) { row in
            let id = row.int()
            guard let location = Coordinate(&row) else { return true }
            visit(LocatedAsset(id: id, location: location, placeName: row.optionalText(), date: row.optionalDate()))
            return true
        }
    }

    /// The assets that were added, changed or purged after a revision. Nil if the history does not reach back to it.
    package func assetIDs(changedAfter sequence: Int) throws -> Set<AssetID>? {
        let latest = try latestSequence()
        guard try sequence >= oldestSequence(), sequence <= latest else { return nil }
        return try touchedAssets(after: sequence, through: latest, album: nil).changed
    }
}
