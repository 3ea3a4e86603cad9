import Photos
import PhotosCore
import PhotosEngine

/// A town of 15,000 people or more, from the offline list that names a library's places.
public struct KnownTown: Sendable {
    /// The town's name. One that was found by name has its region and country too.
    public let name: String
    /// The middle of the town.
    public let coordinate: CLLocationCoordinate2D

    private init(_ name: String, at point: Coordinate) {
        self.name = name
        coordinate = CLLocationCoordinate2D(latitude: point.latitude, longitude: point.longitude)
    }

    /// The towns that a text such as `Bergen` or `Portland, Maine` may mean, the largest first. There is just one where
    /// that is far larger than its namesakes.
    public static func named(_ text: String) -> [KnownTown] {
        Gazetteer.shared.towns(named: text).map { KnownTown($0.name, at: $0.coordinate) }
    }

    /// The largest towns in an area, the largest first, with which to label a map.
    public static func largest(in area: MapArea, limit: Int) -> [KnownTown] {
        Gazetteer.shared
            .largestPlaces(latitudes: area.south...area.north, longitudes: area.west...area.east, limit: max(0, limit))
            .compactMap { place in place.centre.map { KnownTown(place.town ?? "", at: $0) } }
    }
}
