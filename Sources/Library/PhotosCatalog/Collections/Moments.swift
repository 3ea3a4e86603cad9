import Foundation
import PhotosCore

/// When and where a moment, or a list of moments, took place.
///
/// A moment has no rows of members. It holds the assets whose dates lie in its span.
package struct MomentSpan: Hashable, Sendable {
    package var start: Date
    package var end: Date
    /// By the local clock at the start.
    package var year: Int
    package var location: Coordinate?
    /// The most photographed first.
    package var placeNames: [String]

    package init(start: Date, end: Date, year: Int, location: Coordinate?, placeNames: [String]) {
        self.start = start
        self.end = end
        self.year = year
        self.location = location
        self.placeNames = placeNames
    }
}

/// All that moments depend on in one asset.
package struct MomentEntry: Hashable, Sendable {
    package let date: Date
    package let offset: Int
    package let location: Coordinate?
    package let placeName: String?
    package let isFolded: Bool
}

extension MomentEntry {
    /// Nil for an asset that is in no moment.
    package init?(_ asset: AssetRecord) {
        guard let date = asset.captureDate, KindTest.inMoments.matches(asset.kind) else { return nil }
        self.init(
            date: date.instant, offset: date.offset, location: asset.location, placeName: asset.placeName,
            isFolded: asset.kind.contains(.folded))
    }
}

extension CatalogReader {
    /// Visits assets from `start` on, oldest first, while `visit` returns true.
    package func scanMomentEntries(from start: Date, _ visit: (MomentEntry) throws -> Bool) throws {
        try connection.scan(
            """
            SELECT created_at, utc_offset, latitude, longitude, place_name, kind & \(AssetKind.folded.rawValue)
            FROM asset a INDEXED BY asset_by_date WHERE created_at >= \(start) AND \(KindTest.inMoments.sql)
            ORDER BY created_at
            """
        ) {
            try visit(
                MomentEntry(
                    date: $0.date(), offset: $0.int(), location: Coordinate(&$0), placeName: $0.optionalText(),
                    isFolded: $0.bool()))
        }
    }

    /// Returns the last moment or list that starts before `date`, or at it if `inclusive`.
    package func last(_ kind: CollectionKind, startingBefore date: Date, inclusive: Bool = false) throws
        -> CollectionRecord?
    {
        try collections(
            where: "kind = \(kind.rawValue) AND start_at \(raw: inclusive ? "<=" : "<") \(date)",
            order: "start_at DESC LIMIT 1"
        ).first
    }

    /// Returns the moments or lists that start in a range, oldest first.
    package func collections(of kind: CollectionKind, startingIn range: Range<Date>, limit: Int = -1) throws
        -> [CollectionRecord]
    {
        try collections(
            where: "kind = \(kind.rawValue) AND start_at >= \(range.lowerBound) AND start_at < \(range.upperBound)",
            order: "start_at LIMIT \(limit)")
    }

    package func moment(containing asset: AssetRecord) throws -> CollectionRecord? {
        try MomentEntry(asset).flatMap { try last(.moment, startingBefore: $0.date, inclusive: true) }
    }
}
