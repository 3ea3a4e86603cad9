import PhotosCatalog
import PhotosCore
import PhotosRemote

/// The entity tag that a store gives an object which is known to have a file's bytes.
struct VerifiedCopy: Sendable {
    let hash: ContentHash
    let key: ObjectKey
    let tag: String
}

extension Library {
    /// Saves the entity tags in the catalog, so that an eviction need not read these copies back.
    func record(_ copies: [VerifiedCopy]) throws {
        guard !copies.isEmpty else { return }
        try write { transaction in
            for copy in copies { try transaction.setEntityTag(copy.tag, of: copy.hash, at: copy.key.description) }
        }
    }

    /// Returns the storage class for a file's remote copy. Only originals get the one that the owner has set, since the
    /// files of an edit are needed to show a photo.
    func storageClass(of blob: BlobRecord) throws -> String? {
        try read { reader in
            let name = try reader.setting(Setting.storageClass.key)?.uppercased() ?? Setting.storageClass.defaultValue
            guard name != Setting.storageClass.defaultValue else { return nil }
            return try reader.uses(of: blob).allSatisfy(\.role.isOriginal) ? name : nil
        }
    }

    /// Returns what to upload for a file.
    func body(of blob: BlobRecord, in file: File) throws -> ObjectBody {
        var body = ObjectBody(file, byteCount: blob.byteCount, hash: blob.hash)
        body.storageClass = try storageClass(of: blob)
        return body
    }

    /// Sends the bytes again under the key that other devices know.
    func replace(_ copy: BlobLocation, of blob: BlobRecord, with file: File, in store: any ObjectStore) throws {
        let key = try ObjectKey(copy.path.description)
        guard let tag = try store.putReturningTag(body(of: blob, in: file), at: key, progress: { _ in }) else { return }
        try record([VerifiedCopy(hash: blob.hash, key: key, tag: tag)])
    }

    /// Downloads an object into a temporary file that has no name. `progress` throws to stop.
    func fetchUnnamedCopy(of key: ObjectKey, from store: any ObjectStore, progress: () throws -> Void = {}) throws
        -> File
    {
        let file = try files.create(part(StagingFolder.self).newPath())
        try files.remove(file.path)
        var offset = 0
        try store.getOrRestore(key, range: nil) { chunk in
            try file.write(chunk, at: offset)
            offset += chunk.count
            try progress()
        }
        return file
    }
}

extension ObjectStore {
    /// Whether the store has a sound copy of a file. Without `readingBack`, only the length is compared, which is not
    /// enough to justify removing another copy. It throws for a copy of the right length that is in cold storage.
    func holds(_ blob: BlobRecord, at copy: BlobLocation, readingBack: Bool, progress: () throws -> Void = {}) throws
        -> Bool
    {
        let key = try ObjectKey(copy.path.description)
        guard try size(of: key) == blob.byteCount else { return false }
        do { return try !readingBack || hash(of: key, progress: progress) == blob.hash } catch let error as StoreError
            where error.kind == .corrupt || error.kind == .missing
        {
            return false
        }
    }

    /// Like ``holds(_:at:readingBack:progress:)`` with reading back, but false for a copy that cannot be read now.
    func provablyHolds(_ blob: BlobRecord, at copy: BlobLocation) throws -> Bool {
        do { return try holds(blob, at: copy, readingBack: true) } catch let error as StoreError
            where error.kind == .archived
        {
            return false
        }
    }
}
