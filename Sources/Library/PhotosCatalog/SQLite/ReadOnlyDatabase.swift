import Foundation
import PhotosCore

/// Reads a database in WAL mode where no file can be written, on a read-only disk or a full one.
///
/// An ordinary reader must make the WAL and its index. Another process may still be writing, as when this one sees the
/// library through a read-only mount, so each read first looks at the files.
final class ReadOnlyDatabase: Sendable {
    /// What identifies a version of the main file. A connection is reused for as long as this stays the same.
    private struct State: Equatable {
        let identity: FileStatus.Identity
        let size: Int
        let modified: Date
    }

    private typealias Reader = (connection: Connection, state: State, usesWAL: Bool)

    private static let idleReaderLimit = 8

    private let paths: DatabaseFiles
    private let files: FileSystem
    private let idleReaders = Locked<[Reader]>([])

    init(path: FilePath, files: FileSystem) {
        paths = DatabaseFiles(path)
        self.files = files
    }

    /// Returns whether SQLite can read the database where it is. False when the WAL has commits and no index, which
    /// SQLite would have to write.
    func isReadableInPlace() throws -> Bool { try !hasWAL() || files.isPresent(paths.walIndex) }

    /// Runs `body` in a read transaction. Throws if another program changed the file under a reader without the WAL.
    func read<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        // A writer that closes between the check for a WAL and the opening deletes the WAL, so a failure is retried
        // once.
        let reader = try (try? takeReader()) ?? takeReader()
        let result = Swift.Result { try reader.connection.inReadTransaction(body) }
        // Without the WAL's index, nothing keeps a writer's checkpoint from changing pages during the read.
        guard try reader.usesWAL || state() == reader.state else {
            throw PhotoError(.interrupted, "cannot read \(paths.main): another program changed it meanwhile")
        }
        if !reader.connection.isInTransaction {
            idleReaders.withLock { if $0.count < Self.idleReaderLimit { $0.append(reader) } }
        }
        return try result.get()
    }

    /// Returns an idle reader that still fits the files on disk, or else opens a new one.
    private func takeReader() throws -> Reader {
        // In this order, a checkpoint that empties the WAL is over before the main file is looked at.
        let usesWAL = try hasWAL()
        let state = try state()
        let idle = idleReaders.withLock { readers in
            readers.removeAll { $0.state != state || $0.usesWAL != usesWAL }
            return readers.popLast()
        }
        if let idle { return idle }
        let connection = try Connection(path: paths.main, files: files, mode: usesWAL ? .readOnly : .immutable)
        try connection.openWAL()
        return (connection, state, usesWAL)
    }

    private func hasWAL() throws -> Bool { try files.statusIfPresent(of: paths.wal)?.size ?? 0 > 0 }

    /// Returns the main file's identity, size and modification time, by which a change is noticed.
    private func state() throws -> State {
        let status = try files.status(of: paths.main)
        return State(identity: status.identity, size: status.size, modified: status.modified)
    }
}
