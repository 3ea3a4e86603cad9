import Foundation
import PhotosCatalog

extension ObjectState {
    /// The fields that tell nothing of what a photo showed, or of when and where it was taken. Any other counts as a
    /// description, even one that this version does not know. So do its albums, which name people and places.
    private static let impersonalFields: Set<Field> = [
        .added, .modified, .imported, .trashed, .favorite, .hidden, .rating, .style, .represents,
        AssetValue.userPick.field, AssetValue.autoPick.field,
    ]
    private static let impersonalFamilies: [Field.Family] = [.original, .copy, .thumbnail, .same, .restored, .purged]

    /// Drops all that describes a purged asset, and keeps what decides whether the purge holds.
    ///
    /// If a device undoes the purge, its own entry brings the description back.
    mutating func redact() {
        registers = registers.filter { field, _ in
            Self.impersonalFields.contains(field) || Self.impersonalFamilies.contains { field.key(in: $0) != nil }
        }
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
