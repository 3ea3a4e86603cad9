import Foundation
import PhotosCore

/// Why a file leaves an asset. It decides whether the file's last copy may be deleted.
package enum RemovalReason: Sendable {
    /// Nobody asked for the file to go, as when its source has changed. It is kept in Recently Deleted first.
    case replaced
    /// A person who knew of the file purged its asset, or the asset's time in Recently Deleted is over.
    case purged
    /// A person who knew of the file reverted its edit, or saved the same editor's next edit over it.
    case reverted
    /// The file was a copy from another person's library, and they no longer share it.
    case unshared

    var allowsDeletion: Bool { self != .replaced }
}

/// The files that left their assets in one transaction, whose fate is decided at its end.
struct Removals {
    struct Removal {
        let resource: ResourceRecord
        let asset: AssetID
        let reason: RemovalReason
        /// A synced asset only mirrors its folder, so its files must return when their sources do.
        let isSynced: Bool
    }

    var pending: [Removal] = []
    /// Each asset whose files have changed, as it was before.
    var formerAssets: [AssetID: (record: AssetRecord, resources: [ResourceRecord])] = [:]
    /// The assets that this transaction made, which have no earlier state.
    var newAssets: Set<AssetID> = []
}

// The rule of the library: the last copy of a file is deleted only when a person who knew of the file asked for that,
// or after 30 real days in Recently Deleted. Every removal passes through this file, and nothing else makes garbage.
extension Transaction {
    /// Takes a file out of its asset. ``deleteOrRetainRemovedFiles()`` then deletes it, or keeps it in Recently
    /// Deleted.
    package func remove(_ resource: ResourceRecord, because reason: RemovalReason = .replaced) throws {
        guard let id = try assetID(of: resource) else { return }
        try rememberFormerState(of: id)
        guard let owner = removals.formerAssets[id]?.record else { return }
        try connection.run("DELETE FROM resource WHERE id = \(resource.id)")
        removals.pending.append(.init(resource: resource, asset: id, reason: reason, isSynced: owner.source == .synced))
        hasChanges = true
    }

    /// Forgets the library's own copy of some bytes and queues it as garbage, if the remote has another.
    func removeSpareCopy(_ copy: BlobLocation, of blob: BlobRecord) throws -> Bool {
        guard try remoteCopy(of: blob.hash) != nil else { return false }
        try forget(copy, of: blob)
        try connection.run("INSERT OR IGNORE INTO garbage VALUES (\(copy.path.bytes), \(blob.hash.bytes))")
        return true
    }

    /// Deletes each removed file that no asset has any more, or keeps it in Recently Deleted if nobody asked for it to
    /// go.
    package func deleteOrRetainRemovedFiles() throws {
        let pending = exchange(&removals.pending, with: [])
        for removal in pending where !removal.reason.allowsDeletion {
            if try isAtRiskOfLoss(removal.resource) { try keepInRecentlyDeleted(removal) }
        }
        for removal in pending {
            guard let blob = try unusedBlob(of: removal.resource) else { continue }
            if try shouldLaterImportsSkip(removal, blob: blob) {
                // The entry of a purged asset names its originals.
                try rememberPurge(of: blob, isUnsent: !(isMerging && removal.resource.role.isOriginal))
            }
            if !removal.resource.role.isOriginal { try rememberRevert(of: blob, in: removal.asset) }
            try delete(blob)
        }
    }

    /// Saves an asset's record and files as they are, for a copy in Recently Deleted. Call it before the files change.
    func rememberFormerState(of id: AssetID) throws {
        guard removals.formerAssets[id] == nil, let record = try asset(id, at: sequence - 1) ?? asset(id) else {
            return
        }
        removals.formerAssets[id] = (record, try resources(of: id))
    }

    func assetID(of resource: ResourceRecord) throws -> AssetID? {
        try connection.int("SELECT asset_id FROM resource WHERE id = \(resource.id)")
    }

    /// Whether a file has a copy, and no asset that is sure to keep it for 30 days. An asset that was deleted earlier
    /// does not count, since it may be purged tomorrow.
    private func isAtRiskOfLoss(_ resource: ResourceRecord) throws -> Bool {
        guard let blob = try resource.blob.flatMap({ try blob($0.hash) }), blob.location != nil else { return false }
        // Another device may be taking the file from its other asset just now, and counting on this one.
        let trustsOtherAssets = try isMerging || !hasRemote.get()
        return try !uses(of: blob).contains { use in
            let isKeptByThisChange = removals.newAssets.contains(use.asset) || removals.formerAssets[use.asset] != nil
            return try isKeptByThisChange || (trustsOtherAssets && asset(use.asset)?.trashedAt == nil)
        }
    }

    /// Whether later imports should skip a deleted file. That holds for a purged original, and for a render that was
    /// imported, since no other render can turn up again.
    private func shouldLaterImportsSkip(_ removal: Removals.Removal, blob: BlobRecord) throws -> Bool {
        guard removal.reason.allowsDeletion, !removal.isSynced else { return false }
        let isPurgedOriginal = removal.reason == .purged && removal.resource.role.isOriginal
        return try isPurgedOriginal || !origins(of: blob).isEmpty
    }

    /// Returns a resource's blob if no asset uses it any more.
    private func unusedBlob(of resource: ResourceRecord) throws -> BlobRecord? {
        guard let hash = resource.blob?.hash, let blob = try blob(hash), try uses(of: blob).isEmpty else { return nil }
        return blob
    }

    /// Puts a copy of the asset as it was in Recently Deleted, where a person can see it and bring it back.
    private func keepInRecentlyDeleted(_ removal: Removals.Removal) throws {
        guard let former = removals.formerAssets[removal.asset] else {
            throw PhotoError(.internalError, "\(removal.resource.filename) was removed from an unknown asset")
        }
        var record = former.record
        record.uuid = UUID().uuidString
        record.trashedAt = date
        record.representsBurst = false
        var resources = former.resources
        // A file that came and went within this transaction is not among the former ones.
        if !resources.contains(where: { $0.blob?.hash == removal.resource.blob?.hash }) {
            resources.removeAll { $0.role == removal.resource.role }
            resources.append(removal.resource)
        } else if removals.newAssets.contains(removal.asset) {
            resources.removeAll { $0.role == removal.resource.role && $0.id != removal.resource.id }
        }
        // The copy is this device's own change, even in the middle of a sync.
        let wasMerging = exchange(&isMerging, with: false)
        defer { isMerging = wasMerging }
        let copy = try insert(record)
        for resource in resources { try add(resource, to: copy.id) }
    }

    /// Deletes a blob's rows, and lists its managed copy and its renditions for removal from disk.
    private func delete(_ blob: BlobRecord) throws {
        try connection.run(
            """
            INSERT OR IGNORE INTO garbage SELECT path, \(blob.hash.bytes) FROM location
            WHERE blob_id = \(blob.id) AND kind = \(BlobLocation.Kind.managed.rawValue)
            """)
        try connection.run("INSERT OR IGNORE INTO stale_rendition VALUES (\(blob.hash.bytes))")
        try connection.run("DELETE FROM location WHERE blob_id = \(blob.id)")
        try connection.run("DELETE FROM origin WHERE blob_id = \(blob.id)")
        try connection.run("DELETE FROM blob WHERE id = \(blob.id)")
        try restartWaitingTime(of: blob.hash)
    }
}
