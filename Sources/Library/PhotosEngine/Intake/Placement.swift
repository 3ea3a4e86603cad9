import PhotosCore

/// Moves staged files to their final names, and remembers which of them the catalog came to use.
final class Placement {
    let library: Library
    private var paths: [ContentHash: FilePath] = [:]
    private var used: Set<ContentHash> = []
    private var replaced: [FilePath] = []
    private var lists: [FilePath] = []
    private let isDryRun: Bool

    init(library: Library, isDryRun: Bool = false) {
        self.library = library
        self.isDryRun = isDryRun
    }

    func isUsed(_ hash: ContentHash) -> Bool { used.contains(hash) }

    /// Syncs the staged files and moves them to their final names, which it first lists for recovery after a crash.
    func place(_ candidates: [StagedFile]) throws {
        var seen = Set(paths.keys)
        let staged = candidates.filter { seen.insert($0.hash).inserted }
        guard !staged.isEmpty else { return }
        guard let folder = staged[0].folder, staged.allSatisfy({ $0.folder != nil }) else {
            throw PhotoError(.internalError, "a file that was only inspected cannot be committed")
        }
        let files = library.files
        let root = library.layout.root
        for file in staged { try file.open().startWriteback() }
        for file in staged { try file.open().sync() }
        let names = staged.map { (hash: $0.hash, path: $0.freshPath(now: library.now())) }
        lists.append(try folder.writeList(names))

        let months = Set(names.map { (root / $0.path).parent })
        for month in months { try files.makeFolder(month) }
        for (file, name) in zip(staged, names) {
            try files.rename(file.path, to: root / name.path)
            paths[name.hash] = name.path
        }
        // The folders above may be new too, or made by a process that has not synced them yet.
        for folder in months.union(months.map(\.parent)).union([library.layout.originals, root]) {
            try files.syncFolder(folder)
        }
    }

    /// Marks a file as used by the catalog, and returns its final path relative to the library.
    func use(_ file: StagedFile) throws -> FilePath {
        if isDryRun { paths[file.hash] = file.freshPath(now: library.now()) }
        // The library had these bytes a moment ago, and another process has purged them since.
        if paths[file.hash] == nil { try place([file]) }
        guard let path = paths[file.hash] else { throw PhotoError(.internalError, "\(file.name) was not stored") }
        used.insert(file.hash)
        return path
    }

    /// Runs `body`, whose rows are rolled back if it fails. Its files then no longer count as used, and are dropped
    /// later.
    func forgettingUsesOnFailure<Value>(_ body: () throws -> Value) throws -> Value {
        let earlierUsed = used
        let earlierReplaced = replaced
        do { return try body() } catch {
            used = earlierUsed
            replaced = earlierReplaced
            throw error
        }
    }

    /// Notes a damaged copy that the catalog is about to forget, so that it goes to `lost+found` after the commit.
    func replace(_ path: FilePath, of hash: ContentHash) throws {
        guard !isDryRun else { return }
        lists.append(try library.part(StagingFolder.self).writeList([(hash, path)]))
        replaced.append(library.layout.root / path)
    }

    /// Removes the placed files that no row uses, or all of them if `keepingUsed` is false. After a commit it also
    /// moves replaced copies to `lost+found`. If a step fails, the lists stay, and recovery finishes the job.
    func dropFiles(keepingUsed: Bool) {
        let files = library.files
        let unwanted = paths.filter { !keepingUsed || !used.contains($0.key) }.map { library.layout.root / $0.value }
        do {
            for path in replaced where try keepingUsed && files.isPresent(path) { try library.moveToLostAndFound(path) }
            for path in unwanted { try files.remove(path) }
            for folder in Set(unwanted.map(\.parent)) { try files.syncFolder(folder) }
            for list in lists { try files.remove(list) }
        } catch {}
    }
}
