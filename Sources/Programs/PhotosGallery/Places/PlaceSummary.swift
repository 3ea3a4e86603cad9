import Photos
import PhotosManagement

/// A country with its towns, or one of those.
struct PlaceSummary: Encodable {
    private let name: String
    private let count: Int
    /// What selects its assets in a listing.
    private let place: String
    /// Only a country has these.
    private let cover: CoverAsset?
    private let towns: [PlaceSummary]?

    private init(_ visited: VisitedPlace) {
        let isCountry = !visited.towns.isEmpty
        name = visited.name
        count = visited.count
        place = (isCountry ? PlaceChoice.country(visited.name) : .town(visited.fullName)).text
        cover = isCountry ? CoverAsset(visited.keyAsset) : nil
        towns = isCountry ? visited.towns.map(PlaceSummary.init) : nil
    }

    static func list(in library: PHPhotoLibrary) throws -> Response {
        try Response(json: ["countries": library.visitedPlaces().map(PlaceSummary.init)])
    }
}

/// A town from the offline list, or a position that a person typed.
struct TownSummary: Encodable {
    private let name: String?
    private let latitude: Double
    private let longitude: Double

    private static let most = 200

    private init(_ name: String?, at coordinate: CLLocationCoordinate2D) {
        self.name = name
        latitude = coordinate.latitude
        longitude = coordinate.longitude
    }

    /// Answers with what the request's `search` may mean, or else with the largest towns in its `area`.
    static func list(for request: Request) throws -> Response {
        let limit = try request.limit(atMost: most)
        if let text = request["search"] {
            try SearchHelp.checkLength(of: text)
            if let typed = try? TypedPlace(text) {
                return try Response(json: ["towns": [TownSummary(typed.townName, at: typed.location.coordinate)]])
            }
            return try response(KnownTown.named(text).prefix(limit))
        }
        return try response(KnownTown.largest(in: request["area"].map(MapArea.init(text:)) ?? .world, limit: limit))
    }

    private static func response(_ towns: some Sequence<KnownTown>) throws -> Response {
        try Response(json: ["towns": towns.map { TownSummary($0.name, at: $0.coordinate) }])
    }
}

extension Fields {
    /// The place that a field names, as `photokit set --location` takes it. The inner value is nil for empty text,
    /// which removes the place.
    func location(_ name: String) throws -> CLLocation?? {
        try text(name).map { text in
            do { return text.allSatisfy(\.isWhitespace) ? nil : try TypedPlace(text).location } catch {
                throw HTTPError(400, HTTPError(error).reason)
            }
        }
    }
}
