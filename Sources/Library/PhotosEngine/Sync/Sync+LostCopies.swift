import PhotosCatalog
import PhotosCore
import PhotosRemote

// A remote can lose a file that this machine has evicted. That is remembered, and fails each sync until it is mended.
extension Sync {
    /// The hash at which the last audit stopped.
    private static let auditCursorKey = "sync-audit-cursor"

    /// Compares one page of the remote's listing with the catalog. Each call goes on from the last, and starts again
    /// after the end, so it costs one request however large the library is.
    func auditEvictedFiles() throws {
        let start = try library.read { try $0.setting(Self.auditCursorKey) }.flatMap(ContentHash.init(hex:))
        let page = try store.list(
            prefix: RemoteLayout.blobPrefix, after: start.map(RemoteLayout.blobStem), limit: ObjectPage.largestCount)
        let end = page.next == nil ? nil : page.objects.compactMap { RemoteLayout.hash(inBlobKey: $0.key) }.last
        let sizes = Dictionary(page.objects.map { ($0.key.description, $0.byteCount) }) { first, _ in first }
        let unlisted = try library.read { try $0.evictedFiles(after: start, through: end) }
            .filter { sizes[$0.key] != $0.byteCount }
        // A page can end between two devices' copies of one file, so the listing alone proves no loss.
        let sizesNow = try unlisted.parallelMap(width: Remote.transferWidth) {
            try store.size(of: ObjectKey($0.key)) ?? -1
        }
        let lost = zip(unlisted, sizesNow).filter { $0.byteCount != $1 }.map(\.0)
        guard !lost.isEmpty || end != start else { return }
        try library.write { transaction in
            for file in lost { try transaction.markRemoteCopyLost(of: file.hash) }
            try transaction.setSetting(Self.auditCursorKey, to: end?.description)
        }
    }

    /// Sends again what this machine has, and looks in the remote for the rest.
    ///
    /// - Returns: Whether some assets must be published again.
    func mendLostCopies() throws -> Bool {
        try library.read { try $0.blobsWithLostCopies() }.parallelMap(width: Remote.transferWidth) { blob in
            try meter.checkCancellation()
            let isHere = [.managed, .referenced].contains(blob.location?.kind)
            return try isHere ? sendAgain(blob) : (options.checksEvictedFiles || options.repairs) && findAgain(blob)
        }.contains(true)
    }

    func reportLostFiles() throws {
        let messages = try library.read { try $0.lostFiles() }.map { file in
            let owner = file.filename == file.assetFilename ? "" : " of \(file.assetFilename)"
            return "\(file.filename)\(owner) (\(file.assetUUID)) is missing from \(store) or damaged there, and is not "
                + "on this machine. \(LostFile.advice)"
        }
        // A second push repeats the problems of the first.
        outcome.withLock { $0.problems = ($0.problems + messages).withoutRepeats }
    }

    /// Uploads a file whose remote copy is lost, under its old key, which other devices may know. If it has no key, its
    /// assets are marked as unsent and the result is true, so that a push sends it as a new file.
    private func sendAgain(_ blob: BlobRecord) throws -> Bool {
        guard let copy = try library.read({ try $0.remoteCopy(of: blob.hash) }) else {
            try library.write { transaction in
                try transaction.markAssetsUnsent(of: blob)
                try transaction.unmarkRemoteCopyLost(of: blob)
            }
            return true
        }
        guard let path = blob.location.flatMap(library.layout.path) else { return false }
        do {
            if try !store.holds(blob, at: copy, readingBack: true) {
                try store.replace(copy, of: blob, with: library.files.open(path))
                outcome.withLock { outcome in
                    outcome.uploadedFiles += 1
                    outcome.uploadedBytes += blob.byteCount
                }
            }
        } catch {
            if let error = error as? StoreError, error.kind != .corrupt { throw error }
            outcome.withLock { $0.problems.append("\(store) has lost \(path), which was not sent again: \(error)") }
            return false
        }
        try library.write { try $0.unmarkRemoteCopyLost(of: blob) }
        return false
    }

    /// Looks in the remote for a lost file, which may have been put back, or sent by another device under a key of its
    /// own. Returns whether its assets must be published again.
    private func findAgain(_ blob: BlobRecord) throws -> Bool {
        let known = try library.read { try $0.publishedKey(of: blob.hash) }
        let listed = try store.keys(prefix: RemoteLayout.blobStem(blob.hash)).map(\.description)
        let found = try ([known].compactMap(\.self) + listed).withoutRepeats.first {
            try store.holds(blob, at: BlobLocation(.remote, FilePath($0)), readingBack: true)
        }
        guard let found else { return false }
        try library.write { transaction in
            try transaction.setPublishedKey(found, of: blob.hash)
            try transaction.unmarkRemoteCopyLost(of: blob)
            if known == nil { try transaction.markAssetsUnsent(of: blob) }
        }
        return known == nil
    }
}

extension LostFile {
    package static let advice =
        "Import the file again, run `photokit sync --repair` on a device that has it, or delete and purge the photo"
}

extension RemoteLayout {
    static let blobPrefix = "blobs/"

    static func hash(inBlobKey key: ObjectKey) -> ContentHash? {
        ContentHash(hex: String(FilePath(key.description).name.prefix { $0 != "." }))
    }
}
