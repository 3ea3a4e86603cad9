import Photos
import PhotosPlaces

/// A part of the Earth between two latitudes and two longitudes, edges included. It does not cross the date line.
public struct MapArea: Hashable, Sendable {
    /// The whole Earth.
    public static let world = MapArea(Area(south: -90, west: -180, north: 90, east: 180))

    let area: Area

    init(_ area: Area) { self.area = area }

    /// Makes an area from degrees. Nil if one is out of range, or if `north` or `east` is less than its opposite.
    public init?(south: Double, west: Double, north: Double, east: Double) {
        guard -90 <= south, south <= north, north <= 90, -180 <= west, west <= east, east <= 180 else { return nil }
        area = Area(south: south, west: west, north: north, east: east)
    }

    /// The least latitude.
    public var south: Double { area.south }
    /// The least longitude.
    public var west: Double { area.west }
    /// The greatest latitude.
    public var north: Double { area.north }
    /// The greatest longitude.
    public var east: Double { area.east }

    /// Matches the assets that were taken in any of some areas.
    public static func predicate(for areas: [MapArea]) -> NSPredicate {
        let format = "latitude >= %@ AND latitude <= %@ AND longitude >= %@ AND longitude <= %@"
        return NSCompoundPredicate(
            orPredicateWithSubpredicates: areas.map {
                NSPredicate(format: format, argumentArray: [$0.south, $0.north, $0.west, $0.east])
            })
    }
}
