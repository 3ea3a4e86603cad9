import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// Copies one remote's objects to another under the same keys, so that every device can go on where it was.
struct RemoteCopier: Sendable {
    private typealias Object = (key: ObjectKey, byteCount: Int)

    /// Each copy that is not of a local file passes through the library's disk.
    private static let width = 4
    private static let mostFinalPasses = 5
    /// Each folder comes before those whose objects name its own.
    private static let folders = [
        RemoteLayout.blobPrefix, RemoteLayout.thumbnails, RemoteLayout.snapshotParts, RemoteLayout.snapshots,
        RemoteLayout.logs,
    ]

    let library: Library
    let source: any ObjectStore
    let destination: any ObjectStore
    let meter: TransferMeter
    let outcome = Locked(SyncOutcome())
    let uploads = Locked<[VerifiedCopy]>([])
    /// The objects that are damaged in the source, which are not tried again.
    private let damaged = Locked<Set<ObjectKey>>([])

    init(library: Library, source: any ObjectStore, destination: any ObjectStore, meter: TransferMeter) {
        self.library = library
        self.source = source
        self.destination = destination
        self.meter = meter
    }

    /// Copies every object that the destination lacks, apart from the heads. Returns whether there was any.
    @discardableResult
    func copyWhatIsMissing() throws -> Bool {
        // The next sync tries this again, and reports a key that may not do it.
        try? destination.discardUnfinishedUploads { _, _ in true }
        let missing = try Self.folders.flatMap(missingObjects(in:))
        try copy(missing)
        return !missing.isEmpty
    }

    /// Copies the files of this library's assets that the destination lacks.
    func copyFilesInUse() throws {
        try copy(missingObjects(in: RemoteLayout.blobPrefix).filter { try blob(at: $0.key) != nil })
    }

    /// Copies until nothing is left, and then the heads. A sync that was under way may still write to the source.
    func finish() throws {
        for _ in 0..<Self.mostFinalPasses {
            let heads = try source.objects(prefix: RemoteLayout.heads)
            // A snapshot that was written while the folders were being listed has replaced segments that were not.
            guard try !copyWhatIsMissing(), try missingObjects(in: RemoteLayout.snapshots).isEmpty else { continue }
            try copy(heads, countsAsFiles: false)
            guard try source.keys(prefix: RemoteLayout.heads) == heads.map(\.key) else { continue }
            let outdated = try Set(destination.keys(prefix: RemoteLayout.heads)).subtracting(heads.map(\.key))
            return try outdated.forEach(destination.delete)
        }
        throw StoreError(.offline, "another device is still writing to \(source): run the move again")
    }

    private func missingObjects(in folder: String) throws -> [Object] {
        let present = try Dictionary(destination.objects(prefix: folder)) { first, _ in first }
        let skipped = damaged.current
        return try source.objects(prefix: folder).filter {
            present[$0.key] != $0.byteCount && !skipped.contains($0.key)
        }
    }

    /// Copies objects. If some are in cold storage, it asks for them to be restored, copies the rest, and throws.
    private func copy(_ objects: [Object], countsAsFiles: Bool = true) throws {
        try meter.begin(.sending, total: countsAsFiles ? objects.count : 0)
        let archived = try objects.parallelMap(width: Self.width) { object -> StoreError? in
            defer { try? meter.advance(items: 1) }
            try meter.checkCancellation()
            do { try copy(object) } catch let error as StoreError where error.kind == .archived { return error }
            return nil
        }.compactMap(\.self)
        guard let first = archived.first else { return }
        throw StoreError(.archived, "the move is not complete, with \(archived.count) left to copy: \(first)")
    }

    private func copy(_ object: Object) throws {
        let blob = try blob(at: object.key)
        if let blob, let path = blob.location.flatMap(library.layout.path), let file = try? library.files.open(path) {
            do {
                return try send(ObjectBody(file, byteCount: blob.byteCount, hash: blob.hash), at: object.key, of: blob)
            } catch let error as StoreError where error.kind == .corrupt {
                // The local file has changed, and the old remote's copy may be sound.
            }
        }
        guard let body = try download(object, isInUse: blob != nil) else { return }
        try send(body, at: object.key, of: blob)
    }

    /// Downloads an object into a file that has no name. Nil if it has gone or is damaged.
    private func download(_ object: Object, isInUse: Bool) throws -> ObjectBody? {
        try library.reserve.requireRoom(for: object.byteCount, toAdd: object.key.description)
        let expected = RemoteLayout.hash(inBlobKey: object.key)
        do {
            let file = try library.fetchUnnamedCopy(of: object.key, from: source, progress: meter.checkCancellation)
            let (hash, byteCount) = try SHA256.hash(file)
            guard hash == expected ?? hash else {
                throw StoreError(.corrupt, "\(object.key) in \(source) is damaged: its SHA-256 is not the one recorded")
            }
            return ObjectBody(file, byteCount: byteCount, hash: hash)
        } catch let error as StoreError where error.kind == .missing {
            return nil
        } catch let error as StoreError where error.kind == .corrupt {
            damaged.withLock { $0.insert(object.key) }
            if let expected, isInUse { try library.write { try $0.markRemoteCopyLost(of: expected) } }
            if isInUse || expected == nil { outcome.withLock { $0.problems.append("\(error). It was not moved") } }
            return nil
        }
    }

    private func send(_ body: ObjectBody, at key: ObjectKey, of blob: BlobRecord?) throws {
        var body = body
        body.storageClass = try blob.flatMap(library.storageClass)
        let tag = try destination.putReturningTag(body, at: key, progress: meter.byteCounter())
        guard let blob else { return }
        if let tag { uploads.withLock { $0.append(VerifiedCopy(hash: blob.hash, key: key, tag: tag)) } }
        outcome.withLock { $0.noteUpload(of: blob) }
    }

    /// Returns the file of this library that an object is a copy of.
    private func blob(at key: ObjectKey) throws -> BlobRecord? {
        try RemoteLayout.hash(inBlobKey: key).flatMap { hash in try library.read { try $0.blob(hash) } }
    }
}
