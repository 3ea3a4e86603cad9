import PhotosCatalog

/// A part of the Earth between two latitudes and two longitudes, edges included.
package struct Area: Hashable, Sendable {
    package var south: Double
    package var west: Double
    package var north: Double
    package var east: Double

    package init(south: Double, west: Double, north: Double, east: Double) {
        self.south = south
        self.west = west
        self.north = north
        self.east = east
    }
}

/// The totals of some points of the map.
package struct PointGroup {
    package private(set) var count = 0
    /// The smallest area that has all the points.
    package private(set) var bounds = Area(south: 90, west: 180, north: -90, east: -180)
    private var latitudes = 0.0
    private var longitudes = 0.0
    private var newest: (time: Float, id: AssetID) = (-.infinity, 0)

    /// The mean of the points.
    package var latitude: Double { latitudes / Double(count) }
    package var longitude: Double { longitudes / Double(count) }

    /// The asset that was taken last.
    var coverID: AssetID { newest.id }

    mutating func add(_ point: MapPoint) {
        count += 1
        latitudes += point.latitude
        longitudes += point.longitude
        extend(to: Area(south: point.latitude, west: point.longitude, north: point.latitude, east: point.longitude))
        if (point.time, point.id) > newest { newest = (point.time, point.id) }
    }

    mutating func add(_ other: PointGroup) {
        count += other.count
        latitudes += other.latitudes
        longitudes += other.longitudes
        extend(to: other.bounds)
        if other.newest > newest { newest = other.newest }
    }

    private mutating func extend(to area: Area) {
        bounds = Area(
            south: min(bounds.south, area.south), west: min(bounds.west, area.west),
            north: max(bounds.north, area.north), east: max(bounds.east, area.east))
    }
}
