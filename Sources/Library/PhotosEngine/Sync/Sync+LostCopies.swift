import PhotosCatalog
import PhotosCore
import PhotosRemote

// A remote can lose a file that this machine has evicted. That is remembered, and fails each sync until it is mended.
extension Sync {
    /// Compares the remote's listing with the catalog, for evicted files that it lacks and for files that no asset has.
    ///
    /// - Parameter wholly: Whether to go through all of it. Otherwise this reads the page after the last call's, so it
    ///   costs one request however large the library is.
    func audit(wholly: Bool) throws {
        if wholly { try library.write { try $0.restartAudit() } }
        while try !auditNextPage(), wholly { try meter.checkCancellation() }
    }

    /// Returns whether that was the last page. Encrypted names come in no useful order, so a file counts as missing
    /// only once a whole round has not come across it.
    private func auditNextPage() throws -> Bool {
        let start = try library.read { try $0.setting(SyncSetting.auditCursor) }
        let page = try store.list(prefix: RemoteLayout.blobPrefix, after: start, limit: ObjectPage.largestCount)
        let unlisted = try library.write { transaction -> [EvictedFile] in
            for (key, byteCount) in page.objects {
                guard let hash = RemoteLayout.hash(inBlobKey: key) else { continue }
                try transaction.notePrunableIfUnknown(hash)
                // The last page is compared in memory, so that the audit of a small library writes nothing.
                if page.next != nil { try transaction.noteListed(hash, byteCount: byteCount, at: key.description) }
            }
            try transaction.setSetting(SyncSetting.auditCursor, to: page.next)
            guard page.next == nil else { return [] }
            let sizes = Dictionary(page.objects.map { ($0.key.description, $0.byteCount) }) { first, _ in first }
            let unlisted = try transaction.evictedFiles(onlyUnlisted: true).filter { sizes[$0.key] != $0.byteCount }
            try transaction.restartAudit()
            return unlisted
        }
        // A file may have arrived behind the place where the round was, so the listing alone proves no loss.
        let lost = try unlisted.parallelMap(width: Remote.transferWidth) { file in
            try store.size(of: ObjectKey(file.key)) == file.byteCount ? nil : file.hash
        }.compactMap(\.self)
        if !lost.isEmpty { try library.write { try lost.forEach($0.markRemoteCopyLost) } }
        return page.next == nil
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
            if try !store.provablyHolds(blob, at: copy) {
                try library.replace(copy, of: blob, with: library.files.open(path), in: store)
                outcome.withLock { $0.noteUpload(of: blob) }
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
            try store.provablyHolds(blob, at: BlobLocation(.remote, FilePath($0)))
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

extension Transaction {
    /// Makes the next audit start a new round through the remote's listing.
    func restartAudit() throws {
        try setSetting(SyncSetting.auditCursor, to: nil)
        try forgetListedCopies()
    }
}
