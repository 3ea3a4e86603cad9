import Foundation
import PhotosCatalog
import PhotosCore

/// Within one transaction, folds this device's changes and those of others into the objects' states, and then makes
/// the catalog's rows follow.
///
/// An object's own changes leave the outbox as soon as its state is loaded, so that none is ever overwritten.
final class Merge {
    let transaction: Transaction
    let device: String

    private var assets: [String: ObjectState] = [:]
    /// Assets whose rows may no longer match their states.
    var stale: [String] = []
    /// Identifiers that became aliases, and whose rows must go.
    var retired: [String] = []
    /// Assets that this device had never heard of.
    var newcomers: Set<String> = []
    var hasStaleCollections = false
    /// The device whose entries are being received, if its clock is far ahead of this one's.
    var authorAhead: String?

    private init(_ transaction: Transaction, device: String) {
        self.transaction = transaction
        self.device = device
    }

    /// Runs `body` with a new merge in one write transaction, and then updates the catalog's rows.
    static func run(in library: Library, device: String, _ body: (Merge) throws -> Void) throws {
        try library.write { transaction in
            transaction.isMerging = true
            try LibraryAge.advance(in: transaction, reading: library.readUptime())
            let merge = Merge(transaction, device: device)
            for uuid in try transaction.outbox(assets: false) { try merge.captureCollection(uuid) }
            try body(merge)
            try merge.updateRows()
        }
    }

    /// Loads an asset's state, following aliases, with this device's own changes folded in. It is empty for an asset
    /// that is not known.
    @discardableResult
    func asset(_ name: String) throws -> ObjectState {
        if let known = assets[name] { return known }
        if let present = try transaction.presentUUID(for: name) { return try asset(present) }
        let kind = SyncObject.assetKind
        var state = try transaction.state(kind: kind, uuid: name) ?? ObjectState(kind: kind, uuid: name)
        assets[name] = state
        if let clocks = try takeFromOutbox(name, isAsset: true) {
            try capture(into: &state, clocks: clocks)
            try saveState(state, isUnsent: true)
            stale.append(name)
        }
        return state
    }

    /// Stores an asset's state if it has changed, and marks the asset as stale.
    func saveState(_ state: ObjectState, isUnsent: Bool) throws {
        guard assets.updateValue(state, forKey: state.uuid) != state else { return }
        try transaction.save(state, isUnsent: isUnsent)
        stale.append(state.uuid)
    }

    /// Takes in entries from the remote.
    func receive(_ entries: [ObjectState]) throws {
        for entry in entries {
            if entry.kind == SyncObject.assetKind {
                if try asset(entry.uuid).registers.isEmpty { newcomers.insert(entry.uuid) }
                for (other, _) in entry.family(.same) where other.isUUID { try unite(entry.uuid, other) }
                try mergeState(entry, into: entry.uuid, isUnsent: false)
            } else {
                let known = try transaction.state(kind: entry.kind, uuid: entry.uuid)
                var state = known ?? entry
                try reassertUnsentChanges(against: entry, in: &state)
                state.merge(entry)
                if state != known { try transaction.save(state, isUnsent: false) }
                // This device may have kept a change to itself while the person was in no photo.
                if state != entry, state.isLivingPerson { try transaction.save(state, isUnsent: true) }
                if entry.kind == SyncObject.collectionKind { hasStaleCollections = true }
                if entry.kind == Self.purgedFileKind { try receivePurgedFile(entry) }
            }
        }
        try updateRows()
        for var entry in entries where entry.kind == SyncObject.assetKind {
            // A key that lost the merge may be one that a repair has replaced.
            let merged = try asset(entry.uuid)
            guard !merged.isGone, !entry.family(.copy).isEmpty else { continue }
            entry.registers = entry.registers.filter {
                merged.registers[$0.key] == $0.value && $0.key.key(in: .copy) != nil
            }
            try transaction.recordCopies(of: entry)
        }
    }

    /// Makes two assets one, under the lesser identifier.
    func unite(_ first: String, _ second: String) throws {
        let pair = try [asset(first), asset(second)].sorted { $0.uuid < $1.uuid }
        let winner = pair[0]
        let loser = pair[1]
        guard winner.uuid != loser.uuid else { return }
        let isNew = try pair.allSatisfy {
            try $0.registers.isEmpty || newcomers.contains($0.uuid) || transaction.isInPhotoStream(uuid: $0.uuid)
        }
        if isNew { newcomers.insert(winner.uuid) } else { newcomers.remove(winner.uuid) }
        let wasUnsent = try transaction.addAlias(loser.uuid, of: winner.uuid)
        assets[loser.uuid] = nil
        retired.append(loser.uuid)
        var survivor = loser
        try survivor.set(Field.Family.same[loser.uuid], to: true, by: "")
        try mergeState(survivor, into: winner.uuid, isUnsent: wasUnsent)
    }

    /// Merges another state into an asset's and saves the result, keeping an edit that loses.
    private func mergeState(_ other: ObjectState, into uuid: String, isUnsent: Bool) throws {
        var state = try asset(uuid)
        let lost = state.losingEdit(against: other, ofSameAsset: other.uuid == state.uuid)
        let before = state
        try reassertUnsentChanges(against: other, in: &state)
        try protectUnsentImport(against: other, in: &state)
        state.merge(other)
        try saveState(state, isUnsent: isUnsent)
        // The device that purged the asset has dropped its description, so the whole state must be sent again.
        if state.hasOverruledPurge, state.registers != other.registers { try transaction.save(state, isUnsent: true) }
        if state.trashedAt != nil, state.claims != before.claims, let asset = try transaction.asset(ownUUID: state.uuid)
        {
            try transaction.restartTrashTimer(of: asset.id)
        }
        if let lost { try keepLosingEdit(lost, of: state) }
        if !before.registers.isEmpty { try requestReplacedThumbnailPacks(from: before, to: state) }
    }

    /// Asks for the thumbnail packs that have replaced others in an asset's state. A repair sends thumbnails again, in
    /// new packs. This device asks for those only if it never got the old ones.
    private func requestReplacedThumbnailPacks(from old: ObjectState, to new: ObjectState) throws {
        for hash in new.family(.thumbnail).compactMap({ ContentHash(hex: $0.name) }) {
            guard let pack = new.thumbnailPack(of: hash), case let former = old.thumbnailPack(of: hash), former != pack,
                try former.map({ try transaction.wantsThumbnailPack($0.description) }) ?? !new.isPurged
            else { continue }
            try transaction.setThumbnailPack(pack.description, isWanted: true)
        }
    }

    /// Keeps the edit that lost a conflict, in a copy of the asset in Recently Deleted. The copy's identifier is
    /// derived from the edit, so that all devices make the same copy.
    private func keepLosingEdit(_ edit: Register, of source: ObjectState) throws {
        let uuid = try SHA256.hash(Data("\(edit.clock) \(edit.device) ".utf8) + edit.value).derivedUUID
        var copy = try asset(uuid)
        guard copy.registers.isEmpty else { return }
        let omittedFamilies: [Field.Family] = [.album, .same, .restored, .purged]
        copy.registers = source.registers.filter { field, _ in
            field != .imported && field != .trashed && omittedFamilies.allSatisfy { field.key(in: $0) == nil }
        }
        copy.registers[Field.edit] = edit
        try copy.set(Field.trashed, to: transaction.date, by: device)
        try saveState(copy, isUnsent: true)
    }
}

extension Transaction {
    /// Records the remote keys of the files that an entry names. Call it only for an entry that is in the remote's log.
    ///
    /// The keys of a purged asset are left out. They may have been pruned, and the same bytes imported again.
    func recordCopies(of entry: ObjectState) throws {
        guard !entry.isGone else { return }
        for (name, _) in entry.family(.copy) {
            guard let hash = ContentHash(hex: name), let key = entry.copy(of: hash) else { continue }
            try setPublishedKey(key.description, of: hash)
        }
    }
}
