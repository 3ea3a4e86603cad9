import Foundation
import PhotosCore

/// Objects as plain files in a folder, such as one on a second disk or a NAS.
package struct FolderStore: PacedStore {
    package var pace = Pace()
    private let root: FilePath
    private let files: FileSystem
    /// Changes when the disk is unmounted, which would leave an empty folder of the same name.
    private let device: UInt64

    /// A draft that nothing has written to for this long was left by a process that died.
    private static let draftLifetime: TimeInterval = 86_400
    private var drafts: FilePath { root / ".drafts" }

    package init(root: FilePath, files: FileSystem = FileSystem()) throws {
        guard let status = try? files.status(of: root), status.kind == .folder else {
            throw Self.missingFolderError(of: root)
        }
        self.root = root
        self.files = files
        device = status.identity.device
    }

    package var description: String { root.description }

    package func put(_ body: ObjectBody, at key: ObjectKey, progress: (Int) throws -> Void) throws {
        let draft = drafts / UUID().uuidString
        let path = root / key.description
        try checkMounted()
        defer { try? files.remove(draft) }
        let file = try translatingFileErrors {
            try files.makeFolder(drafts)
            removeStaleDrafts()
            return try files.create(draft)
        }
        // The lock shows that the draft is not one that a dead process has left.
        file.shareLock()
        var written = 0
        try stream(0..<Int.max, from: body.read) { chunk in
            try translatingFileErrors { try file.write(chunk, at: written) }
            written += chunk.count
            try progress(written)
        }
        try translatingFileErrors {
            try file.sync()
            guard try SHA256.hash(file) == (body.hash, body.byteCount) else {
                throw StoreError(.corrupt, "what was written to \(path) does not have the checksum \(body.hash)")
            }
            try files.makeFolder(path.parent, durably: true)
            try files.rename(draft, to: path, replacing: true)
            try files.syncFolder(path.parent)
        }
    }

    package func get(_ key: ObjectKey, range: Range<Int>?, receive: (UnsafeRawBufferPointer) throws -> Void) throws {
        let missing = StoreError(.missing, "\(key) is missing from \(root)")
        guard try size(of: key) != nil else { throw missing }
        let file: File
        do { file = try translatingFileErrors { try files.open(root / key.description) } } catch {
            // Another device may have pruned it this moment.
            throw try size(of: key) == nil ? missing : error
        }
        try stream(
            range ?? 0..<Int.max,
            from: { buffer, offset in try translatingFileErrors { try file.read(into: buffer, at: offset) } },
            to: receive)
    }

    package func size(of key: ObjectKey) throws -> Int? {
        if let status = try status(of: root / key.description), status.kind == .file { return status.size }
        try checkMounted()
        return nil
    }

    package func list(prefix: String, after: String?, limit: Int) throws -> ObjectPage {
        try checkMounted()
        var found: [(key: ObjectKey, byteCount: Int)] = []
        // One more than asked for tells whether another page follows.
        /// Collects the matching objects in and under a folder, until there is one more than the limit.
        func walk(_ folder: String) throws {
            for (name, status) in try entries(in: folder, prefix: prefix, after: after ?? "") {
                if found.count > limit { return }
                if status.kind == .folder { try walk(name) } else { found.append((try ObjectKey(name), status.size)) }
            }
        }
        try walk("")
        let objects = Array(found.prefix(limit))
        return ObjectPage(objects: objects, next: found.count > limit ? objects.last?.key.description : nil)
    }

    package func delete(_ key: ObjectKey) throws {
        guard try size(of: key) != nil else { return }
        let path = root / key.description
        try translatingFileErrors {
            try files.remove(path)
            // Otherwise a power cut could bring back what a prune has recorded as gone.
            try files.syncFolder(path.parent)
        }
    }

    package func discardUnfinishedUploads(where isAbandoned: (ObjectKey, Date) -> Bool) throws {
        guard try status(of: drafts) != nil else { return }
        try translatingFileErrors {
            for name in try files.names(in: drafts) {
                // An empty draft may be one whose writer is about to lock it.
                guard let draft = try? files.open(drafts / name), try draft.status().size > 0, draft.tryLock() else {
                    continue
                }
                try files.remove(draft.path)
            }
        }
    }

    /// Returns the files that match and the folders that may hold some, in key order. A folder's name ends in a slash.
    private func entries(in folder: String, prefix: String, after: String) throws -> [(String, FileStatus)] {
        try translatingFileErrors { try files.names(in: root / folder) }.compactMap { entry -> (String, FileStatus)? in
            let name = folder + entry.description
            // "0" follows the slash, so every key at or under this name sorts before `name + "0"`.
            guard name + "0" > after, name.hasPrefix(prefix) || prefix.hasPrefix(name + "/"),
                (try? ObjectKey(name)) != nil, let status = try status(of: root / name)
            else { return nil }
            if status.kind == .folder { return (name + "/", status) }
            return status.kind == .file && name.hasPrefix(prefix) && name > after ? (name, status) : nil
        }.sorted { $0.0 < $1.0 }
    }

    /// Reads a range in chunks and passes each one on, until the range or the source ends.
    private func stream(
        _ range: Range<Int>, from read: (UnsafeMutableRawBufferPointer, Int) throws -> Int,
        to receive: (UnsafeRawBufferPointer) throws -> Void
    ) throws {
        let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: pace.pieceSize, alignment: 64)
        defer { buffer.deallocate() }
        var offset = range.lowerBound
        while case let count = try read(.init(rebasing: buffer.prefix(range.upperBound - offset)), offset), count > 0 {
            try receive(UnsafeRawBufferPointer(rebasing: buffer[..<count]))
            offset += count
            pace.limit?.wait(for: count)
        }
    }

    private func status(of path: FilePath) throws -> FileStatus? {
        try translatingFileErrors { try files.statusIfPresent(of: path, followingLinks: false) }
    }

    private func removeStaleDrafts() {
        for name in (try? files.names(in: drafts)) ?? [] {
            guard let status = try? files.status(of: drafts / name, followingLinks: false) else { continue }
            if -status.modified.timeIntervalSinceNow > Self.draftLifetime { try? files.remove(drafts / name) }
        }
    }

    /// Throws if the store's folder is gone, or is no longer on the same device.
    private func checkMounted() throws {
        guard (try? files.status(of: root))?.identity.device == device else { throw Self.missingFolderError(of: root) }
    }

    private static func missingFolderError(of root: FilePath) -> StoreError {
        StoreError(.offline, "the remote folder \(root) is not there: is its disk mounted?")
    }

    /// Runs file operations, and turns their `FileError` into a `StoreError`.
    private func translatingFileErrors<Result>(_ body: () throws -> Result) throws -> Result {
        do { return try body() } catch let error as FileError {
            let isRefusal = error.isDiskFull || [EACCES, EPERM, EROFS].contains(error.code)
            throw StoreError(isRefusal ? .refused : .offline, error.description)
        }
    }
}
