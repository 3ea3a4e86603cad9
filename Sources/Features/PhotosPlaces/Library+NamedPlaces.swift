import Foundation
import PhotosCatalog
import PhotosEngine

/// A country or a town in which assets were taken.
package struct NamedPlace {
    /// A country's name, or `Town, Region, Country`.
    package let name: String
    package let totals: PointGroup
    package let cover: AssetRecord
    /// Of a country, the most photographed first.
    package let towns: [NamedPlace]
}

extension Library {
    /// The countries of the timeline with their towns, the most photographed first.
    package func namedPlaces() throws -> [NamedPlace] {
        try part(MapIndex.self).withCurrentState(of: self) { state, reader in
            var groups = [PointGroup](repeating: PointGroup(), count: state.placeNames.count)
            for point in state.points where point.place >= 0 { groups[Int(point.place)].add(point) }
            func place(_ name: String, _ totals: PointGroup, towns: [NamedPlace] = []) throws -> NamedPlace? {
                try reader.asset(totals.coverID).map { NamedPlace(name: name, totals: totals, cover: $0, towns: towns) }
            }
            let towns = try zip(state.placeNames, groups).filter { $1.count > 0 }.compactMap { try place($0, $1) }
            let byCountry = Dictionary(grouping: towns) { Gazetteer.shared.country(inPlaceName: $0.name) }
            return try byCountry.compactMap { name, towns in
                try place(name, towns.reduce(into: PointGroup()) { $0.add($1.totals) }, towns: towns.largestFirst)
            }.largestFirst
        }
    }
}

extension [NamedPlace] {
    fileprivate var largestFirst: Self { sorted { ($1.totals.count, $0.name) < ($0.totals.count, $1.name) } }
}
