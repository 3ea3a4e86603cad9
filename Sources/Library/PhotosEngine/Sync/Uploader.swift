import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// An object whose files are in the remote, with the thumbnails that are not yet.
struct PreparedEntry: Sendable {
    var state: ObjectState
    var thumbnails: [ContentHash: ThumbnailRecord] = [:]
}

/// Sends an asset's files ahead of the entry that names them.
struct Uploader: Sendable {
    let sync: Sync
    /// The segment that will name these files.
    let mark: UploadMark
    /// Whether to ask for an object before sending it.
    let checksBeforeSending: Bool
    /// Whether to check the copies that a state already names.
    let rechecksCopies: Bool

    private var library: Library { sync.library }

    /// Uploads an object's files and gathers its thumbnails. Nil when the object must wait, because one of its files
    /// cannot be sent.
    func prepare(_ state: ObjectState) throws -> PreparedEntry? {
        var prepared = PreparedEntry(state: state)
        var isReady = true
        if state.kind == SyncObject.assetKind {
            // An asset that has come back from a purge may have been pruned meanwhile: its thumbnails, and also its
            // files if the remote did not know of the device that kept it.
            if rechecksCopies || state.hasOverruledPurge { try dropLostCopies(from: &prepared.state) }
            if !state.isPurged { isReady = try sendFiles(of: &prepared) }
        }
        try sync.meter.advance(items: 1)
        return isReady ? prepared : nil
    }

    /// Uploads an entry's files that the remote lacks, and adds their keys and thumbnails to the entry. Returns false
    /// when a file is gone or could not be sent.
    private func sendFiles(of prepared: inout PreparedEntry) throws -> Bool {
        if let problem = try knownDamage(in: prepared.state) {
            sync.outcome.withLock { $0.problems.append(problem) }
            return false
        }
        var resources: [ResourceRecord] = []
        for file in prepared.state.files {
            guard let hash = file.hash else { continue }
            let (blob, published) = try library.read { try ($0.blob(hash), $0.publishedKey(of: hash)) }
            let resource = file.resource(blob: blob)
            if let resource { resources.append(resource) }
            guard prepared.state.copy(of: hash) == nil, let resource else { continue }
            // The asset has changed again since it was captured, and is back in the outbox.
            guard let blob else { return false }
            guard blob.location != nil else {
                if rechecksCopies, let key = try findCopy(of: blob) {
                    try prepared.state.set(Field.Family.copy[hash.description], to: key.description, by: sync.device)
                }
                continue
            }
            guard let key = try published ?? send(resource, blob)?.description else { return false }
            try prepared.state.set(Field.Family.copy[hash.description], to: key, by: sync.device)
        }
        try addThumbnails(of: resources, to: &prepared)
        return true
    }

    /// Returns why one of a state's files could not be sent before, unless this sync is to try again.
    private func knownDamage(in state: ObjectState) throws -> String? {
        guard !sync.options.retriesDamagedFiles else { return nil }
        let damaged = try library.remote().damagedFiles.current
        return try state.files.compactMap(\.hash).first { hash in
            // Another process may have sent a sound copy since.
            try damaged[hash] != nil && library.read { try $0.publishedKey(of: hash) } == nil
        }.flatMap { damaged[$0] }
    }

    /// Looks in the remote for a copy of the right length. A file that was missing at an earlier check may have been
    /// put back since.
    private func findCopy(of blob: BlobRecord) throws -> ObjectKey? {
        try sync.store.keys(prefix: RemoteLayout.blobStem(blob.hash)).first {
            try sync.store.size(of: $0) == blob.byteCount
        }
    }

    /// Uploads one file and returns its key. Returns nil, and notes a problem, if it is unreadable or corrupt.
    private func send(_ resource: ResourceRecord, _ blob: BlobRecord) throws -> ObjectKey? {
        let key = try RemoteLayout.blob(blob.hash, upload: mark)
        let damagedFiles = try library.remote().damagedFiles
        damagedFiles.withLock { $0[blob.hash] = nil }
        if checksBeforeSending, try sync.store.size(of: key) == blob.byteCount { return key }
        do {
            let file = try library.renditions().resourceFiles.open(resource, allowsNetwork: false)
            let body = try library.body(of: blob, in: file)
            let tag = try sync.store.putReturningTag(body, at: key, progress: sync.meter.byteCounter())
            if let tag { sync.uploads.withLock { $0.append(VerifiedCopy(hash: blob.hash, key: key, tag: tag)) } }
        } catch {
            if let error = error as? StoreError, error.kind != .corrupt { throw error }
            try sync.meter.checkCancellation()
            let problem = "\(resource.filename) was not sent: \(error)"
            sync.outcome.withLock { $0.problems.append(problem) }
            if error is StoreError { damagedFiles.withLock { $0[blob.hash] = problem } }
            return nil
        }
        sync.outcome.withLock { $0.noteUpload(of: blob) }
        return key
    }

    private func addThumbnails(of resources: [ResourceRecord], to prepared: inout PreparedEntry) throws {
        let renditions = try library.renditions()
        let files = AssetFiles(resources, traits: MediaTraits(rawValue: prepared.state[.style] ?? 0))
        for case let picture? in Set([files.picture(.current), files.picture(.unadjusted)]) {
            guard let hash = picture.blob?.hash, prepared.state.thumbnailPack(of: hash) == nil else { continue }
            // A file that cannot be decoded travels without one.
            if renditions.thumbnails.record(of: hash) == nil, !picture.size.isEmpty {
                _ = try? renditions.thumbnail(of: picture)
            }
            prepared.thumbnails[hash] = renditions.thumbnails.record(of: hash)
        }
    }

    /// Removes from a state the keys of copies that are missing or of the wrong length, and of its thumbnail packs, so
    /// that they are sent again.
    private func dropLostCopies(from state: inout ObjectState) throws {
        for (name, register) in state.family(.copy) {
            guard let hash = ContentHash(hex: name), let key = state.copy(of: hash) else { continue }
            let size = try sync.store.size(of: key)
            let blob = try library.read { try $0.blob(hash) }
            guard size == nil || size != blob?.byteCount ?? size else { continue }
            // A device that cannot send the file again must not overrule one that can.
            let canResend = [.managed, .referenced].contains(blob?.location?.kind) && !state.isPurged
            state.registers[Field.Family.copy[name]] = canResend ? register.cleared : nil
            // Another asset with the same bytes may have brought a good key.
            try library.write {
                if try $0.publishedKey(of: hash) == key.description { try $0.setPublishedKey(nil, of: hash) }
            }
        }
        // Sending a pack again is cheaper than checking it.
        for (name, register) in state.family(.thumbnail) {
            guard let hash = ContentHash(hex: name), try library.renditions().thumbnails.record(of: hash) != nil else {
                continue
            }
            state.registers[Field.Family.thumbnail[name]] = register.cleared
        }
    }
}
