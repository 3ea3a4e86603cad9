import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

// Compaction replaces old segments and snapshots by one new snapshot. It needs no lock, because a device deletes only
// what it had listed before it began its own snapshot, and only if that snapshot covers it. So of two snapshots at
// most one deletes the other, and all that was ever deleted is covered by a snapshot that nobody has deleted.
extension Sync {
    /// Writes a snapshot for a repair, or when the logs have grown long.
    func compactIfDue() throws {
        let (cursors, unsent, last) = try library.read {
            try ($0.syncCursors(), $0.unsentObjectCount(), $0.setting(SyncSetting.snapshot).flatMap { Int($0) } ?? 0)
        }
        let coverage = cursors.values.map(\.number).reduce(0, +)
        if options.repairs, unsent > 0 {
            outcome.withLock {
                $0.problems.append(
                    "other devices cannot pass a damaged log until what was held back is mended or purged")
            }
        }
        // An unsent state may name files that the remote lacks.
        guard unsent == 0, coverage > 0 else { return }
        if try options.repairs || library.read({ try $0.setting(SyncSetting.owesSnapshot) }) != nil {
            // After damage that a check has found, the segments go too, so that the next check does not find it again.
            if try !compact(through: options.repairs ? LogPosition() : LogPosition(cursors)) {
                try writeSnapshot(at: cursors)
            }
            return try library.write { try $0.setSetting(SyncSetting.owesSnapshot, to: nil) }
        }
        let assets = try library.read { try $0.assetCounts().map(\.count).reduce(0, +) }
        // A snapshot is worth writing only if it saves a new device more requests than reading it takes.
        let interval = options.snapshotInterval + 2 * assets / options.batchSize
        guard coverage - last >= interval else { return }
        if let other = try snapshotKeys().last.flatMap(RemoteLayout.coverage), coverage - other < interval {
            return try library.write { try $0.setSetting(SyncSetting.snapshot, to: String(other)) }
        }
        _ = try compact(through: LogPosition())
    }

    /// Makes sure that nothing in the remote's logs and snapshots dates from `position` or before. No state may be
    /// unsent. Returns false if that must wait, because another device has published something meanwhile.
    func ensureCompacted(through position: LogPosition) throws -> Bool {
        try isCompacted(through: position) || compact(through: position)
    }

    /// Writes a snapshot and deletes the older ones. It deletes the segments up to `position`, and those that an older
    /// snapshot covered. The rest stay, so that a device which is a little behind need not read a whole snapshot.
    private func compact(through position: LogPosition) throws -> Bool {
        guard try restoreLostHeads().isEmpty else { return false }
        let snapshots = try snapshotKeys()
        let parts = try store.keys(prefix: RemoteLayout.snapshotParts)
        let segments = try store.keys(prefix: RemoteLayout.logs)
        // A snapshot covers only segments whose heads were there before it was begun. So one that covers the heads as
        // they are now covers all that was listed, even the parts of a snapshot that is still being written.
        let listing = try DeviceListing.thorough(store)
        let replaced = try snapshots.compactMap(self.position(ofSnapshot:)).reduce(position) { $0.union($1) }
        let cursors = try cursors()
        guard LogPosition(cursors).covers(listing.ends.union(replaced)) else { return false }

        try writeSnapshot(at: cursors)
        let outdated = segments.filter { isOutdated($0, at: replaced, listing: listing) }
        // A snapshot goes before its parts, so that readers do not take it for a damaged one.
        for keys in [snapshots, parts + outdated] { try delete(keys) }
        return true
    }

    /// Whether another device, or an earlier sync, has compacted the logs up to `position`, and left nothing behind.
    private func isCompacted(through position: LogPosition) throws -> Bool {
        var knownParts: Set<ObjectKey> = []
        for key in try snapshotKeys() {
            // A snapshot of format 1 has no name, and may have the words of purged assets.
            guard let header = try readableManifest(at: key), header.name != nil,
                LogPosition(header.cursors).covers(position)
            else { return false }
            knownParts.formUnion(try header.parts.map { try RemoteLayout.snapshotPart($0, of: header.name) })
        }
        guard try !knownParts.isEmpty && Set(store.keys(prefix: RemoteLayout.snapshotParts)) == knownParts else {
            return false
        }
        let segments = try store.keys(prefix: RemoteLayout.logs)
        let listing = try DeviceListing.thorough(store)
        return !segments.contains { isOutdated($0, at: position, listing: listing) }
    }

    /// Whether a segment lies at or before `position`, or can get no head and has lost its author.
    private func isOutdated(_ key: ObjectKey, at position: LogPosition, listing: DeviceListing) -> Bool {
        guard let (author, number) = RemoteLayout.place(ofSegment: key) else { return false }
        return number <= position[author] || (number > listing.ends[author] && !listing.devices.contains(author))
    }

    private func position(ofSnapshot key: ObjectKey) throws -> LogPosition? {
        try readableManifest(at: key).map { LogPosition($0.cursors) }
    }

    /// Returns a snapshot's list of parts. Nil if it cannot be read.
    func readableManifest(at key: ObjectKey) throws -> SnapshotHeader? {
        do { return try manifest(at: key) } catch let error as StoreError where error.isAboutOneObject {
            // The heads show that a new snapshot covers it all the same.
            return nil
        }
    }

    func delete(_ keys: [ObjectKey]) throws {
        _ = try keys.parallelMap(width: Remote.transferWidth) { key in
            try meter.checkCancellation()
            try store.delete(key)
        }
    }
}
