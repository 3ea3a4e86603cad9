import Foundation
import PhotosCore

/// A temporary copy of a database that cannot be written where it is, for work that SQLite does only by writing.
///
/// The file loses its name as soon as it is open, so nothing is left behind however the process ends. It therefore
/// has one connection, at which threads take turns.
final class PrivateCopy: @unchecked Sendable {
    private let connection: Connection
    /// Recursive, because reads may nest.
    private let lock = NSRecursiveLock()

    init(of path: FilePath, files: FileSystem) throws {
        do {
            connection = try Self.open(path, in: FilePath(FileManager.default.temporaryDirectory), files: files)
        } catch let error as FileError where error.isDiskFull || error.isRefusal {
            // The temporary folder is often on the library's own disk.
            connection = try Self.open(path, in: "/dev/shm", files: files)
        }
    }

    /// Runs `body` with the copy's connection, one caller at a time.
    func use<Result>(_ body: (Connection) throws -> Result) rethrows -> Result {
        try lock.withLock { try body(connection) }
    }

    /// Copies a database and its WAL to a temporary folder, opens the copy, and removes the folder.
    private static func open(_ path: FilePath, in parent: FilePath, files: FileSystem) throws -> Connection {
        let folder = parent / "photokit-\(UUID().uuidString)"
        try files.makeFolder(folder)
        defer { try? files.removeTree(folder) }
        let source = DatabaseFiles(path)
        let copy = DatabaseFiles(folder / path.name)
        // Writes and checkpoints hold this lock, so the two files fit together.
        let writerLock = try? files.open(source.writerLock)
        writerLock?.shareLock()
        defer { writerLock?.unlock() }
        try files.copy(source.main, to: copy.main)
        if try files.isPresent(source.wal) { try files.copy(source.wal, to: copy.wal) }

        let connection = try Connection(path: copy.main, files: files)
        connection.path = path
        connection.checkpointsOnClose(true)
        // Leaving WAL mode moves the WAL's commits into the file, and no other file is needed from then on.
        try connection.runScript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        return connection
    }
}
