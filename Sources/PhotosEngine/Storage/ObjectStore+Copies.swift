import PhotosCatalog
import PhotosCore
import PhotosRemote

extension ObjectStore {
    /// Without `readingBack`, a right length counts as proof.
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
