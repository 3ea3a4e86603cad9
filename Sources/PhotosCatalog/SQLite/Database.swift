import Foundation
import PhotosCore

/// An SQLite file in WAL mode that many threads and processes share: one writer at a time, and any readers.
///
/// Before 3.51.3, SQLite can lose data when a checkpoint races another connection's commit. So every write and
/// checkpoint happens under one `flock`, on a file beside the database.
package final class Database: @unchecked Sendable {
    package enum Durability: String, Sendable {
        /// A commit survives a power cut.
        case full = "FULL"
        /// A power cut may lose the last commits, which suits a cache.
        case normal = "NORMAL"
    }

    private struct Writer {
        let connection: Connection
        let lock: File
        /// The size of the WAL at which to wait for readers, so that it can be emptied.
        var walAlarm = 2 * Database.walLimit
    }

    private let path: FilePath
    private let files: FileSystem
    private let durability: Durability
    private let migrations: Migrations
    private let writer = Locked<Writer?>(nil)
    private let idleReaders = Locked<[Connection]>([])

    private static let idleReaderLimit = 8
    private static let walLimit = 16 << 20
    /// In milliseconds.
    private static let readerPatience: Int32 = 1000

    /// Opens or creates the file, and brings it to the last of `migrations`.
    ///
    /// - Parameter willMigrate: Gets the file's format first, which is 0 for a new one, and throws to leave it alone.
    package init(
        path: FilePath, files: FileSystem, durability: Durability, migrations: Migrations,
        willMigrate: (Database, Int) throws -> Void = { _, _ in }
    ) throws {
        (self.path, self.files, self.durability, self.migrations) = (path, files, durability, migrations)
        // A new file is not in WAL mode yet, and only the writer may change that.
        let version = try files.isPresent(path) ? read { try migrations.version(of: $0, at: path) } : 0
        guard version < migrations.latest else { return }
        try willMigrate(self, version)
        try write { try migrations.apply(to: $0, at: path) }
    }

    deinit {
        idleReaders.withLock { $0.removeAll() }
        guard let lock = writer.current?.lock, (try? lock.lock()) != nil else { return }
        writer.withLock {
            $0?.connection.checkpointsOnClose(true)
            $0 = nil
        }
        lock.unlock()
    }

    /// Runs `body` on one unchanging state of the database.
    package func read<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        let connection = try idleReaders.withLock { $0.popLast() } ?? Connection(path: path, files: files)
        try connection.run("BEGIN")
        defer {
            if (try? connection.run("COMMIT")) != nil {
                idleReaders.withLock { if $0.count < Self.idleReaderLimit { $0.append(connection) } }
            }
        }
        return try body(connection)
    }

    /// Runs `body` in one transaction, which is undone if it throws. Writes must not nest.
    package func write<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        try writer.withLock { writer in
            let lock = try writer?.lock ?? files.openOrCreate(DatabaseFiles(path).writerLock)
            try lock.lock()
            defer { lock.unlock() }
            let connection = try writer?.connection ?? openWriter()
            writer = writer ?? Writer(connection: connection, lock: lock)

            try connection.run("BEGIN IMMEDIATE")
            defer { if connection.isInTransaction { _ = try? connection.run("ROLLBACK") } }
            // A newer program may have migrated the file since this one opened it.
            try migrations.version(of: connection, at: path)
            let result = try body(connection)
            try connection.run("COMMIT")
            boundWAL(of: &writer!)
            return result
        }
    }

    /// Rewrites the file and empties the WAL, so that neither keeps a copy of a deleted row. Writers wait meanwhile.
    ///
    /// Even with `secure_delete`, SQLite leaves stray copies of rows that it has moved between pages.
    package func compact() throws {
        // An empty write opens the writer's connection.
        try write { _ in }
        try writer.withLock { writer in
            guard let writer else { return }
            try writer.lock.lock()
            defer { writer.lock.unlock() }
            try writer.connection.runScript("VACUUM")
            // If a reader still needs the WAL, the last program to close the library empties it.
            writer.connection.emptyWAL(waiting: Self.readerPatience)
        }
    }

    /// Writes the present state to a new file, checks it and syncs it. Writers carry on meanwhile.
    package func copy(to destination: FilePath) throws {
        _ = try files.create(destination)
        try Connection(path: path, files: files).run("VACUUM INTO CAST(\(destination.bytes) AS TEXT)")
        if let fault = try Self.damage(at: destination, files: files, thorough: false) {
            throw PhotoError.damagedDatabase(at: path, fault)
        }
        try files.open(destination).sync()
    }

    /// SQLite's own checkpoints never wait, so readers that keep overlapping would let the WAL grow without end.
    private func boundWAL(of writer: inout Writer) {
        func size() -> Int { (try? files.status(of: DatabaseFiles(path).wal).size) ?? 0 }
        guard size() > writer.walAlarm else { return }
        writer.connection.emptyWAL(waiting: Self.readerPatience)
        // One slow reader, such as a backup, must not delay every commit.
        writer.walAlarm = max(2 * Self.walLimit, size() + Self.walLimit)
    }

    private func openWriter() throws -> Connection {
        let connection = try Connection(path: path, files: files, creating: true)
        // SQLite makes a file that anyone can read, and gives its WAL the same mode.
        if try files.status(of: path).size == 0 { _ = path.withCString { chmod($0, 0o600) } }
        try connection.runScript(
            """
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = \(durability.rawValue);
            PRAGMA journal_size_limit = \(Self.walLimit);
            PRAGMA secure_delete = ON;
            PRAGMA cache_size = -16000;
            """)
        return connection
    }
}
