import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// A run of moments away from home that lasts overnight.
package struct Journey {
    /// Oldest first. The first and the last have a location.
    package let moments: [CollectionRecord]
    package let span: ClosedRange<Date>

    /// A longer time without a located photo ends a journey.
    private static let longestPause: TimeInterval = 4 * 86_400
    private static let shortest: TimeInterval = 18 * 3600

    /// Finds the journeys among a library's moments, the newest first. Hidden and deleted assets are in no moment.
    package static func all(in reader: CatalogReader) throws -> [Journey] {
        let moments = try reader.collections(of: .moment)
        var homes = Homes(moments.compactMap(\.span))
        var runs: [(indexes: ClosedRange<Int>, span: ClosedRange<Date>)] = []
        var isAway = false
        for (index, moment) in moments.enumerated() {
            guard let span = moment.span, let location = span.location, span.start <= span.end else { continue }
            let wasAway = isAway
            isAway = !homes.contains(location, at: span.start)
            guard isAway else { continue }
            if wasAway, let run = runs.last, span.start.timeIntervalSince(run.span.upperBound) <= longestPause {
                runs[runs.count - 1] = (run.indexes.lowerBound...index, run.span.lowerBound...span.end)
            } else {
                runs.append((index...index, span.start...span.end))
            }
        }
        return runs.reversed().filter { $0.span.upperBound.timeIntervalSince($0.span.lowerBound) >= shortest }
            .map { Journey(moments: Array(moments[$0.indexes]), span: $0.span) }
    }

    /// The towns of its moments, the most photographed first. Far from any town, a moment has its region.
    package var towns: [String] { ranked { $0.placeNames.first } }

    /// The countries of its moments, the most photographed first.
    package var countries: [String] { ranked { $0.location.flatMap(Gazetteer.shared.place(at:))?.country } }

    private func ranked(by name: (MomentSpan) -> String?) -> [String] {
        var counts: [String: Int] = [:]
        for moment in moments {
            if let name = moment.span.flatMap(name) { counts[name, default: 0] += moment.assetCount ?? 1 }
        }
        return counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map(\.key)
    }
}
