import Photos
import PhotosManagement

/// The clusters of photos in a part of the map.
struct MapView: Encodable {
    private struct Cluster: Encodable {
        let latitude: Double
        let longitude: Double
        let count: Int
        let cover: CoverAsset
        /// The town of the cover.
        let placeName: String?
        /// What selects its assets in a listing.
        let place: String
    }

    private struct Tiles: Encodable {
        let template: String?
        let credit: String?
    }

    private let clusters: [Cluster]

    init(for request: Request, in library: PHPhotoLibrary) throws {
        let area = try request["area"].map(MapArea.init(text:)) ?? .world
        let zoom = try request.number("zoom", in: 0...22) ?? 2
        do {
            clusters = try library.mapClusters(in: area, zoom: zoom).map { cluster in
                Cluster(
                    latitude: cluster.coordinate.latitude, longitude: cluster.coordinate.longitude,
                    count: cluster.count, cover: CoverAsset(cluster.keyAsset),
                    placeName: cluster.keyAsset.extendedMetadata.placeName,
                    place: PlaceChoice.areas(cluster.areas).text)
            }
        } catch let error as PHPhotosError where error.code == .limitExceeded {
            throw HTTPError(400, error.description)
        }
    }

    func response() throws -> Response { try Response(json: self) }

    /// Answers with the server of street maps, or with an empty object if the owner has set none.
    static func tiles(of library: PHPhotoLibrary) throws -> Response {
        let tiles = try library.mapTiles()
        return try Response(json: Tiles(template: tiles?.template, credit: tiles?.credit))
    }
}

/// The asset whose thumbnail stands for a cluster, a place or a trip.
struct CoverAsset: Encodable {
    let id: String
    /// Nil when the asset has no picture.
    let version: String?

    init(_ asset: PHAsset) {
        id = asset.id
        let shown = try? PHAssetResource.assetResource(for: asset, version: .current)
        version = asset.mediaType == .audio || shown?.sha256 == nil ? nil : shown?.tag
    }
}
