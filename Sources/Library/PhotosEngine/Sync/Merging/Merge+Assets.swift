import Foundation
import PhotosCatalog
import PhotosCore

// Makes the catalog's rows for assets agree with their merged states.
extension Merge {
    /// What one pass leaves to its end, so that files can move from one asset to another.
    private struct PendingRemovals {
        var resources: [(resource: ResourceRecord, reason: RemovalReason)] = []
        var purged: [(id: AssetID, state: ObjectState)] = []
        var bursts: Set<String> = []
    }

    /// Updates the rows of every asset and collection whose state has changed.
    func updateRows() throws {
        guard hasStaleCollections || !stale.isEmpty else { return }
        if hasStaleCollections { try updateCollectionRows() }
        var added: [String] = []
        while !stale.isEmpty {
            var pending = PendingRemovals()
            var done = Set<String>()
            var live = [String]()
            let names = stale
            stale = []
            for name in names {
                let state = try asset(name)
                guard done.insert(state.uuid).inserted, try updateRows(of: state, &pending) else { continue }
                live.append(state.uuid)
            }
            try applyRemovals(pending)
            for uuid in live { try uniteDuplicates(of: uuid) }
            added += live
        }
        let arrivals = try added.filter { newcomers.remove($0) != nil }.compactMap(transaction.assetID(ownUUID:))
        try transaction.addToPhotoStream(arrivals)
        try updateCovers()
    }

    /// Updates one asset's rows from its state, and returns whether the asset exists.
    private func updateRows(of state: ObjectState, _ pending: inout PendingRemovals) throws -> Bool {
        let existing = try transaction.asset(ownUUID: state.uuid)
        if let burst = state.facts?.burst ?? existing?.burstIdentifier { pending.bursts.insert(burst) }
        guard !state.isPurged else {
            if let existing { pending.purged.append((existing.id, state)) }
            for hash in state.family(.original).compactMap({ ContentHash(hex: $0.name) }) {
                try transaction.rememberPurgeElsewhere(of: hash)
            }
            var redacted = state
            redacted.redact()
            try saveState(redacted, isUnsent: false)
            return false
        }
        guard let facts = state.facts else { return false }
        let files = state.files
        var record = existing ?? state.prepared?.record ?? AssetRecord(blank: state.uuid)
        if existing != nil || state.prepared == nil { state.apply(to: &record, facts: facts, files: files) }
        let id = try existing?.id ?? transaction.insert(record).id
        let hasNewFiles = try updateResources(files, of: state, onto: id, &pending)
        if let existing {
            if hasNewFiles || record.traits != existing.traits { record.contentVersion += 1 }
            try transaction.updateAsset(id) { $0 = record }
        }
        try updateMemberships(of: state, onto: id)
        try noteChoices(in: state)
        return true
    }

    /// Records which values a person has set, on whichever device, so that later imports leave them alone.
    private func noteChoices(in state: ObjectState) throws {
        for (field, register) in state.registers where register.clock > 0 {
            let isChosenValue = Field.chosenValues.contains(field)
            let isRemovedMember = field.key(in: .album) != nil && register.decoded(as: Data.self) == nil
            if isChosenValue || isRemovedMember { try transaction.noteChange(field, of: state.uuid) }
        }
    }

    /// Adds the files that an asset lacks, and queues those that it should lose. Returns whether there were any of
    /// either.
    private func updateResources(
        _ files: [SyncedFile], of state: ObjectState, onto id: AssetID, _ pending: inout PendingRemovals
    )
        throws -> Bool
    {
        var surplus = try transaction.resources(of: id)
        var hasAdded = false
        for file in files {
            if let index = surplus.firstIndex(where: { SyncedFile($0) == file }) {
                surplus.remove(at: index)
            } else if file.resource(blob: nil) != nil,
                let resource = try file.resource(blob: blob(for: file, of: state))
            {
                try transaction.add(resource, to: id)
                hasAdded = true
            }
        }
        // An original can change its role or turn out to be an edit, and nothing else but a purge removes it.
        surplus.removeAll { resource in
            resource.role.isOriginal && !files.contains { $0.isOriginal && $0.hash == resource.blob?.hash }
                && resource.blob.map { state.hasWithdrawn(original: $0.hash) } != true
        }
        pending.resources += surplus.map { ($0, state.reason(.reverted, toRemove: $0)) }
        return hasAdded || !surplus.isEmpty
    }

    /// Returns the record of a file's bytes. For bytes that are new here, it adds one that points to the remote.
    private func blob(for file: SyncedFile, of state: ObjectState) throws -> BlobRecord? {
        guard let hash = file.hash else { return nil }
        if let known = try transaction.blob(hash) { return known }
        try transaction.addBlobWithoutCopy(hash, byteCount: file.bytes.asByteCount)
        try transaction.setPublishedKey(state.copy(of: hash)?.description, of: hash)
        if let pack = state.thumbnailPack(of: hash) {
            try transaction.setThumbnailPack(pack.description, isWanted: true)
        }
        return try transaction.blob(hash)
    }

    private func updateMemberships(of state: ObjectState, onto id: AssetID) throws {
        for (uuid, register) in state.family(.album) where uuid != PhotoStream.uuid {
            if let album = try transaction.albumID(uuid: uuid) {
                let position = register.decoded(as: Data.self).flatMap { Position(checking: Array($0)) }
                try transaction.setPosition(position, of: id, inAlbum: album)
            } else if try transaction.syncState(kind: SyncObject.collectionKind, uuid: uuid) == nil {
                try transaction.noteEarlyMember(state.uuid, ofAlbum: uuid)
            }
        }
    }

    /// Removes the pending resources, purges the merged and purged assets, and resets their bursts' representatives.
    private func applyRemovals(_ pending: PendingRemovals) throws {
        for (resource, reason) in pending.resources { try transaction.remove(resource, because: reason) }
        for uuid in retired {
            guard let old = try transaction.asset(ownUUID: uuid) else { continue }
            let united = try asset(uuid)
            if let survivor = try transaction.asset(ownUUID: united.uuid) {
                try transaction.shareSelection(of: old.id, with: survivor.id)
            }
            try transaction.purgeAsset(old.id) { united.reason(united.isPurged ? .purged : .reverted, toRemove: $0) }
        }
        retired = []
        for (id, state) in pending.purged {
            try transaction.purgeAsset(id) { state.reason(.purged, toRemove: $0) }
        }
        // The library then elects each representative from the same starting point on every device.
        for member in try pending.bursts.flatMap(transaction.assets(inBurst:)) {
            let represents = try asset(member.uuid)[Field.represents] ?? false
            try transaction.updateAsset(member.id) { $0.representsBurst = represents }
        }
    }

    /// Merges an asset with others that were imported with the same original. An asset from a creation request is left
    /// alone, since that makes a new asset on purpose.
    private func uniteDuplicates(of uuid: String) throws {
        /// Returns whether an asset was imported, and is neither in Recently Deleted nor purged.
        func isCandidate(_ state: ObjectState) -> Bool {
            state.registers[Field.imported] != nil && state.trashedAt == nil && !state.isPurged
        }
        guard case let first = try asset(uuid), isCandidate(first) else { return }
        for (name, _) in first.family(.original) {
            guard let blob = try ContentHash(hex: name).flatMap(transaction.blob),
                case let uses = try transaction.uses(of: blob).filter(\.role.isOriginal), uses.count > 1
            else { continue }
            for record in try uses.compactMap({ try transaction.asset($0.asset) }) {
                let own = try asset(uuid)
                let other = try asset(record.uuid)
                guard own.uuid != other.uuid, isCandidate(other), own.pairs(with: other) else { continue }
                try unite(own.uuid, other.uuid)
                var united = try asset(uuid)
                try united.overruleDeletions(before: [own, other].compactMap { $0[Field.added] }.max())
                try saveState(united, isUnsent: true)
                try transaction.save(united, isUnsent: true)
            }
        }
    }
}

extension ObjectState {
    /// Returns the reason to record for removing a file: `request` if the file had reached the remote, and else
    /// `replaced`, since another device cannot have asked to remove a file that it never saw.
    fileprivate func reason(_ request: RemovalReason, toRemove resource: ResourceRecord) -> RemovalReason {
        resource.blob.flatMap { copy(of: $0.hash) } == nil ? .replaced : request
    }

    /// Marks the asset as not deleted as of its last import. A log that is still to be read may delete the first import
    /// of a file, and that must not delete a later import too. Every device that merges the two sets the same value, so
    /// the order in which they read the logs does not matter.
    fileprivate mutating func overruleDeletions(before lastImport: Date?) throws {
        // A date from another device may be too large for a clock.
        let clock = min(max(lastImport ?? .distantPast, Date(hybridClock: 0)), .distantFuture).hybridClock
        try set(Field.trashed, to: Date?.none, clock: clock, by: "")
    }
}
