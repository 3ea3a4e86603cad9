import Photos
import PhotosManagement

/// The `place` of a listing: some areas of the map, a country, a town or a trip.
enum PlaceChoice {
    case areas([MapArea])
    case country(String)
    /// By its full name.
    case town(String)
    case trip(String)

    /// A cluster has at most this many.
    private static let mostAreas = 9

    init(_ text: String) throws {
        let kind = text.prefix { $0 != ":" }
        let value = String(text.dropFirst(kind.count + 1))
        let areas = value.split(separator: "_")
        switch kind {
        case "country": self = .country(value)
        case "town": self = .town(value)
        case "trip": self = .trip(value)
        case "area" where (1...Self.mostAreas).contains(areas.count):
            self = .areas(try areas.map { try MapArea(text: String($0)) })
        default: throw HTTPError(400, "place must be that of a cluster, a country, a town or a trip")
        }
    }

    var text: String {
        switch self {
        case .areas(let areas):
            "area:" + areas.map { "\($0.south),\($0.west),\($0.north),\($0.east)" }.joined(separator: "_")
        case .country(let name): "country:\(name)"
        case .town(let name): "town:\(name)"
        case .trip(let id): "trip:\(id)"
        }
    }

    func predicate(in library: PHPhotoLibrary) throws -> NSPredicate {
        switch self {
        case .areas(let areas): MapArea.predicate(for: areas)
        case .country(let name):
            try library.visitedPlaces().first { $0.name == name }?.predicate ?? NSPredicate(value: false)
        case .town(let name): NSPredicate(format: "placeName == %@", name)
        case .trip(let id): try Trip.named(id, in: library).predicate
        }
    }
}

extension MapArea {
    /// Reads `south,west,north,east`.
    init(text: String) throws {
        let sides = text.split(separator: ",", omittingEmptySubsequences: false).map { Double($0) ?? .nan }
        guard sides.count == 4, let area = MapArea(south: sides[0], west: sides[1], north: sides[2], east: sides[3])
        else { throw HTTPError(400, "an area must be south,west,north,east, in degrees") }
        self = area
    }
}
