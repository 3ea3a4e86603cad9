import Foundation
import PhotosCatalog
import PhotosCore

/// Place names and time zones, offline, from GeoNames' list of towns of 15,000 people or more.
///
/// Without the data files every answer is nil.
package final class Gazetteer: Sendable {
    /// Reads the files on first use.
    package static let shared = {
        guard let chosen = ProcessInfo.processInfo.environment["PHOTOKIT_GEONAMES"], !chosen.isEmpty else {
            return Gazetteer(folder: "/usr/share/libtimezonemap/ui")
        }
        let gazetteer = Gazetteer(folder: FilePath(chosen))
        if gazetteer.towns.isEmpty {
            warn("places get no names: \(chosen), which PHOTOKIT_GEONAMES names, has no readable \(townsFile)")
        }
        return gazetteer
    }()

    private static let townsFile = "cities15000.txt"

    /// Within this distance a photo is named after the town.
    private static let townReach = 30_000.0
    /// Within this one it takes the town's region and time zone. Farther out lie the sea and the poles.
    private static let regionReach = 400_000.0

    private struct Town {
        let latitude: Double
        let longitude: Double
        let population: Double
        let line: Range<Int>
    }

    enum Column: Int {
        case name = 1
        case plainName = 2
        case otherNames = 3
        case latitude = 4
        case longitude = 5
        case featureCode = 7
        case country = 8
        case region = 10
        case population = 14
        case timeZone = 17
    }

    let table: TabbedText
    /// South to north.
    private let towns: [Town]
    let regions: [String: String]
    let countries: [String: String]
    private let countriesWithCommas: [String]

    package init(folder: FilePath) {
        let table = TabbedText(path: folder / Self.townsFile)
        var towns: [Town] = []
        table.forEachLine { line in
            guard let latitude = line.number(Column.latitude.rawValue),
                let longitude = line.number(Column.longitude.rawValue),
                // A district would hide the name of its city.
                line.text(Column.featureCode.rawValue) != "PPLX"
            else { return }
            let population = line.number(Column.population.rawValue) ?? 0
            towns.append(Town(latitude: latitude, longitude: longitude, population: population, line: line.range))
        }
        self.table = table
        self.towns = towns.sorted { $0.latitude < $1.latitude }
        regions = TabbedText(path: folder / "admin1Codes.txt").dictionary(valueColumn: 1)
        countries = TabbedText(path: folder / "countryInfo.txt").dictionary(valueColumn: 4)
        countriesWithCommas = countries.values.filter { $0.contains(",") }
    }

    /// What is known of a place.
    package struct Place: Sendable {
        /// Nil far from any town.
        package let town: String?
        package let region: String?
        package let country: String?
        /// Two letters, from ISO 3166.
        package let countryCode: String
        package let timeZoneName: String
        /// Of the nearest town.
        package let centre: Coordinate?
    }

    /// Whether the data files could be read.
    package var isAvailable: Bool { !towns.isEmpty }

    /// The town, region and country at a point. Nil at sea and at the poles.
    package func place(at point: Coordinate) -> Place? {
        // A big city spreads out, so its centre counts as nearer than it is: 10 km for 4 million people.
        let town = nearest(to: point, within: Self.townReach) { 5 * $0.population.squareRoot() }
        return (town ?? nearest(to: point, within: Self.regionReach)).map { place(of: $0, namingTown: town != nil) }
    }

    /// The towns of a name, the largest first. Case and accents do not count.
    package func places(named name: String) -> [Place] {
        let wanted = TextOptions.loose.fold(name)
        return towns.filter { TextOptions.loose.fold(table.text(Column.name.rawValue, in: $0.line)) == wanted }
            .sorted { $0.population > $1.population }.map { place(of: $0, namingTown: true) }
    }

    /// The largest towns between some latitudes and longitudes, the largest first.
    package func largestPlaces(latitudes: ClosedRange<Double>, longitudes: ClosedRange<Double>, limit: Int) -> [Place] {
        towns.filter { latitudes.contains($0.latitude) && longitudes.contains($0.longitude) }
            .sorted { $0.population > $1.population }.prefix(limit).map { place(of: $0, namingTown: true) }
    }

    /// The country at the end of a place's name.
    package func country(inPlaceName name: String) -> String {
        let last = name.components(separatedBy: ", ").last ?? name
        return countriesWithCommas.first(where: name.hasSuffix) ?? last
    }

    /// Names the place at a point: `Town, Region, Country`, or `Region, Country` far from any town.
    package func placeName(at point: Coordinate) -> String? {
        guard let place = place(at: point) else { return nil }
        var parts: [String] = []
        for case let part? in [place.town, place.region, place.country] where !parts.contains(part) {
            parts.append(part)
        }
        return parts.joined(separator: ", ")
    }

    private func place(of town: Town, namingTown: Bool) -> Place {
        func text(_ column: Column) -> String { table.text(column.rawValue, in: town.line) }
        return Place(
            town: namingTown ? text(.name) : nil, region: regions["\(text(.country)).\(text(.region))"],
            country: countries[text(.country)], countryCode: text(.country),
            timeZoneName: text(.timeZone),
            centre: Coordinate(latitude: town.latitude, longitude: town.longitude))
    }

    /// The zone of the nearest town, which near a border may be the neighbour's.
    package func timeZone(at point: Coordinate) -> TimeZone? {
        nearest(to: point, within: Self.regionReach).flatMap {
            TimeZone(identifier: table.text(Column.timeZone.rawValue, in: $0.line))
        }
    }

    /// Returns the nearest town within `reach` metres. `spread` gives the metres by which a town counts as nearer than
    /// it is.
    private func nearest(to point: Coordinate, within reach: Double, spread: (Town) -> Double = { _ in 0 }) -> Town? {
        let metresPerDegree = Coordinate.earthRadius * .pi / 180
        let band = reach / metresPerDegree
        let narrowing = cos(point.latitude * .pi / 180)
        var best: (town: Town, distance: Double)?
        var index = towns.partitionPoint { $0.latitude >= point.latitude - band }
        while index < towns.count, towns[index].latitude <= point.latitude + band {
            let town = towns[index]
            index += 1
            let east = abs(town.longitude - point.longitude)
            let distance = hypot(town.latitude - point.latitude, min(east, 360 - east) * narrowing) * metresPerDegree
            guard distance <= reach, distance - spread(town) < best?.distance ?? .infinity else { continue }
            best = (town, distance - spread(town))
        }
        return best?.town
    }
}
