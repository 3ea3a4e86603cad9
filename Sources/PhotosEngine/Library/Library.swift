import Foundation
import PhotosCatalog
import PhotosCore

/// A photo library on disk. Any thread may use it, and any number of processes may open the same one.
package final class Library: Sendable {
    package let layout: LibraryLayout
    package let files: FileSystem
    package let catalog: Catalog
    /// The clock, which tests replace.
    package let now: @Sendable () -> Date
    /// Evidence of how much time has really passed, which tests replace too.
    package let readUptime: @Sendable () -> UptimeReading?

    private let parts = Locked<[ObjectIdentifier: any LibraryPart]>([:])
    /// The folder, under a shared lock, so that nobody replaces the catalog while it is open.
    private let presence: File
    private let backupSchedule: BackupSchedule?
    private let erasureSchedule: ErasureSchedule?

    /// Opens the library at `root`, and creates it if the folder is missing or empty.
    ///
    /// - Parameter keepsBackups: Whether changes lead to backups, which a throwaway library can do without.
    package init(
        root: FilePath, files: FileSystem = FileSystem(), keepsBackups: Bool = false,
        migrations: Migrations = Catalog.migrations, now: @escaping @Sendable () -> Date = { Date() },
        readUptime: @escaping @Sendable () -> UptimeReading? = UptimeReading.current
    ) throws {
        try LibraryLayout(root: root).claim(with: files, migrations: migrations)
        let layout = LibraryLayout(root: try files.resolve(root))
        self.layout = layout
        self.files = files
        self.now = now
        self.readUptime = readUptime
        backupSchedule = keepsBackups ? BackupSchedule() : nil
        erasureSchedule = keepsBackups ? ErasureSchedule() : nil
        presence = try files.open(layout.root)
        presence.shareLock()
        // Asked first, since another process may be making the library and adding to it right now.
        let hasBeenUsed = try files.isPresent(layout.originals) || files.isPresent(layout.backups)
        catalog = try Catalog(path: layout.catalog, leasePath: layout.leases, files: files, migrations: migrations) {
            database, format in
            if format > 0 {
                try CatalogBackups(layout: layout, files: files).add(database, at: now(), beforeLeaving: format)
            } else if hasBeenUsed {
                throw PhotoError.damagedDatabase(at: layout.catalog, "it is missing or empty")
            }
        }
        if try read({ try $0.setting(Self.identifierKey) }) == nil { try furnish() }
    }

    package func read<Result>(_ body: (CatalogReader) throws -> Result) throws -> Result { try catalog.read(body) }

    /// Makes all of `body`'s changes or none, durably, and tells observers in every process.
    ///
    /// Place names, burst representatives and moments follow in the same transaction. Writes must not nest.
    @discardableResult
    package func write<Result>(_ body: (Transaction) throws -> Result) throws -> Result {
        let (result, hasChanges, hasWritten, hasGarbage) = try catalog.write(at: now()) { transaction in
            let result = try body(transaction)
            if transaction.hasChanges { try settle(transaction) }
            return (result, transaction.hasChanges, transaction.hasWritten, try transaction.hasGarbage())
        }
        if hasChanges { ChangeSignal.send(at: layout.signal, files: files) }
        // The change stands even if this fails. What is left is collected after the next one.
        if hasGarbage { try? collectGarbage() }
        if hasChanges { erasureSchedule?.noteChange(to: self) }
        if hasWritten { backupSchedule?.noteChange(to: self) }
        return result
    }

    /// The library's one instance of a part, made on first use.
    package func part<Part: LibraryPart>(_ type: Part.Type = Part.self) throws -> Part {
        let key = ObjectIdentifier(type)
        if let known = parts.withLock({ $0[key] }) as? Part { return known }
        // Made outside the lock, so that one part can ask for another.
        let made = try Part(library: self)
        return parts.withLock { parts in
            if let known = parts[key] as? Part { return known }
            parts[key] = made
            return made
        }
    }

    /// The same on every device that shares the library.
    package func identifier() throws -> String { try read { try $0.setting(Self.identifierKey) } ?? "" }

    static let identifierKey = "library-id"

    private func furnish() throws {
        try catalog.write(at: now()) { transaction in
            guard try transaction.setting(Self.identifierKey) == nil else { return }
            try transaction.setSetting(Self.identifierKey, to: UUID().uuidString)
            try transaction.setSetting(Setting.timeZone.key, to: TimeZone.current.identifier)
            for album in SmartAlbum.allCases {
                try transaction.insert(
                    CollectionRecord(uuid: album.uuid, kind: .smartAlbum, subtype: album.rawValue, title: album.title))
            }
        }
    }
}

/// Something of which each open library has one, such as its thumbnail store.
///
/// The library owns its parts, so a part must not keep a strong reference to it. When two threads ask at once,
/// one instance may be made and dropped unused.
package protocol LibraryPart: AnyObject, Sendable {
    init(library: Library) throws
}
