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
}

extension ObjectStore {
    /// Whether the store has a sound copy of a file. Without `readingBack`, only the length is compared, which is not
    /// enough to justify removing another copy.
    func holds(_ blob: BlobRecord, at copy: BlobLocation, readingBack: Bool) throws -> Bool {
        let key = try ObjectKey(copy.path.description)
        return try size(of: key) == blob.byteCount && (!readingBack || hash(of: key) == blob.hash)
    }

    /// Sends the bytes again under the key that other devices know.
    func replace(_ copy: BlobLocation, of blob: BlobRecord, with file: File) throws {
        let body = ObjectBody(file, byteCount: blob.byteCount, hash: blob.hash)
        try put(body, at: ObjectKey(copy.path.description)) { _ in }
    }
}
