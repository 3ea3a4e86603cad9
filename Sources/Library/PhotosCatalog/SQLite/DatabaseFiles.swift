import PhotosCore

/// The files that make up one SQLite database in WAL mode.
package struct DatabaseFiles: Sendable {
    package let main: FilePath

    package init(_ main: FilePath) { self.main = main }

    /// The write-ahead log. The latest commits may be only here.
    package var wal: FilePath { sibling("-wal") }
    /// SQLite's index of the WAL, which it can make again.
    var walIndex: FilePath { sibling("-shm") }
    /// The main file comes first.
    package var all: [FilePath] { [main, wal, walIndex] }
    /// The file that writers lock. It is ours and not SQLite's, and stays when the database is replaced.
    var writerLock: FilePath { sibling("-lock") }

    /// Returns the main file's path with an ending added.
    private func sibling(_ ending: String) -> FilePath { FilePath(bytes: main.bytes + ending.utf8) }
}
