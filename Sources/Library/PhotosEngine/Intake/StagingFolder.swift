import Foundation
import PhotosCatalog
import PhotosCore

/// This process's folder under `staging/`. Its lock tells other processes that the owner is alive.
final class StagingFolder: LibraryPart {
    let path: FilePath
    private let lock: File
    private let files: FileSystem
    private let counter = Locked(0)

    private static let listSuffix = ".names"

    init(library: Library) throws {
        files = library.files
        path = library.layout.staging / UUID().uuidString
        // What cannot be cleared now stays for the next process, and is no reason to refuse new files.
        try? Self.recover(in: library)
        try files.makeFolder(library.layout.staging, durably: true)
        // Without this, recovery could take a folder between its making and its locking.
        let parent = try files.open(library.layout.staging)
        try parent.lock()
        defer { parent.unlock() }
        try files.makeFolder(path, durably: true)
        lock = try files.open(path)
        try lock.lock()
    }

    /// A folder that still holds a list is left for recovery.
    deinit {
        try? files.remove(path)
        // Closing is not enough while a child that is being spawned has a copy of the descriptor.
        lock.unlock()
    }

    func newPath(suffix: String = "") -> FilePath {
        let number = counter.withLock { count in
            count += 1
            return count
        }
        return path / "\(number)\(suffix)"
    }

    /// Durably lists the names that some files are about to get, so that recovery can find them.
    func writeList(_ entries: [(hash: ContentHash, path: FilePath)]) throws -> FilePath {
        let list = try files.create(newPath(suffix: Self.listSuffix))
        try list.write(entries.flatMap { Array("\($0.hash) ".utf8) + $0.path.bytes + [0] }, at: 0)
        try list.sync()
        try files.syncFolder(path)
        return list.path
    }

    /// Clears away what dead processes left. A file that got its final name and no record goes to `lost+found`:
    /// if the catalog has been put back to an older state, it may be the only copy.
    static func recover(in library: Library) throws {
        let files = library.files
        let staging = library.layout.staging
        guard try files.isPresent(staging) else { return }
        let parent = try files.open(staging)
        try parent.lock()
        defer { parent.unlock() }
        for name in try files.names(in: staging) where UUID(uuidString: name.description) != nil {
            guard let folder = try? files.open(staging / name), folder.tryLock() else { continue }
            defer { folder.unlock() }
            for (hash, path) in try listedFiles(in: folder.path, files: files)
            where try files.statusIfPresent(of: library.layout.root / path)?.kind == .file {
                if try !library.read({ try $0.hasManagedCopy(of: hash, at: path) }) {
                    try library.moveToLostAndFound(library.layout.root / path)
                }
            }
            try files.removeTree(folder.path)
        }
    }

    /// The files among the originals that some process, live or dead, may not have recorded yet.
    static func pathsUnderWay(in library: Library) throws -> Set<FilePath> {
        let files = library.files
        let staging = library.layout.staging
        guard try files.isPresent(staging) else { return [] }
        return Set(try files.names(in: staging).flatMap { try listedFiles(in: staging / $0, files: files).map(\.path) })
    }

    /// Reads the lists in a staging folder. A list that disappears meanwhile is skipped, because its files have been
    /// dealt with.
    private static func listedFiles(in folder: FilePath, files: FileSystem) throws -> [(
        hash: ContentHash, path: FilePath
    )] {
        func unlessGone<Value>(_ body: () throws -> Value) throws -> Value? {
            do { return try body() } catch let error as FileError where error.isNotFound {
                return nil
            }
        }
        let lists = try unlessGone { try files.names(in: folder) }?.filter { $0.description.hasSuffix(listSuffix) }
        let contents = try (lists ?? []).compactMap { list in try unlessGone { try files.open(folder / list).readAll() }
        }
        return contents.flatMap { $0.split(separator: 0) }.compactMap { line in
            let fields = line.split(separator: UInt8(ascii: " "), maxSplits: 1)
            guard fields.count == 2, let hash = ContentHash(hex: String(decoding: fields[0], as: UTF8.self)) else {
                return nil
            }
            let path = FilePath(bytes: fields[1])
            let parts = path.description.split(separator: "/")
            return parts.first == LibraryLayout.originalsName[...] && !parts.contains("..") ? (hash, path) : nil
        }
    }
}
