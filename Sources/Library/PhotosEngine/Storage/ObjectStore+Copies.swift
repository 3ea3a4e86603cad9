import PhotosCatalog
import PhotosCore
import PhotosRemote

/// A store's mark for an object that was proved to have a file's bytes.
struct ProvedCopy: Sendable {
    let hash: ContentHash
    let key: ObjectKey
    let tag: String
}

extension Library {
    func record(_ copies: [ProvedCopy]) throws {
        guard !copies.isEmpty else { return }
        try write { transaction in
            for copy in copies { try transaction.setEntityTag(copy.tag, of: copy.hash, at: copy.key.description) }
        }
    }
}

extension ObjectStore {
    /// Without `readingBack`, only the length is compared, which is no reason to remove another copy.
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
