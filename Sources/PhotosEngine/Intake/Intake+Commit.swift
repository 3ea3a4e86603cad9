import Foundation
import PhotosCatalog
import PhotosCore
import PhotosImaging
import PhotosRemote

extension Intake {
    /// Makes the files durable under their final names, and then runs `body` in one transaction.
    ///
    /// Files whose bytes the library already has, and files that `body` does not use, are dropped afterwards.
    /// Whether this returns or throws, the files cannot be committed again.
    @discardableResult
    package func commit<Result>(_ files: [StagedFile], _ body: (IntakeBatch) throws -> Result) throws -> Result {
        let placement = Placement(library: library)
        var mayHaveCommitted = false
        do {
            let copies = files.filter { !$0.isReference }
            try placement.place(library.read { reader in try copies.filter { try !library.holds($0.hash, reader) } })
            let result = try library.write { transaction in
                let result = try body(IntakeBatch(transaction: transaction, placement: placement))
                mayHaveCommitted = true
                return result
            }
            placement.dropFiles(keepingUsed: true)
            return result
        } catch {
            // A commit that reports failure can still reach the disk, so then its files are left for recovery.
            if !mayHaveCommitted { placement.dropFiles(keepingUsed: false) }
            throw error
        }
    }

    /// Runs `body` as a commit would, and then undoes it. No file is touched, so files that were only inspected serve.
    package func rehearse<Result>(_ body: (IntakeBatch) throws -> Result) throws -> Result {
        do {
            return try library.write { transaction -> Result in
                let placement = Placement(library: library, isRehearsal: true)
                throw Rehearsed(result: Handoff(try body(IntakeBatch(transaction: transaction, placement: placement))))
            }
        } catch let end as Rehearsed<Result> {
            return end.result.value
        }
    }
}

private struct Rehearsed<Result>: Error {
    let result: Handoff<Result>
}

extension Library {
    /// Whether a whole managed copy of these bytes is on disk.
    package func holds(_ hash: ContentHash, _ reader: CatalogReader) throws -> Bool {
        try reader.blob(hash).map(holds) ?? false
    }

    fileprivate func holdsIntact(_ blob: BlobRecord) -> Bool {
        guard holds(blob), let path = blob.location.flatMap(layout.path) else { return false }
        return (try? SHA256.hash(files.open(path)).hash) == blob.hash
    }

    package func holds(_ blob: BlobRecord) -> Bool {
        guard let location = blob.location, location.kind == .managed else { return false }
        return (try? files.status(of: layout.root / location.path))?.size == blob.byteCount
    }
}

/// A transaction that can record staged files. It is valid only inside the closure that received it.
package struct IntakeBatch {
    package let transaction: Transaction
    fileprivate let placement: Placement

    package var library: Library { placement.library }

    /// The record of a file's bytes: the library's own if it has them, or else a new one.
    package func blob(for file: StagedFile) throws -> BlobRecord {
        if let known = try transaction.blob(file.hash) {
            // The incoming copy may be the last good one, so a right length is not proof enough.
            if placement.isUsed(file.hash) || placement.library.holdsIntact(known) { return known }
            if let lost = known.location, lost.kind == .managed {
                try placement.replace(lost.path, of: known.hash)
                try transaction.forget(lost, of: known)
            }
        }
        let location =
            try file.isReference ? BlobLocation(.referenced, file.path) : BlobLocation(.managed, placement.use(file))
        return try transaction.addBlob(file.hash, byteCount: file.byteCount, at: location)
    }

    /// For a file that is not media, such as an edit's recipe. Add the result to an asset.
    package func resource(for file: StagedFile, role: ResourceRole, contentType: String) throws -> ResourceRecord {
        ResourceRecord(role: role, filename: file.name, contentType: contentType, blob: try blob(for: file))
    }

    /// Add the result to an asset.
    package func resource(for media: IncomingMedia, role: ResourceRole) throws -> ResourceRecord {
        var resource = try resource(for: media.file, role: role, contentType: media.facts.format.uti)
        (resource.size, resource.orientation) = (media.facts.size, media.facts.orientation)
        resource.duration = media.facts.duration ?? 0
        if let reason = media.damage {
            try transaction.setDamage(
                .init(reason: reason, decoderVersion: WorkerPool.decoderVersion), of: media.file.hash)
        }
        return resource
    }

    /// Makes a new asset of one file, whatever the library already has. `adjust` may change the record first.
    @discardableResult
    package func addAsset(
        _ media: IncomingMedia, uuid: String = UUID().uuidString, adjust: (inout AssetRecord) throws -> Void = { _ in }
    ) throws -> AssetRecord {
        var record = media.assetRecord(uuid: uuid, addedAt: transaction.date)
        try adjust(&record)
        let asset = try transaction.insert(record)
        try transaction.add(resource(for: media, role: media.mainRole), to: asset.id)
        return asset
    }
}

/// Moves staged files to their final names, and remembers which of them the catalog came to use.
private final class Placement {
    let library: Library
    private var paths: [ContentHash: FilePath] = [:]
    private var used: Set<ContentHash> = []
    private var replaced: [FilePath] = []
    private var lists: [FilePath] = []
    private let isRehearsal: Bool

    init(library: Library, isRehearsal: Bool = false) { (self.library, self.isRehearsal) = (library, isRehearsal) }

    func isUsed(_ hash: ContentHash) -> Bool { used.contains(hash) }

    func place(_ candidates: [StagedFile]) throws {
        var seen = Set(paths.keys)
        let staged = candidates.filter { seen.insert($0.hash).inserted }
        guard !staged.isEmpty else { return }
        guard let folder = staged[0].folder, staged.allSatisfy({ $0.folder != nil }) else {
            throw PhotoError(.internalError, "a file that was only inspected cannot be committed")
        }
        let (files, root) = (library.files, library.layout.root)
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

    func use(_ file: StagedFile) throws -> FilePath {
        if isRehearsal { paths[file.hash] = file.freshPath(now: library.now()) }
        // The library had these bytes a moment ago, and another process has purged them since.
        if paths[file.hash] == nil { try place([file]) }
        guard let path = paths[file.hash] else { throw PhotoError(.internalError, "\(file.name) was not stored") }
        used.insert(file.hash)
        return path
    }

    /// For a damaged copy that the catalog is about to forget. It goes to `lost+found` after the commit.
    func replace(_ path: FilePath, of hash: ContentHash) throws {
        guard !isRehearsal else { return }
        lists.append(try library.part(StagingFolder.self).writeList([(hash, path)]))
        replaced.append(library.layout.root / path)
    }

    /// If a step fails, the lists stay, and recovery finishes the job.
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
