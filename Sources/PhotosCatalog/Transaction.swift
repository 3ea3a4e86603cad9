import Foundation
import PhotosCore

/// One atomic change to the catalog. Its methods keep the history, the counts and the text index in step.
package final class Transaction: CatalogReader {
    /// What the engine must bring up to date before the commit.
    package struct Consequences {
        /// The assets that entered the moments.
        package var momentArrivals: [MomentEntry] = []
        /// Dates at which an asset left the moments, or changed within them.
        package var momentDates: Set<Date> = []
        /// Assets whose location has no place name yet.
        package var unnamedPlaces: Set<AssetID> = []
        /// Bursts that gained or lost a member.
        package var bursts: Set<String> = []
    }

    package let date: Date
    /// The number that this change will have.
    package let sequence: Int
    /// A hybrid logical clock: milliseconds since 1970 above a 16-bit counter. It never runs backwards.
    package let clock: Int
    /// The latest clock seen from another device. Later transactions follow it.
    package var witnessedClock = 0
    /// While set, changes are not this device's own, so they are neither stamped nor put in the outbox.
    package var isMerging = false
    lazy var hasRemote = Result { try setting(Catalog.remoteKey) != nil }

    /// Whether anything changed that a fetch could see.
    package internal(set) var hasChanges = false
    /// Whether any row changed, be it only a setting.
    package var hasWritten: Bool { connection.changeCount != initialChangeCount }
    private let initialChangeCount: Int
    package var consequences = Consequences()
    var touchedSmartAlbums: Set<SmartAlbum> = []
    var touchedCollections: Set<CollectionID> = []
    var unplacedCollections: Set<CollectionID> = []

    init(catalog: Catalog, connection: Connection, date: Date) throws {
        let last = try connection.first("SELECT sequence, clock FROM revision ORDER BY sequence DESC LIMIT 1") {
            (sequence: $0.int(), clock: $0.int())
        }
        (self.date, initialChangeCount) = (date, connection.changeCount)
        sequence = (last?.sequence ?? 0) + 1
        clock = max((last?.clock ?? 0) + 1, Int(date.timeIntervalSince1970 * 1000) << 16)
        super.init(catalog: catalog, connection: connection)
    }

    /// Nil removes the setting.
    package func setSetting(_ key: String, to value: String?) throws {
        guard let value else {
            try connection.run("DELETE FROM setting WHERE key = \(key)")
            return
        }
        try connection.run("INSERT OR REPLACE INTO setting VALUES (\(key), \(value))")
    }

    func finish() throws {
        guard hasChanges else { return }
        for album in touchedSmartAlbums {
            try connection.run("UPDATE collection SET since = \(sequence) WHERE uuid = \(album.uuid)")
        }
        try connection.run("INSERT INTO revision VALUES (\(sequence), \(date), \(max(clock, witnessedClock)))")
    }
}
