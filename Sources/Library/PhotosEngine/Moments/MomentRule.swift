import Foundation
import PhotosCatalog
import PhotosCore

/// One thing to be grouped: an asset for a moment, a moment for a cluster, or a cluster for a year.
struct MomentPiece {
    private(set) var span: MomentSpan
    private(set) var assetCount: Int
    /// Nil for an asset.
    let record: CollectionRecord?

    init(_ entry: MomentEntry) {
        let year = ClockTime(secondsSince1970: entry.date.timeIntervalSince1970 + Double(entry.offset)).year
        let town = entry.placeName.map { [String($0.prefix { $0 != "," })] }
        span = MomentSpan(
            start: entry.date, end: entry.date, year: year, location: entry.location, placeNames: town ?? [])
        assetCount = entry.isFolded ? 0 : 1
        record = nil
    }

    /// For the first of some assets that are known to stay together, and that have no place.
    init(_ entry: MomentEntry, standingFor count: Int, until end: Date) {
        self.init(entry)
        assetCount = count
        span.end = end
    }

    init?(_ record: CollectionRecord) {
        guard let span = record.span else { return nil }
        self.span = span
        assetCount = record.assetCount ?? 1
        self.record = record
    }
}

/// When one group ends and the next begins.
struct MomentRule {
    let kind: CollectionKind
    /// Apple's raw subtype.
    let subtype: Int
    /// What it groups. Nil for assets.
    let childKind: CollectionKind?
    let longestPause: TimeInterval
    /// The greatest distance in metres from the group's last piece that has a location.
    let longestHop: Double

    static let moment = MomentRule(
        kind: .moment, subtype: 0, childKind: nil, longestPause: 3 * 3600, longestHop: 10_000)
    static let cluster = MomentRule(
        kind: .momentCluster, subtype: 1, childKind: .moment, longestPause: 48 * 3600, longestHop: 100_000)
    static let year = MomentRule(
        kind: .momentYear, subtype: 2, childKind: .momentCluster, longestPause: .infinity, longestHop: .infinity)

    /// Whether `next` starts a new group instead of joining `group`.
    func separates(_ group: MomentGroup, from next: MomentSpan) -> Bool {
        // Members are found by date, so one instant cannot be in two groups.
        guard next.start > group.end else { return false }
        if next.start.timeIntervalSince(group.end) > longestPause { return true }
        // A moment, such as a party, may run past New Year. A cluster or a year may not.
        if childKind != nil, next.year > group.year { return true }
        guard let here = group.lastLocation, let there = next.location else { return false }
        return here.distance(to: there) > longestHop
    }
}

/// A moment or a list of moments, as it gathers its pieces.
struct MomentGroup {
    let start: Date
    let year: Int
    private(set) var end: Date
    private(set) var lastLocation: Coordinate?
    private(set) var assetCount = 0
    private(set) var children: [CollectionRecord] = []
    /// The sum of the locations as unit vectors, whose direction is their mean even across the date line.
    private var direction = SIMD3<Double>.zero
    private var placeWeights: [String: Int] = [:]

    private static let placeNameLimit = 5

    init(_ first: MomentPiece) {
        start = first.span.start
        end = first.span.end
        year = first.span.year
        add(first)
    }

    /// Extends the group with a piece, taking in its assets, place names and location.
    mutating func add(_ piece: MomentPiece) {
        end = piece.span.end
        assetCount += piece.assetCount
        if let record = piece.record { children.append(record) }
        for name in piece.span.placeNames { placeWeights[name, default: 0] += max(1, piece.assetCount) }
        guard let location = piece.span.location else { return }
        lastLocation = location
        let north = location.latitude * .pi / 180
        let east = location.longitude * .pi / 180
        direction += SIMD3(cos(north) * cos(east), cos(north) * sin(east), sin(north))
    }

    var span: MomentSpan {
        let centre = Coordinate(
            latitude: atan2(direction.z, hypot(direction.x, direction.y)) * 180 / .pi,
            longitude: atan2(direction.y, direction.x) * 180 / .pi)
        let names = placeWeights.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.prefix(Self.placeNameLimit)
        return MomentSpan(
            start: start, end: end, year: year, location: lastLocation == nil ? nil : centre,
            placeNames: names.map(\.key))
    }
}
