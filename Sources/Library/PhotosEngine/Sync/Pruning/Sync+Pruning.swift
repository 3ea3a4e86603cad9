import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// When a sync removes what was purged.
package enum Pruning: Sendable {
    case never
    /// Once the waiting time is over.
    case whenDue
    /// With no waiting time. Files still wait for the other devices.
    case now
}

/// What a sync has pruned, and what it has left.
package struct PruneOutcome: Sendable {
    package var removedFiles = 0
    package var removedBytes = 0
    /// Whether something purged is still within its waiting time.
    package var isWaitingForTime = false
    /// Why something that is due was not removed.
    package var obstacles: [String] = []
    /// Whether another device got in the way, so that another try may get further.
    package var wasOvertaken = false
}

// "Why pruning loses nothing" in docs/owner/pruning.md gives the argument that this file follows.
extension Sync {
    /// The longest that something purged waits.
    private static let longestWait = Library.retention
    /// When one thing is due, all that has waited this long goes with it, since a prune reads every state.
    private static let shortestWait: TimeInterval = 7 * 86_400

    /// Tells other devices how far this one has come, and gives that position to all that has become prunable.
    ///
    /// - Returns: The position. Nil, with nothing done, unless the states here are just what the logs give up to it.
    func acknowledge() throws -> LogPosition? {
        let (position, hasNews, acknowledged) = try library.read {
            try (settledPosition(in: $0), $0.hasPrunablesWithoutPosition(), $0.setting(SyncSetting.acknowledged))
        }
        guard let position, case let text = try position.text else { return nil }
        if hasNews {
            try library.write { transaction in
                guard try settledPosition(in: transaction) == position else { return }
                try LibraryAge.advance(in: transaction, reading: library.readUptime())
                try transaction.setPositionOfChangedPrunables(text)
            }
        }
        if acknowledged != text {
            try library.writeRecord(of: device, acknowledging: position, to: store)
            try library.write { try $0.setSetting(SyncSetting.acknowledged, to: text) }
        }
        return position
    }

    /// Removes from the remote what was purged and has waited long enough.
    ///
    /// - Parameter position: What ``acknowledge()`` returned.
    func prune(at position: LogPosition?) throws {
        guard options.pruning != .never else { return }
        guard let position else {
            if options.pruning == .now { addObstacle("nothing is pruned until every change is sent and received") }
            return
        }
        let waiting = try library.read { try $0.prunables() }
        guard !waiting.isEmpty else { return }
        let ripe = try ripe(among: waiting.filter { !$0.isDue })
        outcome.withLock { $0.pruned.isWaitingForTime = waiting.count { !$0.isDue } > ripe.count }
        if let words = ripe.first(where: { $0.hash == nil }) { try pruneWordsAndThumbnails(words, at: position) }
        try markDueIfUnwanted(ripe.filter { $0.hash != nil })
        try pruneFiles(at: position)
    }

    /// Returns the position of the logs, if this device has read all that it knows of and has nothing to send.
    private func settledPosition(in reader: CatalogReader) throws -> LogPosition? {
        let position = LogPosition(try reader.syncCursors())
        let isSettled = try !reader.hasOutbox() && reader.unsentObjectCount() == 0
        return isSettled && position.covers(expectedPosition.current) ? position : nil
    }

    /// Picks what has waited long enough.
    private func ripe(among waiting: [Prunable]) throws -> [Prunable] {
        guard options.pruning != .now, !waiting.isEmpty else { return waiting }
        let age = try library.confirmedAge()
        guard waiting.contains(where: { age - $0.age >= Self.longestWait }) else { return [] }
        return waiting.filter { age - $0.age >= Self.shortestWait }
    }

    /// Removes the descriptions and thumbnails of purged assets. They need not wait for other devices, since one that
    /// overrules a purge sends both again.
    private func pruneWordsAndThumbnails(_ words: Prunable, at position: LogPosition) throws {
        // A key that may not delete is refused here, before each try has added a snapshot that cannot be removed.
        try store.delete(RemoteLayout.snapshot("probe"))
        guard try restoreLostHeads().isEmpty, try scrubThumbnails(at: position),
            try ensureCompacted(through: LogPosition(text: words.position))
        else { return noteOvertaking() }
        discardAbandonedUploads(at: position)
        try library.write { try $0.forget(words) }
    }

    /// Forgets the files that are wanted again or have left the remote, and marks the others as due.
    private func markDueIfUnwanted(_ files: [Prunable]) throws {
        guard !files.isEmpty else { return }
        let unwanted = try unwanted(among: files)
        let present = Set(try copies(of: unwanted).map(\.hash))
        try library.write { transaction in
            for file in files {
                try file.hash.map(present.contains) == true ? transaction.markDue(file) : transaction.forget(file)
            }
        }
    }

    /// Deletes the due files whose last change every device has acknowledged.
    private func pruneFiles(at position: LogPosition) throws {
        let due = try library.read { try $0.prunables() }.filter(\.isDue)
        guard !due.isEmpty else { return }
        // This first look only spares the work below while a device is away. The second one decides.
        let candidates = try Acknowledgements(in: store, at: position).filter(due, blocked: addObstacle)
        guard !candidates.isEmpty else { return }
        let unwanted = try unwanted(among: candidates)
        let copies = try copies(of: unwanted)
        // From here on, a device that joins or comes back cannot read of these files as part of a living asset.
        let latest = try Set(unwanted.map(\.position)).reduce(LogPosition()) { try $0.union(LogPosition(text: $1)) }
        guard try copies.isEmpty || (restoreLostHeads().isEmpty && ensureCompacted(through: latest)) else {
            return noteOvertaking()
        }

        let acknowledgements = try Acknowledgements(in: store, at: position)
        let settled = try acknowledgements.filter(candidates, blocked: addObstacle)
        let doomed = Set(settled.compactMap(\.hash)).intersection(unwanted.compactMap(\.hash))
        let deletable = copies.filter { copy in
            let mark = RemoteLayout.uploadMark(inBlobKey: copy.key)
            return doomed.contains(copy.hash)
                && mark?.isPending(at: position, devices: acknowledgements.devices) != true
        }
        try delete(deletable.map(\.key))
        try library.write { try settled.forEach($0.forget) }
        outcome.withLock { outcome in
            outcome.pruned.removedFiles += deletable.count
            outcome.pruned.removedBytes += deletable.map(\.byteCount).reduce(0, +)
        }
    }

    /// Picks the files that no living asset has ever had, and that have not changed since they were read.
    private func unwanted(among files: [Prunable]) throws -> [Prunable] {
        var hashes = Set(files.compactMap(\.hash))
        try library.forEachSyncState { state in
            try meter.checkCancellation()
            if state.kind == SyncObject.assetKind, !state.isGone { hashes.subtract(state.namedFiles) }
        }
        // A purge during that pass may have hidden a file from it, and has then taken the file's position away.
        let positions = Dictionary(try library.read { try $0.prunables() }.map { ($0.hash, $0.position) }) { $1 }
        return try library.read { reader in
            try files.filter { file in
                guard let hash = file.hash, hashes.contains(hash), positions[hash] == file.position else {
                    return false
                }
                return try reader.blob(hash) == nil
            }
        }
    }

    /// Lists every copy of these files.
    private func copies(of files: [Prunable]) throws -> [(hash: ContentHash, key: ObjectKey, byteCount: Int)] {
        try files.compactMap(\.hash).parallelMap(width: Remote.transferWidth) { hash in
            try meter.checkCancellation()
            return try store.objects(prefix: RemoteLayout.blobStem(hash)).map { (hash, $0.key, $0.byteCount) }
        }.flatMap(\.self)
    }

    /// Frees what killed uploads have left: this device's, those that their device has passed by, and any that began a
    /// week ago. A key may lack the permission, which is no reason to stop.
    func discardAbandonedUploads(at position: LogPosition) {
        do {
            try store.discardUnfinishedUploads { key, started in
                let mark = RemoteLayout.uploadMark(inBlobKey: key)
                return mark.map { $0.device == device || position[$0.device] >= $0.segment } == true
                    || library.now().timeIntervalSince(started) > Self.shortestWait
            }
        } catch {
            addWarning("the parts of unfinished uploads were not removed: \(error)")
        }
    }

    private func addObstacle(_ message: String) {
        outcome.withLock { if !$0.pruned.obstacles.contains(message) { $0.pruned.obstacles.append(message) } }
    }

    private func noteOvertaking() {
        outcome.withLock { $0.pruned.wasOvertaken = true }
        addObstacle("pruning is not complete, since another device wrote to the remote meanwhile")
    }
}
