extension Route {
    static let places: [Route] = [
        Route("GET", "map") { try MapView(for: $1.request, in: $0.library).response() },
        Route("GET", "tiles") { services, _ in try MapView.tiles(of: services.library) },
        Route("GET", "towns") { try TownSummary.list(for: $1.request) },
        Route("GET", "places") { services, _ in try PlaceSummary.list(in: services.library) },
        Route("GET", "trips") { services, _ in try TripSummary.list(in: services.library) },
        Route("GET", "trips/:id") { try Response(json: TripSummary(.named($1.id, in: $0.library))) },
    ]
}
