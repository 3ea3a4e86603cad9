import Photos
import PhotosManagement

extension Command {
    static let places = Command(
        name: "places", summary: "List the countries and towns in which photos were taken",
        details: "Hidden and deleted photos do not count. `photokit list --search Bergen` lists those of a place.",
        options: [.json], example: "photokit places"
    ) { arguments in
        _ = try arguments.operands()
        try arguments.withLibrary { library in
            let countries = try library.visitedPlaces()
            if arguments.has(.json) {
                for country in countries {
                    for town in country.towns { Terminal.print(town.json(in: country).line) }
                }
            } else if countries.isEmpty {
                Terminal.note("No photo has a place. Give some one with `photokit set --location`.")
            } else {
                let rows = countries.flatMap { country in
                    [[country.name, "\(country.count)"]] + country.towns.map { ["  " + $0.name, "\($0.count)"] }
                }
                Terminal.print(Table([["PLACE", "ASSETS"]] + rows).text)
            }
        }
    }

    static let trips = Command(
        name: "trips", summary: "List the times that you were away from home, the newest first",
        details: "To select the photos of one, give its days to --since and --until.",
        options: [.json], example: "photokit trips"
    ) { arguments in
        _ = try arguments.operands()
        try arguments.withLibrary { library in
            let trips = try library.trips()
            if arguments.has(.json) {
                for trip in trips { Terminal.print(trip.json.line) }
            } else if trips.isEmpty {
                Terminal.note("There are no trips.")
            } else {
                Terminal.print(Table([["SINCE", "UNTIL", "ASSETS", "TRIP"]] + trips.map(\.row)).text)
            }
        }
    }
}

extension VisitedPlace {
    fileprivate func json(in country: VisitedPlace) -> JSONObject {
        ["country": country.name, "town": name, "placeName": fullName, "count": count]
    }
}

extension Trip {
    /// The local dates of its first and its last asset.
    private var ends: [String] {
        [assets.firstObject, assets.lastObject].map { $0?.extendedMetadata.localCreationDate ?? "" }
    }

    fileprivate var row: [String] { ends.map { String($0.prefix { $0 != "T" }) } + ["\(assets.count)", title] }

    fileprivate var json: JSONObject {
        [
            "id": identifier, "title": title, "since": ends[0], "until": ends[1], "towns": towns,
            "countries": countries, "count": assets.count,
        ]
    }
}
