import Foundation
import PhotosCatalog

/// The assets in the order of their dates, as pieces for moments.
///
/// Scans or copies that have no date of their own can make one moment of any size, which each batch of their import
/// would read again. So a moment that has no place, and has only gained assets without one, comes as a single piece.
struct AssetPieces {
    private let reader: CatalogReader
    /// The dates of new assets without a place, and of all other changes. Both lists are sorted, and have only the
    /// changes that no stored moment reflects yet.
    private var placelessArrivals: ArraySlice<Date>
    private var otherChanges: ArraySlice<Date>

    init(_ reader: CatalogReader, arrivals: [MomentEntry], otherChanges: Set<Date>) {
        /// Returns whether an entry has no location and no place name, and is not folded.
        func isPlain(_ entry: MomentEntry) -> Bool {
            entry.location == nil && entry.placeName == nil && !entry.isFolded
        }
        self.reader = reader
        placelessArrivals = arrivals.filter(isPlain).map(\.date).sorted()[...]
        self.otherChanges = (otherChanges + arrivals.filter { !isPlain($0) }.map(\.date)).sorted()[...]
    }

    mutating func forgetChanges(before end: Date) {
        placelessArrivals = placelessArrivals.drop { $0 < end }
        otherChanges = otherChanges.drop { $0 < end }
    }

    /// Visits the pieces from `start` onwards, for as long as `visit` returns true.
    func scan(from start: Date, _ visit: (MomentPiece) throws -> Bool) throws {
        var next = Date?.some(start)
        var goesOn = true
        while goesOn, let from = next {
            let moment = try reader.collections(of: .moment, startingIn: from..<MomentBuilder.never, limit: 1).first
            let span = moment?.span
            let count = moment.flatMap(presentCount)
            // A repair runs this code too, on damaged spans that may end before they start.
            let end = span.map { max($0.start, $0.end) } ?? MomentBuilder.never
            try reader.scanMomentEntries(from: from) { entry in
                guard entry.date <= end else { return false }
                if let span, let count, entry.date >= span.start {
                    goesOn = try visit(MomentPiece(entry, standingFor: count, until: end))
                    return false
                }
                goesOn = try visit(MomentPiece(entry))
                return goesOn
            }
            next = end < MomentBuilder.never ? end.nextUp : nil
        }
    }

    /// How many assets a stored moment has now, without reading them. Nil when it has a place, or has had other changes
    /// than new assets without one.
    private func presentCount(of moment: CollectionRecord) -> Int? {
        guard let span = moment.span, span.location == nil, span.placeNames.isEmpty else { return nil }
        /// Counts the dates that lie within the moment's span.
        func count(_ dates: ArraySlice<Date>) -> Int {
            dates.partitionPoint { $0 > span.end } - dates.partitionPoint { $0 >= span.start }
        }
        return count(otherChanges) == 0 ? moment.assetCount.map { $0 + count(placelessArrivals) } : nil
    }
}

extension Date {
    var nextUp: Date { Date(timeIntervalSinceReferenceDate: timeIntervalSinceReferenceDate.nextUp) }
}
