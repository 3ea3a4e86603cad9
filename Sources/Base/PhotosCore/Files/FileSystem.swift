internal import CPhotosSystem
import Foundation

/// Makes the file system calls, all through one function. Tests pass a `fault` to fail the nth call.
package struct FileSystem: Sendable {
    /// Asked before each call. It returns an `errno` value to fail that call, or nil to let it run.
    package typealias Fault = @Sendable (FileOperation, FilePath) -> Int32?

    private let fault: Fault?
    /// Tests supply the disk's size here, to simulate a small one.
    private let simulatedSpace: (@Sendable () -> DiskSpace)?
    /// SQLite makes its own calls. A test names a VFS here to see and fail those too.
    package let databaseVFS: String?

    package init(databaseVFS: String? = nil, fault: Fault? = nil, simulatedSpace: (@Sendable () -> DiskSpace)? = nil) {
        self.databaseVFS = databaseVFS
        self.fault = fault
        self.simulatedSpace = simulatedSpace
    }

    /// Runs a system call, again if a signal interrupts it, and turns -1 into an error.
    @discardableResult
    package func call<Result: BinaryInteger>(
        _ operation: FileOperation, _ path: FilePath, _ body: () -> Result
    ) throws(FileError) -> Result {
        if let code = fault?(operation, path) { throw FileError(operation, path, code: code) }
        while true {
            let result = body()
            if result >= 0 { return result }
            if errno != EINTR { throw FileError(operation, path, code: errno) }
        }
    }

    /// Opens for reading. A named pipe does not block the call.
    package func open(_ path: FilePath) throws(FileError) -> File {
        try open(path, as: .open, flags: O_RDONLY | O_NONBLOCK, mode: 0)
    }

    /// Makes a file that must not exist yet, and opens it for reading and writing.
    package func create(_ path: FilePath, mode: mode_t = 0o600) throws(FileError) -> File {
        try open(path, as: .create, flags: O_RDWR | O_CREAT | O_EXCL, mode: mode)
    }

    package func openOrCreate(_ path: FilePath) throws(FileError) -> File {
        try open(path, as: .open, flags: O_RDWR | O_CREAT, mode: 0o600)
    }

    private func open(_ path: FilePath, as operation: FileOperation, flags: Int32, mode: mode_t) throws(FileError)
        -> File
    {
        let descriptor = try call(operation, path) { path.withCString { Glibc.open($0, flags | O_CLOEXEC, mode) } }
        return File(adopting: descriptor, path: path, system: self)
    }

    package func status(of path: FilePath, followingLinks: Bool = true) throws(FileError) -> FileStatus {
        var raw = stat()
        try call(.inspect, path) { path.withCString { followingLinks ? stat($0, &raw) : lstat($0, &raw) } }
        return FileStatus(raw)
    }

    /// Whether something is at the path. Any error counts as false; see ``isPresent(_:)``.
    package func exists(_ path: FilePath) -> Bool { (try? status(of: path)) != nil }

    /// Whether something is at the path. Unlike ``exists(_:)`` it throws when the disk does not answer, so use it where
    /// a wrong "no" would do harm.
    package func isPresent(_ path: FilePath) throws(FileError) -> Bool { try statusIfPresent(of: path) != nil }

    package func statusIfPresent(of path: FilePath, followingLinks: Bool = true) throws(FileError) -> FileStatus? {
        do { return try status(of: path, followingLinks: followingLinks) } catch {
            guard error.isNotFound else { throw error }
            return nil
        }
    }

    /// Returns the size of the disk that holds `path`. Nil when it does not say. A fault of `ENOSPC` makes it look
    /// full.
    package func space(at path: FilePath) -> DiskSpace? {
        var raw = statvfs()
        do { try call(.measure, path) { path.withCString { statvfs($0, &raw) } } } catch {
            return error.isDiskFull ? DiskSpace(total: .max, available: 0) : nil
        }
        if let simulatedSpace { return simulatedSpace() }
        /// Converts a number of blocks to bytes, or to the largest integer if that does not fit.
        func bytes(_ blocks: UInt) -> Int { Int(exactly: Double(blocks) * Double(raw.f_frsize)) ?? .max }
        return raw.f_blocks == 0 ? nil : DiskSpace(total: bytes(raw.f_blocks), available: bytes(raw.f_bavail))
    }

    /// The error for the first of these paths that exists and may not be written. Nil when there is none.
    package func writeAccessError(_ paths: [FilePath]) throws(FileError) -> FileError? {
        for path in paths {
            do { try call(.change, path) { path.withCString { faccessat(AT_FDCWD, $0, W_OK, AT_EACCESS) } } } catch {
                if error.isRefusal { return error }
                guard error.isNotFound else { throw error }
            }
        }
        return nil
    }

    /// Makes a folder and any missing parents. With `durably`, each new name is synced to disk.
    package func makeFolder(_ path: FilePath, mode: mode_t = 0o700, durably: Bool = false) throws(FileError) {
        if (try? status(of: path))?.kind == .folder { return }
        if path.parent != path, !exists(path.parent) { try makeFolder(path.parent, mode: mode, durably: durably) }
        do {
            try call(.create, path) { path.withCString { mkdir($0, mode) } }
        } catch {
            guard error.code == EEXIST, try status(of: path).kind == .folder else { throw error }
        }
        if durably { try syncFolder(path.parent) }
    }

    /// Makes the names in a folder durable.
    package func syncFolder(_ path: FilePath) throws(FileError) { try open(path).sync() }

    /// The names in a folder, in byte order.
    package func names(in folder: FilePath) throws(FileError) -> [FilePath] {
        var stream: OpaquePointer?
        try call(.list, folder) {
            stream = folder.withCString { opendir($0) }
            return stream == nil ? -1 : 0
        }
        defer { closedir(stream!) }
        var names: [FilePath] = []
        while true {
            errno = 0
            guard let entry = readdir(stream!) else { break }
            let start = UnsafeRawPointer(entry) + MemoryLayout<dirent>.offset(of: \.d_name)!
            let name = FilePath(cString: start.assumingMemoryBound(to: CChar.self))
            if name.bytes.count > 2 || (name != "." && name != "..") { names.append(name) }
        }
        if errno != 0 { throw FileError(.list, folder, code: errno) }
        return names.sorted()
    }

    /// Copies to a new file in constant memory, sharing blocks where the file system can. The copy is not synced.
    @discardableResult
    package func copy(_ source: FilePath, to destination: FilePath) throws -> File {
        let original = try open(source)
        let copy = try create(destination)
        if copy.reflink(from: original) { return copy }
        var offset = 0
        while case let chunk = try original.read(count: 1 << 20, at: offset), !chunk.isEmpty {
            try copy.write(chunk, at: offset)
            offset += chunk.count
        }
        return copy
    }

    package func rename(_ source: FilePath, to destination: FilePath, replacing: Bool = false) throws(FileError) {
        try call(.rename, destination) {
            source.withCString { old in
                destination.withCString { replacing ? Glibc.rename(old, $0) : photos_rename_without_replacing(old, $0) }
            }
        }
    }

    /// Removes a file or an empty folder. One that is already gone is no error.
    package func remove(_ path: FilePath) throws(FileError) {
        do { try call(.remove, path) { path.withCString { Glibc.remove($0) } } } catch {
            if error.code != ENOENT { throw error }
        }
    }

    /// Removes a folder with all that is in it. Links are removed, never followed.
    package func removeTree(_ path: FilePath) throws(FileError) {
        if (try? status(of: path, followingLinks: false))?.kind == .folder {
            for name in try names(in: path) { try removeTree(path / name) }
        }
        try remove(path)
    }

    /// Returns the absolute path, with every link resolved.
    package func resolve(_ path: FilePath) throws(FileError) -> FilePath {
        guard let resolved = path.withCString({ realpath($0, nil) }) else {
            throw FileError(.inspect, path, code: errno)
        }
        defer { free(resolved) }
        return FilePath(cString: resolved)
    }
}
