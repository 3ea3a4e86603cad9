import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// What one sync did.
package struct SyncOutcome: Sendable {
    /// Entries, each about one asset, album or folder.
    package var received = 0
    package var sent = 0
    package var uploadedFiles = 0
    package var uploadedBytes = 0
    /// What was left undone, and is tried again by the next sync.
    package var problems: [String] = []
    package var warnings: [String] = []
    package var pruned = PruneOutcome()

    mutating func noteUpload(of blob: BlobRecord) {
        uploadedFiles += 1
        uploadedBytes += blob.byteCount
    }
}

package struct SyncOptions: Sendable {
    /// Checks every remote copy, sends what is missing and writes a snapshot, which others use in place of a damaged
    /// log.
    package var repairs = false
    /// Whether to apply the storage budget after sending changes.
    package var evicts = false
    /// Whether to spend requests on originals that the remote may have lost, or may have got back.
    package var checksEvictedFiles = false
    /// Whether to do what a program that keeps running does now and then: read some copies back, and evict by the
    /// budget even if nothing was sent.
    package var maintains = false
    /// Whether to send a file again that this process has found to be damaged. It costs as much as a sound one.
    package var retriesDamagedFiles = true
    package var pruning = Pruning.whenDue
    /// Whether to go through the whole remote for files and unfinished uploads that nothing accounts for.
    package var sweeps = false
    /// The most objects in a transaction, a segment or a part of a snapshot. Each commit writes most pages of the
    /// catalog's indexes again, so a new device joins much faster with large ones.
    package var batchSize = 4000
    /// The fewest segments between two snapshots.
    package var snapshotInterval = 200

    package init() {}
}

/// One exchange with the remote. Every step can be repeated, so a failure anywhere leaves work for the next one.
struct Sync: Sendable {
    /// Clocks that differ by more than this are wrong.
    static let clockTolerance: TimeInterval = 3600

    let library: Library
    let store: any ObjectStore
    let device: String
    let options: SyncOptions
    let meter: TransferMeter
    let outcome: Locked<SyncOutcome>
    /// The uploads whose tags are not in the catalog yet. One write for them all spares a disk flush for each.
    let uploads = Locked<[VerifiedCopy]>([])
    /// How far the logs are known to go. While the cursors fall short of it, some states may be ahead of them.
    let expectedPosition = Locked(LogPosition())

    /// Runs one sync: pulls other devices' changes, pushes this one's, and then looks after copies and snapshots.
    func run(heads: [Head]) throws {
        if let sealed = try library.read({ try $0.sealedSegment() }).map(Segment.init(bytes:)) {
            try publish(sealed, hasArrived: heads.contains(Head(device: device, cursor: sealed.cursor)))
        }
        try removeOldHeads(heads)
        try captureOutbox()
        let wasEmpty = try library.read { try $0.newestAssetID() } == 0
        try pull(heads)
        try mergeHalves(hasJustJoined: wasEmpty && library.read { try !$0.hasOutbox() && $0.unsentObjectCount() == 0 })
        try library.write { try $0.trimPhotoStream(before: $0.date - Library.retention) }
        try fetchThumbnails()
        try captureOutbox()
        try pushRecordingUploads()
        if options.checksEvictedFiles || options.sweeps { try audit(wholly: options.sweeps) }
        if options.maintains { try readSomeCopies() }
        if try mendLostCopies() { try pushRecordingUploads() }
        try reportLostFiles()
        let position = try acknowledge()
        if options.sweeps { discardAbandonedUploads(at: LogPosition(try cursors())) }
        try tolerateRefusal { try prune(at: position) }
        try tolerateRefusal(compactIfDue)
        if options.evicts { try evictToStorageBudget() }
    }

    /// Runs work that deletes. A key that may not delete, or an object in cold storage, must not fail the whole sync.
    private func tolerateRefusal(_ work: () throws -> Void) throws {
        do { try work() } catch let error as StoreError where error.kind == .refused || error.kind == .archived {
            outcome.withLock { $0.pruned.obstacles.append("the remote was not pruned: \(error)") }
        }
    }

    /// Pushes, and records the tags of the uploaded copies even if the push fails.
    private func pushRecordingUploads() throws {
        let result = Result { try push() }
        // A copy whose tag is not recorded is read before an eviction, so a failure here loses nothing.
        try? library.record(uploads.current)
        uploads.withLock { $0 = [] }
        try result.get()
    }

    /// Evicts originals, now that more of them have a remote copy. The exchange is complete, so a failure here is only
    /// a warning.
    private func evictToStorageBudget() throws {
        guard try options.maintains || library.read({ try $0.setting(SyncSetting.owesEviction) }) != nil else { return }
        do {
            try library.optimizeStorage { _, _ in try meter.checkCancellation() }.problems.forEach(addWarning)
            try library.write { try $0.setSetting(SyncSetting.owesEviction, to: nil) }
        } catch {
            try meter.checkCancellation()
            addWarning("the originals may be over their budget: \(error)")
        }
    }

    /// Runs `body` with a new merge into the library, unless the sync has been cancelled.
    func merge(_ body: (Merge) throws -> Void) throws {
        try meter.checkCancellation()
        try Merge.run(in: library, device: device, body)
    }

    /// Returns how far each device's log has been read.
    func cursors() throws -> [String: SyncCursor] { try library.read { try $0.syncCursors() } }

    /// Copies all of this device's pending changes from the outbox into the objects' states, a batch at a time.
    private func captureOutbox() throws {
        var isFull = try library.read { try $0.hasOutbox() }
        while isFull {
            try merge { merge in
                let uuids = try merge.transaction.outbox(assets: true, limit: options.batchSize)
                for uuid in uuids { try merge.asset(uuid) }
                isFull = uuids.count == options.batchSize
            }
        }
        while try library.read({ try !$0.unsentPurgedFiles(limit: 1).isEmpty }) {
            try merge { try $0.capturePurgedFiles(limit: options.batchSize) }
        }
    }

    /// Makes sure that the remote has this device's latest head, and deletes its others.
    private func removeOldHeads(_ heads: [Head]) throws {
        guard let cursor = try cursors()[device] else { return }
        let own = Head(device: device, cursor: cursor)
        if !heads.contains(own) { try store.put(Data(), at: own.key()) }
        for head in heads where head.device == device && head != own { try? store.delete(head.key()) }
    }
}

extension Library {
    /// Takes in what other devices have published, and publishes this one's changes. One sync runs at a time.
    package func sync(_ options: SyncOptions = SyncOptions(), meter: TransferMeter = TransferMeter()) throws
        -> SyncOutcome
    {
        let lock = try lockSync(meter)
        defer { lock.unlock() }
        var link = try remote().link(pace: remote().backgroundPace(waiting: meter.noteWaiting))
        return try sync(through: &link, options, meter: meter)
    }

    /// Syncs with an open remote. The caller holds the sync lock.
    func sync(through link: inout RemoteLink, _ options: SyncOptions, meter: TransferMeter) throws -> SyncOutcome {
        let store = link.store
        try link.marker.requireCurrent(store)
        var start = SyncOutcome()
        if link.marker.format < RemoteMarker.presentFormat {
            try upgrade(&link)
            start.warnings.append("\(store) now has format 2: upgrade OpenPhotoKit on the other devices, and sync them")
        }
        // A library from before servers were saved learns its own here.
        if let server = link.server, try remote().savedServer() == nil { try write { try $0.setRemoteServer(server) } }
        let (listing, warning) = try inspect(store)
        if let warning { start.warnings.append(warning) }
        if options.repairs, warning == nil { try write { try $0.distrustRemote() } }
        try withdrawSealedSegmentIfPurged(from: store)
        let device = try deviceIdentifier(heads: listing.heads)
        try register(device, in: store, listing: listing)
        try noteEarlierPurges()
        let outcome = Locked(start)
        try Sync(library: self, store: store, device: device, options: options, meter: meter, outcome: outcome)
            .run(heads: listing.heads)
        return outcome.current
    }

    /// Waits for the library's sync lock, and returns the file that holds it. Throws if cancelled meanwhile.
    func lockSync(_ meter: TransferMeter) throws -> File {
        let lock = try files.openOrCreate(layout.syncLock)
        while !lock.tryLock() {
            try meter.checkCancellation()
            Thread.sleep(forTimeInterval: 0.05)
        }
        return lock
    }
}
