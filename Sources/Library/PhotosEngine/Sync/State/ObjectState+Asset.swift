import Foundation
import PhotosCatalog
import PhotosCore
import PhotosFormats
import PhotosRemote

// The rules by which an asset follows from its state.
extension ObjectState {
    var facts: SyncedFacts? { prepared?.facts ?? self[Field.facts] }
    var edit: SyncedEdit { self[Field.edit] ?? SyncedEdit() }
    var originals: [SyncedFile] { family(.original).compactMap { $0.register.decoded() } }
    var files: [SyncedFile] { prepared?.files ?? originals + edit.files }

    /// The claims, or reasons to keep an asset: each import of it, each of its originals, and each time it was
    /// restored, imported again or edited. A purge takes effect only if the purging device had seen all of them.
    var claims: Set<String> {
        let originals = family(.original).map(\.name)
        return Set([uuid] + originals + family(.same).map(\.name) + family(.restored).map(\.name))
    }

    private var purges: [SyncedPurge] { family(.purged).compactMap { $0.register.decoded() } }

    var isPurged: Bool { purges.contains { claims.isSubset(of: $0.claims) } }

    /// Whether some device purged the asset, and a claim that it had not seen has undone the purge.
    var hasOverruledPurge: Bool { !purges.isEmpty && !isPurged }

    /// When a claim overrules a purge, the asset also leaves Recently Deleted.
    var trashedAt: Date? {
        guard let register = registers[Field.trashed], purges.allSatisfy({ $0.trashed < register.clock }) else {
            return nil
        }
        return register.decoded(as: Date.self)?.clamped
    }

    /// Returns the key of a file's copy in the remote. A key that does not belong to this hash is ignored.
    func copy(of hash: ContentHash) -> ObjectKey? {
        guard let key: String = self[Field.Family.copy[hash.description]], key.hasPrefix(RemoteLayout.blobStem(hash))
        else {
            return nil
        }
        return try? ObjectKey(key)
    }

    /// The checksum of the pack in the remote that holds a file's thumbnail.
    func thumbnailPack(of hash: ContentHash) -> ContentHash? {
        self[Field.Family.thumbnail[hash.description], as: String.self].flatMap(ContentHash.init(hex:))
    }

    /// Writes the state's values into an asset's record.
    func apply(to asset: inout AssetRecord, facts: SyncedFacts, files: [SyncedFile]) {
        facts.apply(to: &asset)
        for field in PlainField.all { field.write(&asset, self) }
        asset.addedAt = self[Field.added, as: Date.self]?.clamped ?? asset.addedAt
        asset.modifiedAt = self[Field.modified, as: Date.self]?.clamped ?? asset.addedAt
        asset.trashedAt = trashedAt
        // Two devices may each have paired a different file with the asset, while the facts come from only one of them.
        // So the Live Photo and RAW flags are worked out from the files.
        for file in files where file.isCompanion {
            if file.role == ResourceRole.pairedVideo.rawValue, !asset.traits.contains(.liveDisabled) {
                asset.subtypes.insert(.live)
            }
            if FileFormat(uti: file.type)?.isRAW == true { asset.traits.insert(.raw) }
        }
        edit.apply(to: &asset)
    }

    /// Adds a reason to keep the asset. A purge by a device that had not seen this reason has no effect.
    mutating func addClaim(by device: String) throws {
        try set(Field.Family.restored[UUID().uuidString], to: true, by: device)
    }

    /// Sets the edit, and records which earlier edits it knowingly replaces.
    mutating func setEdit(_ edit: SyncedEdit, clock: Int, by device: String) throws {
        var edit = edit
        edit.replaces = self.edit.replaces
        if let old = registers[Field.edit] { edit.replaces[old.device] = old.clock }
        try set(Field.edit, to: edit, clock: clock, by: device)
    }

    /// The edit that loses when two states merge, unless the winner's author knowingly replaced it.
    ///
    /// - Parameter ofSameAsset: False when two assets become one. An edit of one never replaced an edit of the other.
    func losingEdit(against other: ObjectState, ofSameAsset: Bool) -> Register? {
        guard let mine = registers[Field.edit], let theirs = other.registers[Field.edit], mine != theirs,
            let winner: SyncedEdit = max(mine, theirs).decoded(), case let loser = min(mine, theirs),
            let lost: SyncedEdit = loser.decoded(), !ofSameAsset || winner.replaces[loser.device] ?? -1 < loser.clock
        else { return nil }
        return Set(lost.files.map(\.sha256)).isSubset(of: winner.files.map(\.sha256)) ? nil : loser
    }

    /// Whether the originals of both would make one asset, with one file in each role.
    func pairs(with other: ObjectState) -> Bool {
        var both = self
        both.merge(other)
        let roles = both.originals.map(\.role)
        let leaders = both.originals.filter { !$0.isCompanion }
        return Set(roles).count == roles.count && leaders.count == 1
    }
}
