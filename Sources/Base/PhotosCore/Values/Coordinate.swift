import Foundation

/// A point on Earth, in degrees and metres.
package struct Coordinate: Hashable, Sendable {
    package var latitude: Double
    package var longitude: Double
    package var altitude: Double?

    package static let earthRadius = 6_371_008.8

    /// Nil when an angle is out of range or not a number.
    package init?(latitude: Double, longitude: Double, altitude: Double? = nil) {
        guard abs(latitude) <= 90, abs(longitude) <= 180 else { return nil }
        self.latitude = latitude
        self.longitude = longitude
        self.altitude = altitude?.isFinite == true ? altitude : nil
    }

    /// Returns the distance in metres along a great circle.
    package func distance(to other: Coordinate) -> Double {
        let radians = Double.pi / 180
        let north = sin((other.latitude - latitude) * radians / 2)
        let east = sin((other.longitude - longitude) * radians / 2)
        let haversine = north * north + cos(latitude * radians) * cos(other.latitude * radians) * east * east
        return 2 * Self.earthRadius * asin(min(1, haversine.squareRoot()))
    }
}
