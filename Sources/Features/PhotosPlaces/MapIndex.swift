import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// One asset on the map.
struct MapPoint {
    let id: AssetID
    let latitude: Double
    let longitude: Double
    /// How far down a Web Mercator map it lies, from 0 to 1.
    let y: Double
    /// In seconds since 2001. It only chooses covers, so a minute's precision will do.
    let time: Float
    /// The index of its place's name, or -1.
    let place: Int32

    /// The same for any latitude. The map ends about five degrees short of the poles.
    static func y(ofLatitude latitude: Double) -> Double {
        min(max(0.5 - asinh(tan(latitude * .pi / 180)) / (2 * .pi), 0), 1)
    }
}

/// The locations of a library's timeline, in memory, at 40 bytes each.
///
/// A pass over a million takes milliseconds, where SQLite would take a second. They are read on first use, and later
/// only those that have changed.
package final class MapIndex: LibraryPart {
    /// The locations as of one revision.
    struct State {
        var points: [MapPoint] = []
        var placeNames: [String] = []
        var placeIndexes: [String: Int32] = [:]
        var sequence: Int?
    }

    /// With more changed assets than this, it is quicker to read all again.
    private static let mostChanges = 50_000

    private let state = Locked(State())

    package init(library: Library) {}

    /// Runs `body` on the locations as the library is now. Its reader sees that same state.
    func withCurrentState<Result>(of library: Library, _ body: (State, CatalogReader) throws -> Result) throws -> Result
    {
        // The read starts under the lock, so that it never sees an older state than the last one did.
        try state.withLock { state in
            try library.read { reader in
                try Self.update(&state, from: reader)
                return try body(state, reader)
            }
        }
    }

    private static func update(_ state: inout State, from reader: CatalogReader) throws {
        let latest = try reader.latestSequence()
        guard state.sequence != latest else { return }
        let changed = try state.sequence.flatMap(reader.assetIDs(changedAfter:)).flatMap {
            $0.count > mostChanges ? nil : $0
        }
        if let changed {
            state.points.removeAll { changed.contains($0.id) }
        } else {
            state = State()
        }
        // If the read fails halfway, the next one starts afresh.
        state.sequence = nil
        try reader.scanLocatedAssets(among: changed.map(Array.init)) { state.add($0) }
        state.sequence = latest
    }
}

extension MapIndex.State {
    fileprivate mutating func add(_ asset: LocatedAsset) {
        let place = asset.placeName.map { index(ofPlace: $0) }
        points.append(
            MapPoint(
                id: asset.id, latitude: asset.location.latitude, longitude: asset.location.longitude,
                y: MapPoint.y(ofLatitude: asset.location.latitude),
                time: asset.date.map { Float($0.timeIntervalSinceReferenceDate) } ?? -.infinity, place: place ?? -1))
    }

    private mutating func index(ofPlace name: String) -> Int32 {
        if let known = placeIndexes[name] { return known }
        let new = Int32(placeNames.count)
        placeIndexes[name] = new
        placeNames.append(name)
        return new
    }
}
