import Photos
import PhotosEngine
import PhotosPlaces

/// Assets that lie too close together to be told apart on a map at some zoom.
///
/// ```swift
/// for cluster in try library.mapClusters(in: .world, zoom: 2) {
///     print(cluster.coordinate.latitude, cluster.coordinate.longitude, cluster.count)
/// }
/// ```
public struct MapCluster: Sendable {
    /// Where its marker stands: among most of its assets, and at least 64 pixels from any other marker.
    public let coordinate: CLLocationCoordinate2D
    /// How many assets it has.
    public let count: Int
    /// The asset that was taken last.
    public let keyAsset: PHAsset
    /// Up to nine areas that hold all its assets, and no other asset of the timeline.
    public let areas: [MapArea]

    /// Matches its assets, in a fetch whose other options are the default ones.
    public var predicate: NSPredicate { MapArea.predicate(for: areas) }
}

/// A server of street maps, which the owner has chosen with the settings `map-tiles` and `map-credit`.
public struct MapTiles: Sendable {
    /// The address of a tile, with `{z}`, `{x}` and `{y}` in the places of its numbers.
    public let template: String
    /// Its scheme, host and port, as a content security policy names them.
    public let origin: String
    /// Whom the map must credit.
    public let credit: String
}

extension PHPhotoLibrary {
    /// Groups the assets in and just around an area, the largest cluster first. It sees those that a fetch with the
    /// default options does, so never a hidden or a deleted one.
    ///
    /// The first call reads every location and keeps it in memory, at 40 bytes each. Later calls read only what has
    /// changed.
    ///
    /// - Parameters:
    ///   - area: What the map shows.
    ///   - zoom: From 0 to 22, as in web maps: the world is 256 pixels wide at 0, and twice as wide with each step.
    /// - Throws: A `PHPhotosError` with the code `limitExceeded` if the area would not fit any screen at that zoom.
    public func mapClusters(in area: MapArea, zoom: Int) throws -> [MapCluster] {
        try asOwner { engine in
            try ClusterGrid(view: area.area, zoom: zoom).clusters(in: engine).map { cluster in
                MapCluster(
                    coordinate: CLLocationCoordinate2D(latitude: cluster.latitude, longitude: cluster.longitude),
                    count: cluster.totals.count, keyAsset: PHAsset(cluster.cover, library: self),
                    areas: cluster.areas.map(MapArea.init))
            }
        }
    }

    /// The server of street maps. Nil unless the owner has set one.
    public func mapTiles() throws -> MapTiles? {
        try asOwner { engine in
            try TileAddress(engine.value(of: .mapTiles)).map {
                MapTiles(template: $0.template, origin: $0.origin, credit: try engine.value(of: .mapCredit))
            }
        }
    }
}
