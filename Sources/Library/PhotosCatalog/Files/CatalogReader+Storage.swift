import Foundation
import PhotosCore

/// A managed file that also has a verified copy in the remote.
package struct MirroredFile: Sendable {
    package let blob: BlobRecord
    package let local: BlobLocation
    package let remote: BlobLocation
}

extension CatalogReader {
    package func remoteCopy(of hash: ContentHash) throws -> BlobLocation? {
        try connection.first(
            "SELECT path FROM blob JOIN location ON blob_id = id WHERE sha256 = \(hash.bytes) AND kind = 'remote'"
        ) { BlobLocation(.remote, FilePath(bytes: $0.bytes())) }
    }

    /// The ids of the blobs that are both managed and remote, the least recently used first.
    package func mirroredBlobsByUse() throws -> [Int] {
        try connection.all(
            """
            SELECT blob_id FROM location l WHERE kind = 'managed'
                AND EXISTS (SELECT 1 FROM location WHERE blob_id = l.blob_id AND kind = 'remote')
            ORDER BY used_at, blob_id
            """
        ) { $0.int() }
    }

    /// Returns a blob with its managed copy and its remote copy. Nil unless it has both.
    package func mirroredFile(blobID: Int) throws -> MirroredFile? {
        let hash = try connection.first("SELECT sha256 FROM blob WHERE id = \(blobID)") { $0.bytes() }
        guard let blob = try hash.flatMap({ try blob(ContentHash(bytes: $0)) }), let local = blob.location,
            local.kind == .managed, let remote = try remoteCopy(of: blob.hash)
        else { return nil }
        return MirroredFile(blob: blob, local: local, remote: remote)
    }

    /// When the managed copy was last read, or else when it arrived.
    package func lastUse(of blob: BlobRecord) throws -> Date? {
        try connection.first("SELECT used_at FROM location WHERE blob_id = \(blob.id) AND kind = 'managed'") {
            $0.date()
        }
    }

    /// The files that are only in the remote and not known to be lost, and those that are only on this machine.
    package func unmirroredStorage() throws -> (remote: (files: Int, bytes: Int), local: (files: Int, bytes: Int)) {
        /// Returns the number and total size of the blobs whose copies, as a group, meet an SQL condition.
        func total(having condition: String) throws -> (files: Int, bytes: Int) {
            try connection.first(
                """
                SELECT count(*), total(size) FROM blob
                WHERE id IN (SELECT blob_id FROM location GROUP BY blob_id HAVING \(raw: condition))
                """
            ) { ($0.int(), $0.int()) } ?? (0, 0)
        }
        let isOnlyRemote = "min(kind) = 'remote' AND blob_id NOT IN (SELECT blob_id FROM lost_copy)"
        return (try total(having: isOnlyRemote), try total(having: "max(kind) != 'remote'"))
    }
}

extension Transaction {
    /// Records when the blob's managed copy was last used.
    package func noteUse(of blob: BlobRecord, at date: Date) throws {
        try connection.run("UPDATE location SET used_at = \(date) WHERE blob_id = \(blob.id) AND kind = 'managed'")
    }

    /// Forgets the managed copy and queues it as garbage. False if either copy is no longer as `file` says.
    package func evict(_ file: MirroredFile) throws -> Bool {
        guard let now = try mirroredFile(blobID: file.blob.id), (now.local, now.remote) == (file.local, file.remote)
        else { return false }
        return try removeSpareCopy(file.local, of: file.blob)
    }
}
