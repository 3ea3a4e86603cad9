import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

// With a snapshot, a new device need not read the logs from their start. It also replaces a damaged segment.
extension Sync {
    private typealias Manifest = Document<SnapshotHeader>
    private typealias Part = Document<SnapshotPartHeader>

    /// Merges the snapshot that covers the most segments. False when there is none, it is damaged, or it holds nothing
    /// new.
    @discardableResult
    func readSnapshot() throws -> Bool {
        guard let (key, coverage) = try fullestSnapshot() else { return false }
        do {
            let header = try Manifest.read(key, from: store) { manifest in
                let isValid = manifest.header.cursors.allSatisfy {
                    !$0.isEmpty && $0.allSatisfy(\.isHexDigit) && RemoteLayout.isCount($1.number)
                }
                try manifest.require(isValid)
                return manifest.header
            }
            let known = try cursors()
            let ahead = header.cursors.filter { $0 != device && $1.number > known[$0]?.number ?? 0 }
            guard !ahead.isEmpty else { return false }
            try meter.begin(.receiving, total: header.parts.count)
            for name in header.parts { try readPart(name) }
            try library.write { transaction in
                for (author, cursor) in ahead { try transaction.setSyncCursor(cursor, of: author) }
                try transaction.setSetting(SyncSetting.snapshot, to: String(coverage))
            }
            return true
        } catch let error as StoreError where error.isAboutOneObject {
            addWarning("\(error): reading the logs instead")
            return false
        }
    }

    func writeSnapshotIfDue() throws {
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
        if !options.repairs {
            let assets = try library.read { try $0.assetCounts().map(\.count).reduce(0, +) }
            // A snapshot is worth writing only if it saves a new device more requests than reading it takes.
            let interval = options.snapshotInterval + 2 * assets / options.batchSize
            guard coverage - last >= interval else { return }
            if let other = try fullestSnapshot()?.coverage, coverage - other < interval {
                return try library.write { try $0.setSetting(SyncSetting.snapshot, to: String(other)) }
            }
        }
        let manifest = try Manifest(SnapshotHeader(cursors: cursors, parts: writeParts()), body: Data())
        try store.put(manifest.bytes, at: RemoteLayout.snapshot(covering: coverage, by: device))
        try library.write { try $0.setSetting(SyncSetting.snapshot, to: String(coverage)) }
    }

    /// Returns the remote's snapshot that covers the most segments, with their number.
    private func fullestSnapshot() throws -> (key: ObjectKey, coverage: Int)? {
        try store.keys(prefix: RemoteLayout.snapshots)
            .compactMap { key in RemoteLayout.coverage(ofSnapshot: key).map { (key, $0) } }.last
    }

    /// Downloads one part of a snapshot, and merges its entries into the library.
    private func readPart(_ name: String) throws {
        let (entries, byteCount) = try Part.read(RemoteLayout.snapshotPart(name), from: store) {
            try $0.require($0.checksum == name)
            return (try $0.entries(), $0.bytes.count)
        }
        try merge { try $0.receive(entries) }
        outcome.withLock { $0.received += entries.count }
        try meter.advance(items: 1, bytes: byteCount)
    }

    /// Uploads every object's state in parts, and returns their checksums. Only a sync changes states, so they stay the
    /// same from one part to the next.
    private func writeParts() throws -> [String] {
        var names = [String]()
        var last = 0
        while true {
            var lines = [Data]()
            var byteCount = 0
            let objects = try library.read {
                try $0.syncObjects(after: last, limit: options.batchSize, onlyUnsent: false)
            }
            for object in objects where byteCount < Self.documentBytes {
                lines.append(object.state)
                last = object.id
                byteCount = byteCount + object.state.count
            }
            guard !lines.isEmpty else { return names }
            let part = try Part(SnapshotPartHeader(), entries: lines)
            try store.put(part.bytes, at: RemoteLayout.snapshotPart(part.checksum))
            try meter.advance(bytes: part.bytes.count)
            names.append(part.checksum)
        }
    }
}
