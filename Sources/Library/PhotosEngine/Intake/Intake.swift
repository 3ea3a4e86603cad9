import Foundation
import PhotosCatalog
import PhotosCore
import PhotosImaging

/// The steps by which files enter a library: stage, examine, commit. Any thread may take any step.
///
/// ```swift
/// let intake = try Intake(library)
/// let media = try intake.examine(intake.stage(path))
/// try intake.commit([media.file]) { batch in try batch.addAsset(media) }
/// ```
package struct Intake: Sendable {
    package let library: Library
    package let workers: WorkerPool
    /// Cancelling it stops copying and probing.
    package let ticket: WorkTicket
    package let dates: DateResolver
    package let room: IntakeRoom

    /// Originals are never written again.
    private static let readOnly: mode_t = 0o400

    package init(_ library: Library, workers: WorkerPool = .shared, ticket: WorkTicket = WorkTicket()) throws {
        try library.requireWritable()
        self.library = library
        self.workers = workers
        self.ticket = ticket
        room = IntakeRoom(reserve: library.reserve)
        dates = DateResolver(libraryZone: try library.timeZone(), now: library.now()) {
            Gazetteer.shared.timeZone(at: $0)
        }
    }

    /// Copies a file, sharing its blocks where the file system can. The source is only read.
    package func stage(_ path: FilePath, name: String? = nil) throws -> StagedFile {
        try stage(library.files.open(path), name: name)
    }

    /// `progress` gets the size of each part that has been read.
    package func stage(_ source: File, name: String? = nil, progress: (Int) -> Void = { _ in }) throws -> StagedFile {
        let before = try regularStatus(of: source)
        let name = name ?? source.path.name
        return try makeCopy(name: name, modified: before.modified) { copy in
            if copy.reflink(from: source) { return try hash(copy, progress: progress) }
            let content = try room.claim(before.size, for: name) {
                try hash(source, progress: progress) { try copy.write($0, at: $1) }
            }
            let after = try source.status()
            guard content.byteCount == before.size, after.modified == before.modified else {
                throw PhotoError(.invalidResource, "\(source.path) changed while it was being copied")
            }
            return content
        }
    }

    /// Copies a part of a file, in constant memory.
    package func stage(_ range: Range<Int>, of source: File, name: String) throws -> StagedFile {
        try makeCopy(name: name, modified: nil) { copy in
            let hasher = try SHA256()
            let step = 1 << 20
            for start in stride(from: range.lowerBound, to: range.upperBound, by: step) {
                let count = min(step, range.upperBound - start)
                let bytes = try source.read(count: count, at: start)
                guard bytes.count == count else {
                    throw PhotoError(.invalidResource, "\(source.path) changed while it was being copied")
                }
                try bytes.withUnsafeBytes(hasher.update)
                try copy.write(bytes, at: start - range.lowerBound)
            }
            return (try hasher.finish(), range.count)
        }
    }

    package func stage(_ data: Data, name: String) throws -> StagedFile {
        try makeCopy(name: name, modified: nil) { copy in
            let hasher = try SHA256()
            try data.withUnsafeBytes(hasher.update)
            try copy.write(data, at: 0)
            return (try hasher.finish(), data.count)
        }
    }

    /// Hashes a file where it is. The result can be examined, and cannot be committed.
    package func inspect(_ source: File, name: String? = nil, progress: (Int) -> Void = { _ in }) throws -> StagedFile {
        let modified = try regularStatus(of: source).modified
        return StagedFile(
            name: name ?? source.path.name, content: try hash(source, progress: progress),
            modified: modified, path: source.path, folder: nil, files: library.files)
    }

    /// Hashes a file that is to stay where it is. It must have been opened by its absolute path.
    package func reference(_ source: File, name: String, progress: (Int) -> Void = { _ in }) throws -> StagedFile {
        let before = try regularStatus(of: source)
        // The file is not copied, but its catalog rows and its thumbnail need room on the disk.
        try room.requireMargin(after: name, ofSize: 0)
        let content = try hash(source, progress: progress)
        guard content.byteCount == before.size, try source.status().modified == before.modified else {
            throw PhotoError(.invalidResource, "\(source.path) changed while it was being read")
        }
        return StagedFile(
            name: name, content: content, modified: before.modified, path: source.path, folder: nil,
            files: library.files, isReference: true)
    }

    /// Clears away the staging folders of processes that died. The first staging in a process does this too.
    package static func recover(_ library: Library) throws { try StagingFolder.recover(in: library) }

    /// Stages a new file, which `fill` writes and hashes.
    package func makeCopy(name: String, modified: Date?, fill: (File) throws -> (hash: ContentHash, byteCount: Int))
        throws -> StagedFile
    {
        // On a disk that is quite full, making the folder would fail with a less helpful message.
        try room.requireMargin(after: name, ofSize: 0)
        let folder: StagingFolder = try library.part()
        let copy = try library.files.create(folder.newPath(), mode: Self.readOnly)
        do {
            let content = try fill(copy)
            // The size of some sources, such as a member of an archive, is sure only now.
            try room.requireMargin(after: name, ofSize: content.byteCount)
            return StagedFile(
                name: name, content: content, modified: modified, path: copy.path, folder: folder, files: library.files)
        } catch {
            try? library.files.remove(copy.path)
            throw error
        }
    }

    private func hash(
        _ file: File, progress: (Int) -> Void, visit: (UnsafeRawBufferPointer, Int) throws -> Void = { _, _ in }
    ) throws -> (hash: ContentHash, byteCount: Int) {
        try SHA256.hash(file) { chunk, offset in
            try checkCancellation()
            try visit(chunk, offset)
            progress(chunk.count)
        }
    }

    private func regularStatus(of file: File) throws -> FileStatus {
        let status = try file.status()
        guard status.kind == .file else { throw PhotoError(.invalidResource, "\(file.path) is not a regular file") }
        return status
    }

    package func checkCancellation() throws {
        if ticket.isCancelled { throw PhotoError(.cancelled, "the operation was cancelled") }
    }
}
