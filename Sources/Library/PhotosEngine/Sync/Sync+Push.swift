import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

extension Sync {
    /// A segment ends after this many bytes of files, so that other devices see a long upload as it goes.
    private static let segmentFileBytes = 1 << 30
    /// It also ends after this many assets with files, since their thumbnails make one pack, which is held in memory.
    private static let segmentAssetsWithFiles = 1000
    /// Far below what a reader accepts.
    static let documentBytes = 16 << 20

    /// Uploads the files, thumbnails and log entries of every object that has unsent changes.
    func push() throws {
        let (total, wasInterrupted, rechecksCopies) = try library.read {
            try (
                $0.unsentObjectCount(), $0.setting(SyncSetting.uploading) != nil,
                $0.setting(SyncSetting.distrust) != nil
            )
        }
        guard total > 0 || rechecksCopies else { return }
        try meter.begin(.sending, total: total)
        let hasBudget = try library.storageBudget() != nil
        try library.write { transaction in
            try transaction.setSetting(SyncSetting.uploading, to: "1")
            if hasBudget { try transaction.setSetting(SyncSetting.owesEviction, to: "1") }
        }
        if wasInterrupted { discardAbandonedUploads(at: LogPosition(try cursors())) }
        var last = 0
        while case let batch = try nextBatch(after: &last), !batch.isEmpty {
            let mark = UploadMark(device: device, segment: (try cursors()[device] ?? .start).number + 1)
            let uploader = Uploader(
                sync: self, mark: mark, checksBeforeSending: wasInterrupted || rechecksCopies,
                rechecksCopies: rechecksCopies)
            let prepared = try batch.parallelMap(width: Remote.transferWidth, uploader.prepare).compactMap { $0 }
            let ready = try sendThumbnails(of: withoutPurged(prepared), mark: mark)
            if !ready.isEmpty { try publish(seal(ready)) }
        }
        try library.write { transaction in
            // An asset that was held back may have sent some of its files.
            guard try transaction.unsentObjectCount() == 0 else { return }
            try transaction.setSetting(SyncSetting.uploading, to: nil)
            try transaction.setSetting(SyncSetting.distrust, to: nil)
            if try !transaction.hasOutbox() {
                try transaction.setSetting(SyncSetting.pushedClock, to: String(transaction.clock - 1))
            }
        }
    }

    /// Returns the next unsent states that fit in one segment, and moves `last` past them.
    private func nextBatch(after last: inout Int) throws -> [ObjectState] {
        var batch = [ObjectState]()
        var fileBytes = 0
        var stateBytes = 0
        var assetsWithFiles = 0
        let objects = try library.read { try $0.syncObjects(after: last, limit: options.batchSize, onlyUnsent: true) }
        for object in objects where fileBytes < Self.segmentFileBytes && stateBytes < Self.documentBytes {
            let state = try ObjectState(line: object.state)
            let files = state.files
            if !files.isEmpty { assetsWithFiles += 1 }
            guard assetsWithFiles <= Self.segmentAssetsWithFiles else { break }
            fileBytes += files.filter { $0.hash.flatMap(state.copy) == nil }.map(\.bytes.asByteCount).reduce(0, +)
            stateBytes += object.state.count
            batch.append(state)
            last = object.id
        }
        return batch
    }

    /// Leaves out the assets that were purged while their files went up. The next sync sends them as purged.
    private func withoutPurged(_ entries: [PreparedEntry]) throws -> [PreparedEntry] {
        try library.read { reader in try entries.filter { try !reader.hasPurgedSinceCapture($0.state) } }
    }

    /// Fixes the bytes of the next segment, so that sending it again can never contradict an earlier try.
    private func seal(_ states: [ObjectState]) throws -> Segment {
        try library.write { transaction in
            let states = try states.filter { try !transaction.hasPurgedSinceCapture($0) }
            var cursors = try transaction.syncCursors()
            let own = cursors.removeValue(forKey: device) ?? .start
            let header = SegmentHeader(
                device: device, number: own.number + 1, previous: own.checksum, seen: cursors.mapValues(\.number),
                date: transaction.date, clock: transaction.clock)
            let names = try OutgoingNames(in: transaction)
            let entries = try (names.people(namedIn: states) + states).compactMap(names.entry)
            let segment = try Segment(header, entries: entries.map(\.line))
            for state in states {
                try transaction.save(state, isUnsent: true)
                if names.entry(for: state) == nil { try transaction.markSent(kind: state.kind, uuid: state.uuid) }
            }
            try transaction.setSealedSegment(segment.bytes)
            return segment
        }
    }

    /// Uploads a sealed segment and its head, and marks its objects as sent. No state changes between sealing and this,
    /// since a sealed segment is the first thing that a sync sends.
    ///
    /// - Parameter hasArrived: Whether its head is in the remote. The segment may have been compacted away since.
    func publish(_ segment: Segment, hasArrived: Bool = false) throws {
        let former = try cursors()[device]
        if !hasArrived {
            try store.put(segment.bytes, at: RemoteLayout.segment(segment.header.number, of: device))
            try store.put(Data(), at: Head(device: device, cursor: segment.cursor).key())
        }
        let entries = try segment.entries()
        try library.write { transaction in
            for entry in entries {
                try transaction.markSent(kind: entry.kind, uuid: entry.uuid)
                try transaction.recordCopies(of: entry)
            }
            try transaction.setSyncCursor(segment.cursor, of: device)
            try transaction.setSealedSegment(nil)
        }
        outcome.withLock { $0.sent += entries.count }
        // Readers use the newest head, so an old one that cannot be deleted does no harm. The next sync tries again.
        if let former { try? store.delete(Head(device: device, cursor: former).key()) }
    }
}

extension CatalogReader {
    /// Whether a state describes an asset that a person has purged here since.
    func hasPurgedSinceCapture(_ state: ObjectState) throws -> Bool {
        guard state.kind == SyncObject.assetKind, state.registers[.facts] != nil else { return false }
        // A purge drops the description from the stored state. The cheaper test comes first.
        return try wasPurged(assetUUID: state.uuid) && self.state(kind: state.kind, uuid: state.uuid)?.facts == nil
    }
}
