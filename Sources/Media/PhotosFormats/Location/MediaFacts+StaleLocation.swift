import PhotosCore

extension MediaFacts {
    /// The still and the movie of one shot can be this many metres apart.
    private static let samePlaceDistance = 50.0

    /// Whether the file states a position, and a library has another for it or none.
    package func hasLocation(otherThan current: Coordinate?) -> Bool {
        guard let location else { return false }
        return current?.distance(to: location) ?? .infinity > Self.samePlaceDistance
    }
}
