import Foundation
import PhotosCore

/// One atomic change to the catalog. Its methods keep the history, the counts and the text index in step.
package final class Transaction: CatalogReader {
    /// What the engine must bring up to date before the commit.
    package struct PendingUpdates {
        /// The assets that entered the moments.
        package var momentArrivals: [MomentEntry] = []
        /// Dates at which an asset left the moments, or changed within them.
        package var momentDates: Set<Date> = []
        /// Assets whose location has no place name yet.
        package var unnamedPlaces: Set<AssetID> = []
        /// Bursts that gained or lost a member.
        package var bursts: Set<String> = []
        /// The identifiers of the assets that were purged.
        package var purgedAssets: [String] = []
    }

    package let date: Date
    /// The number that this change will have.
    package let sequence: Int
    /// A hybrid logical clock, which never runs backwards. After a wrong date it may stay far ahead.
    package let clock: Int
    /// The seconds that have surely passed since the library was made. Unlike ``date``, no wrong clock can raise it.
    package var libraryAge: TimeInterval
    /// The latest clock seen from another device. Later transactions follow it.
    package var latestRemoteClock = 0
    /// While set, changes are not this device's own, so they are neither stamped nor put in the outbox.
    package var isMerging = false
    lazy var hasRemote = Result { try setting(Catalog.remoteKey) != nil }

    /// Whether anything changed that a fetch could see.
    package internal(set) var hasChanges = false
    /// Whether any row changed, even if only a setting.
    package var hasWritten: Bool { connection.changeCount != initialChangeCount }
    private let initialChangeCount: Int
    package var pendingUpdates = PendingUpdates()
    var touchedSmartAlbums: Set<SmartAlbum> = []
    var touchedCollections: Set<CollectionID> = []
    var unplacedCollections: Set<CollectionID> = []
    var removals = Removals()
    /// Set while the changes are those of a step that can be undone.
    var undoRecorder: UndoRecorder?

    init(catalog: Catalog, connection: Connection, date: Date) throws {
        let last = try connection.first("SELECT sequence, clock, age FROM revision ORDER BY sequence DESC LIMIT 1") {
            (sequence: $0.int(), clock: $0.int(), age: $0.double())
        }
        self.date = date
        initialChangeCount = connection.changeCount
        libraryAge = last?.age ?? 0
        sequence = (last?.sequence ?? 0) + 1
        clock = max((last?.clock ?? 0) + 1, date.hybridClock)
        super.init(catalog: catalog, connection: connection)
    }

    /// Stores a setting's value. Nil removes the setting.
    package func setSetting(_ key: String, to value: String?) throws {
        guard let value else {
            try connection.run("DELETE FROM setting WHERE key = \(key)")
            return
        }
        try connection.run("INSERT OR REPLACE INTO setting VALUES (\(key), \(value))")
    }

    /// Completes the transaction before its commit: settles removed files, and adds the revision to the history.
    func finish() throws {
        guard hasChanges else { return }
        try deleteOrRetainRemovedFiles()
        for album in touchedSmartAlbums {
            try connection.run("UPDATE collection SET since = \(sequence) WHERE uuid = \(album.uuid)")
        }
        try connection.run(
            "INSERT INTO revision VALUES (\(sequence), \(date), \(max(clock, latestRemoteClock)), \(libraryAge))")
    }
}

// A hybrid clock counts milliseconds since 1970 above a 16-bit counter.
extension Date {
    package init(hybridClock: Int) { self.init(timeIntervalSince1970: Double(hybridClock >> 16) / 1000) }

    package var hybridClock: Int { Int(timeIntervalSince1970 * 1000) << 16 }
}
