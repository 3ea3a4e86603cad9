import Foundation
import PhotosCatalog

extension ObjectState {
    /// The fields that tell what a photo showed, or when and where it was taken.
    private static let personalFields = [
        Field.facts, Field.edit, Field.date, Field.location, .title, .caption, .keywords, .people,
        AssetValue.personDecisions.field,
    ]

    /// Drops all that describes a purged asset, and keeps what decides whether the purge holds.
    ///
    /// If a device undoes the purge, its own entry brings the description back.
    mutating func redact() {
        for field in Self.personalFields { registers[field] = nil }
        // The key, which is the hash, stays, since it counts as a claim. With clock 0, any real value wins over this
        // one.
        let blank = Register(clock: 0, device: "", value: Data("null".utf8))
        for (hash, _) in family(.original) { registers[Field.Family.original[hash]] = blank }
    }
}

extension Transaction {
    func redactSyncState(ofPurged uuid: String) throws {
        guard try asset(ownUUID: uuid) == nil, var state = try state(kind: SyncObject.assetKind, uuid: uuid) else {
            return
        }
        state.redact()
        try save(state, isUnsent: false)
    }
}
