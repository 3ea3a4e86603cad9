import Foundation
import PhotosCatalog
import PhotosCore

/// The cache's SQLite file, opened on first use and made afresh when it has been deleted or damaged.
final class CacheDatabase: Sendable {
    private typealias Opened = (database: RenditionDatabase, identity: FileStatus.Identity)

    let previewFolder: FilePath
    let path: FilePath
    private let files: FileSystem
    private let readOnlyReason: PhotoError?
    private let opened = Locked<Opened?>(nil)

    init(library: Library) {
        path = library.layout.cache / "thumbnails.sqlite"
        previewFolder = library.layout.previews
        files = library.files
        readOnlyReason = library.readOnlyReason
    }

    /// Looks something up, and treats any failure as a miss, so that a broken cache never keeps a picture from a
    /// client.
    func find<Value>(_ body: (RenditionDatabase) throws -> Value?) -> Value? { try? use(body) }

    /// Runs `body`, and again on a new file if the old one was damaged or went away meanwhile.
    func use<Value>(_ body: (RenditionDatabase) throws -> Value) throws -> Value {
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

    /// Deletes the database. Other processes notice that the file is gone, and start afresh too.
    func clear() throws {
        try opened.withLock { opened in
            opened = nil
            try removeFiles()
        }
    }

    /// Returns the open database. It opens or creates it anew when the file has been replaced or deleted.
    private func database() throws -> RenditionDatabase {
        try opened.withLock { opened in
            let identity = try? files.status(of: path).identity
            if let opened, opened.identity == identity { return opened.database }
            opened = nil
            if identity == nil {
                if let readOnlyReason { throw readOnlyReason }
                // Parents are not made: the library itself may be what was deleted.
                _ = try files.status(of: path.parent.parent)
                try files.makeFolder(path.parent)
                // Previews that no index names would never be evicted.
                try? files.removeTree(previewFolder)
            }
            let database = try RenditionDatabase(path: path, files: files, readOnlyReason: readOnlyReason)
            opened = (database, try files.status(of: path).identity)
            return database
        }
    }

    private func removeFiles() throws {
        if let readOnlyReason { throw readOnlyReason }
        for file in DatabaseFiles(path).all.reversed() { try files.remove(file) }
    }
}
