import Foundation
import PhotosCatalog
import PhotosCore

// A purged asset's entry tells other devices the hashes of its originals. An entry of this kind tells them of the
// rest: a file that was purged before it had been sent, and a render that was purged or reverted.
extension Merge {
    static let purgedFileKind = "purged-file"

    /// Makes an entry for each of up to `limit` purged files that other devices have not been told of, for the sync to
    /// send.
    func capturePurgedFiles(limit: Int) throws {
        for hash in try transaction.unsentPurgedFiles(limit: limit) {
            var state = ObjectState(kind: Self.purgedFileKind, uuid: hash.derivedUUID)
            try state.set(.sha256, to: hash.description, by: "")
            if try transaction.state(kind: state.kind, uuid: state.uuid) == nil {
                try transaction.save(state, isUnsent: true)
            }
            try transaction.markPurgeSent(of: hash)
        }
    }

    /// Records that another device has purged the file that an entry names.
    func receivePurgedFile(_ entry: ObjectState) throws {
        guard let hash = entry.purgedFile else { return }
        try transaction.rememberPurgeElsewhere(of: hash)
    }
}

extension ObjectState {
    /// The file that an entry of the kind `purged-file` names.
    var purgedFile: ContentHash? { self[.sha256, as: String.self].flatMap(ContentHash.init(hex:)) }
}

extension ContentHash {
    /// An identifier on which all devices agree.
    var derivedUUID: String { bytes.withUnsafeBytes { UUID(uuid: $0.loadUnaligned(as: uuid_t.self)) }.uuidString }
}
