import Foundation
import PhotosCatalog
import PhotosCore

/// The files that no output may replace, move or remove: those that the library owns, indexes in place or syncs.
///
/// A file counts under every name that leads to it. The list is read at the first need and then kept, so make one of
/// these for each command. Any thread may use it.
package final class ProtectedFiles: Sendable {
    private let library: Library
    private let followedPaths = Locked<Set<FilePath>?>(nil)
    private let followedFiles = Locked<Set<FileStatus.Identity>?>(nil)
    private let managedFiles = Locked<Set<FileStatus.Identity>?>(nil)

    private var files: FileSystem { library.files }

    package init(of library: Library) { self.library = library }

    /// Throws, naming the path, unless a file may be written there.
    package func checkOutput(at path: FilePath) throws {
        guard try !isInsideLibrary(path) else {
            throw PhotoError(.invalidResource, "cannot write \(path): it is inside the library")
        }
        guard try !contains(path) else {
            throw PhotoError(.invalidResource, "cannot write \(path): it is the file of a photo in the library")
        }
    }

    /// Whether the path leads into the library's folder, be anything there or not.
    package func isInsideLibrary(_ path: FilePath) throws -> Bool { try resolve(path).isWithin(library.layout.root) }

    /// Whether the path leads to a protected file. The path of an indexed file that is missing counts too, since a
    /// rescan would take a new file there for that photo.
    package func contains(_ path: FilePath) throws -> Bool {
        guard let status = try files.statusIfPresent(of: path) else { return try followed().contains(resolve(path)) }
        if try cached(followedFiles, { try identities(of: followed()) }).contains(status.identity) { return true }
        if try isInsideLibrary(path) { return true }
        guard status.linkCount > 1 else { return false }
        let managed = try cached(managedFiles) {
            identities(of: try library.read { try $0.paths(of: .managed) }.map { library.layout.root / $0 })
        }
        return managed.contains(status.identity)
    }

    /// Returns the paths of the files that the library indexes in place or syncs from.
    private func followed() throws -> Set<FilePath> {
        try cached(followedPaths) { try library.read { Set(try $0.paths(of: .referenced) + $0.syncedSourcePaths()) } }
    }

    /// Reads the device and inode of each file from the disk. The inodes in the catalog may be out of date, since an
    /// editor's save or a remount changes them.
    private func identities(of paths: some Sequence<FilePath>) -> Set<FileStatus.Identity> {
        Set(paths.compactMap { try? files.status(of: $0).identity })
    }

    /// Resolves the links in as much of the path as exists.
    private func resolve(_ path: FilePath) throws -> FilePath {
        guard try !files.isPresent(path), path.parent != path else { return try files.resolve(path) }
        let folder = try resolve(path.parent)
        switch path.name {
        case ".": return folder
        case "..": return folder.parent
        default: return folder / path.name
        }
    }

    /// Returns the value in a slot, making it on first use.
    private func cached<Value: Sendable>(_ slot: Locked<Value?>, _ make: () throws -> Value) throws -> Value {
        try slot.withLock { kept in
            let value = try kept ?? make()
            kept = value
            return value
        }
    }
}
