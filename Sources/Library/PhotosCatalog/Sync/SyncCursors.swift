import Foundation

/// The last segment of one device's log that the library has taken in, or has published.
package struct SyncCursor: Hashable, Codable, Sendable {
    package let number: Int
    package let checksum: String

    package static let start = SyncCursor(number: 0, checksum: "")

    package init(number: Int, checksum: String) {
        self.number = number
        self.checksum = checksum
    }
}

extension CatalogReader {
    /// How far each device's log has been read, by the device's identifier.
    package func syncCursors() throws -> [String: SyncCursor] {
        let rows = try connection.all("SELECT device, number, checksum FROM sync_cursor") {
            ($0.text(), SyncCursor(number: $0.int(), checksum: $0.text()))
        }
        return Dictionary(rows) { $1 }
    }

    /// Returns this device's next segment, which may or may not have reached the remote.
    package func sealedSegment() throws -> Data? {
        try connection.first("SELECT bytes FROM sealed_segment") { $0.data() }
    }

    package func wantsThumbnailPack(_ name: String) throws -> Bool {
        try connection.int("SELECT is_wanted FROM thumbnail_pack WHERE name = \(name)") == 1
    }

    package func wantedThumbnailPacks() throws -> [String] {
        try connection.all("SELECT name FROM thumbnail_pack WHERE is_wanted") { $0.text() }
    }
}

extension Transaction {
    package func setSyncCursor(_ cursor: SyncCursor, of device: String) throws {
        try connection.run(
            "INSERT OR REPLACE INTO sync_cursor VALUES (\(device), \(cursor.number), \(cursor.checksum))")
    }

    /// Forgets how far the logs were read, and with that every position in them.
    package func forgetSyncCursors() throws {
        try connection.run("DELETE FROM sync_cursor")
        try connection.run("UPDATE prunable SET position = NULL")
    }

    package func setSealedSegment(_ bytes: Data?) throws {
        try connection.run("DELETE FROM sealed_segment")
        if let bytes { try connection.run("INSERT INTO sealed_segment VALUES (\([UInt8](bytes)))") }
    }

    package func setThumbnailPack(_ name: String, isWanted: Bool) throws {
        try connection.run("INSERT OR REPLACE INTO thumbnail_pack VALUES (\(name), \(isWanted))")
    }

    package func wantAllThumbnailPacks() throws { try connection.run("UPDATE thumbnail_pack SET is_wanted = 1") }
}
