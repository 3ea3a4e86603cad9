import Foundation
import PhotosCore

/// Something that a purge has left in the remote, and that may be removed if nothing wants it again.
package struct Prunable: Sendable {
    /// A file's hash. Nil stands for the words and thumbnails of all purged assets.
    package let hash: ContentHash?
    /// The library's age when the waiting time began.
    package let age: TimeInterval
    /// Where the logs stood after the last change that concerned it, as sync encodes that.
    package let position: String
    /// Whether its waiting time is over, so that it waits only for other devices.
    package let isDue: Bool

    fileprivate static func key(of hash: ContentHash?) -> [UInt8] { hash?.bytes ?? [0] }
}

extension CatalogReader {
    /// Returns all that is prunable, apart from what has changed since the last complete sync.
    package func prunables() throws -> [Prunable] {
        try connection.all("SELECT sha256, age, position, is_due FROM prunable WHERE position IS NOT NULL") { row in
            let key = row.bytes()
            return Prunable(
                hash: key == Prunable.key(of: nil) ? nil : ContentHash(bytes: key), age: row.double(),
                position: row.text(), isDue: row.int() != 0)
        }
    }

    package func hasPrunablesWithoutPosition() throws -> Bool {
        try connection.int("SELECT 1 FROM prunable WHERE position IS NULL LIMIT 1") != nil
    }
}

extension Transaction {
    /// Records a change that concerns something prunable. Every device must see this change before it is removed. Its
    /// waiting time goes on.
    package func notePrunable(_ hash: ContentHash?) throws {
        try connection.run(
            """
            INSERT INTO prunable(sha256) VALUES (\(Prunable.key(of: hash)))
            ON CONFLICT DO UPDATE SET position = NULL
            """)
    }

    /// Starts a file's waiting time afresh, as it leaves the library. It may have been recorded long before, as when it
    /// was found in the remote ahead of its asset.
    func restartWaitingTime(of hash: ContentHash) throws {
        try connection.run("UPDATE prunable SET age = NULL, position = NULL, is_due = 0 WHERE sha256 = \(hash.bytes)")
    }

    /// Records a file that was found in the remote, unless an asset has it or it is recorded already.
    package func notePrunableIfUnknown(_ hash: ContentHash) throws {
        guard try blob(hash) == nil else { return }
        try connection.run("INSERT OR IGNORE INTO prunable(sha256) VALUES (\(hash.bytes))")
    }

    /// Gives the logs' present position to all that has changed, and starts the waiting time of what is new.
    package func setPositionOfChangedPrunables(_ position: String) throws {
        try connection.run(
            "UPDATE prunable SET position = \(position), age = ifnull(age, \(libraryAge)) WHERE position IS NULL")
    }

    package func markDue(_ prunable: Prunable) throws {
        try connection.run(
            """
            UPDATE prunable SET is_due = 1
            WHERE sha256 = \(Prunable.key(of: prunable.hash)) AND position = \(prunable.position)
            """)
    }

    /// Forgets something that was removed or is wanted after all, unless it has changed since it was read.
    package func forget(_ prunable: Prunable) throws {
        try connection.run(
            "DELETE FROM prunable WHERE sha256 = \(Prunable.key(of: prunable.hash)) AND position = \(prunable.position)"
        )
    }
}
