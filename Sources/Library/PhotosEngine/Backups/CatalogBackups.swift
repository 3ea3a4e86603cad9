import Foundation
import PhotosCatalog
import PhotosCore

/// The copies of a catalog in `backups/`, with names such as `000012-20240503T101500Z.sqlite`.
package struct CatalogBackups: Sendable {
    package struct Backup: Sendable {
        package let path: FilePath
        /// It gives the order, since a clock can be set back.
        let number: Int
        let stamp: Substring
        /// One made before a migration lets an older program be used again.
        let precedesMigration: Bool
    }

    private static let newestKept = 3
    /// The last of each day and month that has any.
    private static let kept = [(stampLength: 8, count: 7), (stampLength: 6, count: 3)]

    let layout: LibraryLayout
    let files: FileSystem

    /// The newest first.
    package func all() throws -> [Backup] {
        guard try files.isPresent(layout.backups) else { return [] }
        return try files.names(in: layout.backups).compactMap { name in
            let parts = name.description.split { "-.".contains($0) }
            guard parts.count >= 3, parts.last == "sqlite", let number = Int32(parts[0]) else { return nil }
            return Backup(
                path: layout.backups / name, number: Int(number), stamp: parts[1], precedesMigration: parts.count > 3)
        }.sorted { $0.number > $1.number }
    }

    /// Old backups go only once the new one is checked and on disk.
    ///
    /// - Parameter format: The format that the catalog is about to leave.
    @discardableResult
    package func add(_ database: Database, at date: Date, beforeLeaving format: Int? = nil) throws -> FilePath {
        let turn = try takeTurn()
        defer { turn.unlock() }
        return try write(database, at: date, format: format)
    }

    /// False if some process has made one within `interval`.
    func addIfDue(_ database: Database, interval: TimeInterval, now: () -> Date) throws -> Bool {
        guard try !hasOne(within: interval, before: now()) else { return false }
        let turn = try takeTurn()
        defer { turn.unlock() }
        guard try !hasOne(within: interval, before: now()) else { return false }
        _ = try write(database, at: now(), format: nil)
        return true
    }

    private func hasOne(within interval: TimeInterval, before date: Date) throws -> Bool {
        guard let stamp = try all().first?.stamp else { return false }
        return (date - interval).compactStamp < stamp && stamp <= date.compactStamp
    }

    private func takeTurn() throws -> File {
        // Parents are not made: the library may have been deleted.
        _ = try files.status(of: layout.marker)
        try files.makeFolder(layout.backups, durably: true)
        let folder = try files.open(layout.backups)
        try folder.lock()
        return folder
    }

    private func write(_ database: Database, at date: Date, format: Int?) throws -> FilePath {
        let drafts = layout.backups / "draft"
        try files.removeTree(drafts)
        try files.makeFolder(drafts)
        defer { try? files.removeTree(drafts) }
        let number = String(format: "%06d", (try all().first?.number ?? 0) + 1)
        let name = "\(number)-\(date.compactStamp)\(format.map { "-format\($0)" } ?? "").sqlite"
        try database.copy(to: drafts / name)
        // A copy of an older format stays as it was, for the older program.
        if format == nil { try Catalog.erasePurgeTraces(inCopyAt: drafts / name, files: files) }
        try files.rename(drafts / name, to: layout.backups / name)
        try files.syncFolder(layout.backups)
        try rotate()
        return layout.backups / name
    }

    private func rotate() throws {
        let backups = try all().filter { !$0.precedesMigration }
        var wanted = Set(backups.prefix(Self.newestKept).map(\.path))
        for (length, count) in Self.kept {
            var periods: Set<Substring> = []
            wanted.formUnion(
                backups.filter { periods.insert($0.stamp.prefix(length)).inserted }.prefix(count).map(\.path))
        }
        for backup in backups where !wanted.contains(backup.path) { try files.remove(backup.path) }
        // One from before a migration has the words of photos that were purged since, so it too must go in the end.
        for backup in try all() where backup.precedesMigration {
            let laterMonths = Set(backups.filter { $0.number > backup.number }.map { $0.stamp.prefix(6) })
            if laterMonths.subtracting([backup.stamp.prefix(6)]).count >= 3 { try files.remove(backup.path) }
        }
    }
}

extension Library {
    package var backups: CatalogBackups { CatalogBackups(layout: layout, files: files) }

    @discardableResult
    package func backUpCatalog() throws -> FilePath {
        try requireWritable()
        return try backups.add(catalog.database, at: now())
    }
}
