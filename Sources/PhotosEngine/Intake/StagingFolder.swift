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
    deinit { try? files.remove(path) }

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
        let (files, staging) = (library.files, library.layout.staging)
        guard files.exists(staging) else { return }
        let parent = try files.open(staging)
        try parent.lock()
        defer { parent.unlock() }
        for name in try files.names(in: staging) where UUID(uuidString: name.description) != nil {
            guard let folder = try? files.open(staging / name), folder.tryLock() else { continue }
            defer { folder.unlock() }
            for list in try files.names(in: folder.path) where list.description.hasSuffix(listSuffix) {
                try rescueUnrecorded(listedIn: files.open(folder.path / list).readAll(), library: library)
            }
            try files.removeTree(folder.path)
        }
    }

    private static func rescueUnrecorded(listedIn list: Data, library: Library) throws {
        let (files, layout) = (library.files, library.layout)
        for line in list.split(separator: 0) {
            let fields = line.split(separator: UInt8(ascii: " "), maxSplits: 1)
            guard fields.count == 2, let hash = ContentHash(hexadecimal: fields[0]) else { continue }
            let path = FilePath(bytes: fields[1])
            let parts = path.description.split(separator: "/")
            guard parts.first == LibraryLayout.originalsName[...], !parts.contains(".."),
                (try? files.status(of: layout.root / path))?.kind == .file,
                try !library.read({ try $0.hasManagedCopy(of: hash, at: path) })
            else { continue }
            try files.makeFolder(layout.lostAndFound, durably: true)
            try files.rename(layout.root / path, to: layout.lostAndFound / path.name)
            try files.syncFolder(layout.lostAndFound)
        }
    }
}

extension ContentHash {
    fileprivate init?(hexadecimal text: Data) {
        let digits = text.compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
        guard digits.count == 64 else { return nil }
        self.init(bytes: stride(from: 0, to: 64, by: 2).map { UInt8(digits[$0] << 4 | digits[$0 + 1]) })
    }
}
