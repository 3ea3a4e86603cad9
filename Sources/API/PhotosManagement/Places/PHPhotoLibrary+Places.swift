import Photos
import PhotosPlaces

/// A country or a town in which assets were taken.
///
/// ```swift
/// for country in try library.visitedPlaces() {
///     print(country.name, country.count, country.towns.map(\.name))
/// }
/// ```
public struct VisitedPlace: Sendable {
    /// The name of the country or the town. For assets far from any town, it is that of their region.
    public let name: String
    /// For a town, the `placeName` of its assets, such as `Bergen, Hordaland, Norway`. For a country, its name.
    public let fullName: String
    /// How many assets were taken there.
    public let count: Int
    /// The asset that was taken last.
    public let keyAsset: PHAsset
    /// The smallest area that holds its assets.
    public let bounds: MapArea
    /// The towns of a country, the most photographed first. A town has none.
    public let towns: [VisitedPlace]

    /// Matches its assets, in a fetch whose other options are the default ones.
    public var predicate: NSPredicate {
        NSPredicate(format: "placeName IN %@", towns.isEmpty ? [fullName] : towns.map(\.fullName))
    }

    fileprivate init(_ place: NamedPlace, library: PHPhotoLibrary) {
        name = place.towns.isEmpty ? String(place.name.prefix { $0 != "," }) : place.name
        fullName = place.name
        count = place.totals.count
        keyAsset = PHAsset(place.cover, library: library)
        bounds = MapArea(place.totals.bounds)
        towns = place.towns.map { VisitedPlace($0, library: library) }
    }
}

extension PHPhotoLibrary {
    /// The countries in which assets were taken, each with its towns, the most photographed first.
    ///
    /// It sees the assets that ``mapClusters(in:zoom:)`` does, apart from those far out at sea, and shares its memory.
    public func visitedPlaces() throws -> [VisitedPlace] {
        try asOwner { try $0.namedPlaces().map { VisitedPlace($0, library: self) } }
    }
}
