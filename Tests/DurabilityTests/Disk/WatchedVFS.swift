import CPhotosSQLite
import Foundation
import PhotosCore

/// SQLite's own file layer, with each call shown first to the ``SimulatedDisk`` that has the file.
enum WatchedVFS {
    private struct WeakDisk {
        weak var disk: SimulatedDisk?
    }

    private struct OpenFile {
        let path: FilePath
        let real: sqlite3_io_methods
        let wrapped: UnsafeMutablePointer<sqlite3_io_methods>
        /// SQLite syncs the folder along with a new journal's first sync.
        var syncsFolder: Bool
    }

    private static let disks = Locked<[WeakDisk]>([])
    private static let openFiles = Locked<[UnsafeMutablePointer<sqlite3_file>?: OpenFile]>([:])
    private static var real: UnsafeMutablePointer<sqlite3_vfs> { sqlite3_vfs_find("unix") }

    static let name: String = {
        let vfs = UnsafeMutablePointer<sqlite3_vfs>.allocate(capacity: 1)
        vfs.initialize(to: real.pointee)
        vfs.pointee.zName = UnsafePointer(strdup("watched"))
        vfs.pointee.xOpen = { _, name, file, flags, outFlags in WatchedVFS.open(name, file, flags, outFlags) }
        vfs.pointee.xDelete = { _, name, syncsFolder in WatchedVFS.delete(name!, syncsFolder) }
        sqlite3_vfs_register(vfs, 0)
        return "watched"
    }()

    static func watch(_ disk: SimulatedDisk) {
        disks.withLock { $0 = $0.filter { $0.disk != nil } + [WeakDisk(disk: disk)] }
    }

    private static func disk(of path: FilePath) -> SimulatedDisk? {
        disks.current.compactMap(\.disk).first { path.bytes.starts(with: $0.root.bytes) }
    }

    private static func open(
        _ name: UnsafePointer<CChar>?, _ file: UnsafeMutablePointer<sqlite3_file>?, _ flags: Int32,
        _ outFlags: UnsafeMutablePointer<Int32>?
    ) -> Int32 {
        let path = name.map(FilePath.init(cString:))
        if let path, disk(of: path)?.call(.open, path) != nil {
            file!.pointee.pMethods = nil
            return SQLITE_CANTOPEN
        }
        let code = real.pointee.xOpen(real, name, file, flags, outFlags)
        guard code == SQLITE_OK, let path, let methods = file?.pointee.pMethods?.pointee else { return code }
        let wrapped = UnsafeMutablePointer<sqlite3_io_methods>.allocate(capacity: 1)
        wrapped.initialize(to: wrapping(methods))
        file!.pointee.pMethods = UnsafePointer(wrapped)
        let isJournal = flags & (SQLITE_OPEN_WAL | SQLITE_OPEN_MAIN_JOURNAL) != 0
        openFiles.withLock { $0[file] = OpenFile(path: path, real: methods, wrapped: wrapped, syncsFolder: isJournal) }
        return code
    }

    private static func delete(_ name: UnsafePointer<CChar>, _ syncsFolder: Int32) -> Int32 {
        let path = FilePath(cString: name)
        if disk(of: path)?.call(.remove, path) != nil { return SQLITE_IOERR }
        defer { if syncsFolder != 0 { disk(of: path)?.noteSync(of: path.parent) } }
        return real.pointee.xDelete(real, name, syncsFolder)
    }

    private static func wrapping(_ methods: sqlite3_io_methods) -> sqlite3_io_methods {
        var methods = methods
        methods.xRead = { file, buffer, count, offset in
            WatchedVFS.call(.read, file) { $0.xRead(file, buffer, count, offset) }
        }
        methods.xWrite = { file, bytes, count, offset in
            WatchedVFS.call(.write, file) { $0.xWrite(file, bytes, count, offset) }
        }
        methods.xTruncate = { file, size in WatchedVFS.call(.write, file) { $0.xTruncate(file, size) } }
        // The simulation decides what is safe, so the real disk need not wait.
        methods.xSync = { file, _ in WatchedVFS.call(.sync, file) { _ in WatchedVFS.syncFolder(of: file) } }
        methods.xClose = { file in
            let open = WatchedVFS.openFiles.withLock { $0.removeValue(forKey: file)! }
            defer { open.wrapped.deallocate() }
            return open.real.xClose(file)
        }
        return methods
    }

    private static func call(
        _ operation: FileOperation, _ file: UnsafeMutablePointer<sqlite3_file>?, _ body: (sqlite3_io_methods) -> Int32
    ) -> Int32 {
        let open = openFiles.withLock { $0[file]! }
        guard let failure = disk(of: open.path)?.call(operation, open.path) else { return body(open.real) }
        return failure == ENOSPC && operation == .write ? SQLITE_FULL : SQLITE_IOERR
    }

    private static func syncFolder(of file: UnsafeMutablePointer<sqlite3_file>?) -> Int32 {
        let open = openFiles.withLock { files in
            defer { files[file]!.syncsFolder = false }
            return files[file]!
        }
        if open.syncsFolder { disk(of: open.path)?.noteSync(of: open.path.parent) }
        return SQLITE_OK
    }
}
