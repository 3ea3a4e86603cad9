import Foundation
import PhotosCatalog
import PhotosCore

/// An SQLite file whose contents can be made again. It is opened on first use, and started afresh when it has been
/// deleted or damaged.
package final class DerivedDatabase<Contents: Sendable>: Sendable {
    private typealias Opened = (database: Contents, identity: FileStatus.Identity)

    let path: FilePath
    private let files: FileSystem
    private let readOnlyReason: PhotoError?
    private let open: @Sendable (_ isNew: Bool) throws -> Contents
    private let opened = Locked<Opened?>(nil)

    /// - Parameter path: In a folder directly below the library's.
    init(at path: FilePath, in library: Library, open: @escaping @Sendable (_ isNew: Bool) throws -> Contents) {
        self.path = path
        self.open = open
        files = library.files
        readOnlyReason = library.readOnlyReason
    }

    /// Looks something up, and treats any failure as a miss, so that a broken cache never keeps a picture from a
    /// client.
    func find<Value>(_ body: (Contents) throws -> Value?) -> Value? { try? use(body) }

    /// Runs `body`, and again on a new file if the old one was damaged or went away meanwhile.
    package func use<Value>(_ body: (Contents) throws -> Value) throws -> Value {
        do {
            return try body(database())
        } catch {
            opened.withLock { opened in
                opened = nil
                if PhotoError(error).isDatabaseDamage { try? removeFiles() }
            }
            return try body(database())
        }
    }

    /// Runs `body` unless there is no such database yet, and does not create it.
    package func useIfPresent<Value>(_ body: (Contents) throws -> Value) throws -> Value? {
        try files.isPresent(path) ? use(body) : nil
    }

    /// Deletes the database. Other processes notice that the file is gone, and start afresh too.
    func clear() throws {
        try opened.withLock { opened in
            opened = nil
            try removeFiles()
        }
    }

    /// Returns the open database. It opens or creates it anew when the file has been replaced or deleted.
    private func database() throws -> Contents {
        try opened.withLock { opened in
            let identity = try? files.status(of: path).identity
            if let opened, opened.identity == identity { return opened.database }
            opened = nil
            if identity == nil {
                if let readOnlyReason { throw readOnlyReason }
                // Parents are not made: the library itself may be what was deleted.
                _ = try files.status(of: path.parent.parent)
                try files.makeFolder(path.parent)
            }
            let database = try open(identity == nil)
            opened = (database, try files.status(of: path).identity)
            return database
        }
    }

    private func removeFiles() throws {
        if let readOnlyReason { throw readOnlyReason }
        for file in DatabaseFiles(path).all.reversed() { try files.remove(file) }
    }
}
