import Photos
import PhotosManagement

/// What a card needs to know of a trip.
struct TripSummary: Encodable {
    private let id: String
    private let title: String
    private let towns: [String]
    private let countries: [String]
    /// The local dates of its first and its last asset.
    private let since: String?
    private let until: String?
    private let count: Int
    private let cover: CoverAsset
    /// What selects its assets in a listing.
    private let place: String

    init(_ trip: Trip) {
        id = String(trip.identifier.prefix(36))
        title = trip.title
        towns = trip.towns
        countries = trip.countries
        since = trip.assets.firstObject?.extendedMetadata.localCreationDate
        until = trip.assets.lastObject?.extendedMetadata.localCreationDate
        count = trip.assets.count
        cover = CoverAsset(trip.keyAsset)
        place = PlaceChoice.trip(id).text
    }

    static func list(in library: PHPhotoLibrary) throws -> Response {
        try Response(json: ["trips": library.trips().map(TripSummary.init)])
    }
}

extension Trip {
    static func named(_ id: String, in library: PHPhotoLibrary) throws -> Trip {
        guard let trip = try library.trip(withIdentifier: id) else {
            throw HTTPError(404, "no trip has the ID '\(id.prefix(64))'")
        }
        return trip
    }
}
