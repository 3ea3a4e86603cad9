import Foundation
import PhotosCatalog
import PhotosCore
import PhotosFormats
import PhotosRemote

/// Brings one file from the remote into the library.
///
/// The bytes gather in a file named after their hash. Whoever holds its lock adds to it, so processes share one
/// download, and each goes on from where the last one stopped.
struct Download {
    let library: Library
    let resource: ResourceRecord
    let blob: BlobRecord
    /// Whether a ``TemporaryCopies`` file will do when the library has no room or cannot be written.
    let mayBeTemporary: Bool
    let pace: Pace
    /// Gets the bytes that are here so far, and throws to stop.
    let progress: (Int) throws -> Void

    private static let pollSeconds = 0.05
    private var files: FileSystem { library.files }

    static func partialPath(of hash: ContentHash, in layout: LibraryLayout) -> FilePath {
        layout.downloads / hash.description
    }

    /// Downloads the file from the remote into the library. A missing or corrupt remote copy is recorded as lost.
    func run() throws {
        guard let location = try library.read({ try $0.remoteCopy(of: blob.hash) }) else {
            throw PhotoError(.missingResource, "it is no longer in the library")
        }
        guard try library.remote().address() != nil else { throw PhotoError(.network, "the library has no remote") }
        let key = try ObjectKey(location.path.description)
        do { try fetchIntoLibrary(key) } catch {
            let isRefused = library.readOnlyReason != nil || PhotoError(error).code == .notEnoughSpace
            guard mayBeTemporary, isRefused, try fetchTemporaryCopy(key) else { throw error }
        }
    }

    /// Makes sure that there is a temporary copy. Returns false if there is no room for one either.
    private func fetchTemporaryCopy(_ key: ObjectKey) throws -> Bool {
        let copies: TemporaryCopies = try library.part()
        guard copies.path(of: blob.hash) == nil else { return true }
        return try copies.add(blob, named: ResourceFiles.safeName(resource.filename)) { file in
            try complete(file, from: library.remote().connect(), key: key)
        }
    }

    private func fetchIntoLibrary(_ key: ObjectKey) throws {
        try library.requireWritable()
        guard let partial = try lockPartialFile() else { return }
        defer { if (try? partial.status().size) == 0 { try? files.remove(partial.path) } }
        let missingBytes = try blob.byteCount - partial.status().size
        if missingBytes > 0 { try library.reserve.requireRoom(for: missingBytes, toAdd: resource.filename) }
        let store = try library.remote().connect(pace: pace)
        do { try fetch(into: partial, from: store, key: key) } catch let error as StoreError
            where error.kind == .missing || error.kind == .corrupt
        {
            // The download fails with its own cause, even if the loss cannot be recorded.
            try? library.write { try $0.markRemoteCopyLost(of: blob.hash) }
            throw StoreError(error.kind, "\(error). \(LostFile.advice)")
        }
        try addToLibrary(partial)
    }

    /// Completes the download. If a resumed download turns out damaged, it is fetched once more from the start.
    private func fetch(into partial: File, from store: any ObjectStore, key: ObjectKey) throws {
        let resumes = try partial.status().size > 0
        do { try complete(partial, from: store, key: key) } catch let error as StoreError
            where error.kind == .corrupt && resumes
        {
            // The fault may have been in what an earlier attempt left.
            try complete(partial, from: store, key: key)
        }
    }

    /// Opens the partial file and waits for its lock. Nil when the file has arrived in the library meanwhile.
    private func lockPartialFile() throws -> File? {
        let path = Self.partialPath(of: blob.hash, in: library.layout)
        while try !isInLibrary() {
            try files.makeFolder(path.parent)
            let file = try files.openOrCreate(path)
            while !file.tryLock() {
                if try isInLibrary() { return nil }
                try progress(file.status().size)
                Thread.sleep(forTimeInterval: Self.pollSeconds)
            }
            // The last holder may have moved it into the library.
            if try (try? files.status(of: path).identity) == file.status().identity { return file }
        }
        return nil
    }

    private func isInLibrary() throws -> Bool { try library.read { try library.holds(blob.hash, $0) } }

    /// Fetches what the file lacks. If the whole is then wrong, it is emptied.
    private func complete(_ partial: File, from store: any ObjectStore, key: ObjectKey) throws {
        let hasher = try SHA256()
        var offset = try SHA256.hash(partial) { chunk, _ in try hasher.update(chunk) }.byteCount
        try progress(offset)
        if offset < blob.byteCount {
            try store.getOrRestore(key, range: offset..<blob.byteCount) { chunk in
                try partial.write(chunk, at: offset)
                try hasher.update(chunk)
                offset += chunk.count
                try progress(offset)
            }
        }
        guard try hasher.finish() != blob.hash else { return }
        try files.call(.write, partial.path) { ftruncate(partial.descriptor, 0) }
        throw StoreError(.corrupt, "\(key) in \(store) is damaged: its SHA-256 is not the one recorded")
    }

    /// Moves the finished download into the library's originals.
    private func addToLibrary(_ partial: File) throws {
        let intake = try Intake(library)
        let staged = try stage(partial, with: intake)
        let asset = try library.read { reader in try reader.uses(of: blob).first.flatMap { try reader.asset($0.asset) }
        }
        if let clock = asset?.captureDate?.clock, let format = FileFormat(uti: resource.contentType) {
            staged.filing.withLock { $0 = (format, clock) }
        }
        // It is an original from here on, and readers must be able to share it.
        partial.shareLock()
        try intake.commit([staged]) { batch in
            if try batch.transaction.blob(blob.hash) != nil { _ = try batch.blob(for: staged) }
        }
    }

    /// Moves the finished download to the staging folder, or copies it there if it cannot be renamed.
    private func stage(_ partial: File, with intake: Intake) throws -> StagedFile {
        let folder: StagingFolder = try library.part()
        let path = folder.newPath()
        do { try files.rename(partial.path, to: path) } catch {
            // The cache has been deleted, or is on another disk.
            defer { try? files.remove(partial.path) }
            return try intake.stage(partial, name: resource.filename)
        }
        fchmod(partial.descriptor, S_IRUSR)
        return StagedFile(
            name: resource.filename, content: (blob.hash, blob.byteCount), modified: nil, path: path, folder: folder,
            files: files)
    }
}
