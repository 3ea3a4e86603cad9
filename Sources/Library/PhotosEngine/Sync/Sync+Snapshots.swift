import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

// With a snapshot, a device need not read the logs from where it was. It replaces the segments that have been
// compacted away, and any that are damaged.
extension Sync {
    private typealias Manifest = Document<SnapshotHeader>
    private typealias Part = Document<SnapshotPartHeader>

    /// How often to list the snapshots again, when other devices replace them as they are read.
    private static let mostListings = 4

    /// Merges each snapshot that holds something new, the fullest first. Two devices that compact at once leave two, of
    /// which each may have what the other lacks. Returns whether that moved any cursor.
    @discardableResult
    func readSnapshots() throws -> Bool {
        var tried: Set<ObjectKey> = []
        var failures: [ObjectKey: StoreError] = [:]
        var hasAdvanced = false
        for _ in 0..<Self.mostListings {
            let keys = try snapshotKeys()
            // One that has gone was replaced, and is no cause for a warning.
            failures = failures.filter { keys.contains($0.key) }
            let untried = keys.reversed().filter { tried.insert($0).inserted }
            for key in untried {
                do { if try readSnapshot(key) { hasAdvanced = true } } catch let error as StoreError
                    where error.isAboutOneObject
                {
                    failures[key] = error
                }
            }
            guard untried.contains(where: { failures[$0]?.kind == .missing }) else { break }
        }
        for error in failures.values { addWarning("\(error): reading the logs instead") }
        return hasAdvanced
    }

    /// Lists the snapshots, with the one that covers the most segments last.
    func snapshotKeys() throws -> [ObjectKey] {
        try store.keys(prefix: RemoteLayout.snapshots).filter { RemoteLayout.coverage(ofSnapshot: $0) != nil }
            .sorted { $0.description < $1.description }
    }

    /// Downloads and checks a snapshot's list of parts.
    func manifest(at key: ObjectKey) throws -> SnapshotHeader {
        try Manifest.read(key, from: store) { manifest in
            let header = manifest.header
            let hasValidCursors = header.cursors.allSatisfy {
                !$0.isEmpty && $0.allSatisfy(\.isHexDigit) && RemoteLayout.isCount($1.number)
            }
            try manifest.require(hasValidCursors && [nil, RemoteLayout.name(ofSnapshot: key)].contains(header.name))
            return header
        }
    }

    /// Uploads every object's state as of these cursors. No state may be unsent.
    func writeSnapshot(at cursors: [String: SyncCursor]) throws {
        let coverage = cursors.values.map(\.number).reduce(0, +)
        let name = RemoteLayout.newSnapshotName(covering: coverage, by: device)
        let header = SnapshotHeader(name: name, cursors: cursors, parts: try writeParts(of: name))
        try store.put(Manifest(header, body: Data()).bytes, at: RemoteLayout.snapshot(name))
        try library.write { try $0.setSetting(SyncSetting.snapshot, to: String(coverage)) }
    }

    /// Merges one snapshot, unless it holds nothing new. If parts are damaged, it merges the others and then throws.
    private func readSnapshot(_ key: ObjectKey) throws -> Bool {
        let header = try manifest(at: key)
        let known = try cursors()
        let ahead = header.cursors.filter { $0 != device && $1.number > known[$0]?.number ?? 0 }
        guard !ahead.isEmpty else { return false }
        expectedPosition.withLock { $0 = $0.union(LogPosition(ahead)) }
        try meter.begin(.receiving, total: header.parts.count)
        var damage: StoreError?
        let parts = Prefetcher(header.parts) { try fetchPart($0, of: header) }
        for _ in header.parts {
            do {
                let (entries, byteCount) = try parts.next()
                try merge { try $0.receive(entries) }
                outcome.withLock { $0.received += entries.count }
                try meter.advance(items: 1, bytes: byteCount)
            } catch let error as StoreError where error.isAboutOneObject {
                damage = damage ?? error
            }
        }
        if let damage { throw damage }
        try library.write { transaction in
            for (author, cursor) in ahead { try transaction.setSyncCursor(cursor, of: author) }
            try transaction.setSetting(
                SyncSetting.snapshot, to: RemoteLayout.coverage(ofSnapshot: key).map(String.init))
        }
        return true
    }

    private func fetchPart(_ checksum: String, of snapshot: SnapshotHeader) throws -> ([ObjectState], byteCount: Int) {
        try Part.read(RemoteLayout.snapshotPart(checksum, of: snapshot.name), from: store) {
            try $0.require($0.checksum == checksum)
            return (try $0.preparedEntries(), $0.bytes.count)
        }
    }

    /// Uploads every object's state in parts, and returns their checksums. Outside a sync, only a purge changes a
    /// state, and only by dropping its words.
    private func writeParts(of snapshot: String) throws -> [String] {
        var checksums = [String]()
        var last = 0
        while let lines = try nextEntries(after: &last) {
            guard !lines.isEmpty else { continue }
            let part = try Part(SnapshotPartHeader(), entries: lines)
            try store.put(part.bytes, at: RemoteLayout.snapshotPart(part.checksum, of: snapshot))
            try meter.advance(bytes: part.bytes.count)
            checksums.append(part.checksum)
        }
        return checksums
    }

    /// Returns the entries of the next part, and moves `last` past their objects. Nil when no object is left.
    private func nextEntries(after last: inout Int) throws -> [Data]? {
        let start = last
        let (lines, end) = try library.read { reader in
            let names = try OutgoingNames(in: reader)
            var lines = [Data]()
            var byteCount = 0
            var end = start
            for object in try reader.syncObjects(after: start, limit: options.batchSize, onlyUnsent: false)
            where byteCount < Self.documentBytes {
                end = object.id
                byteCount += object.state.count
                // Nearly all entries are of assets, which need not be parsed.
                if !object.state.starts(with: SyncObject.collectionKind.utf8) {
                    lines.append(object.state)
                } else if let entry = try names.entry(for: ObjectState(line: object.state)) {
                    lines.append(entry.line)
                }
            }
            return (lines, end)
        }
        last = end
        return end == start ? nil : lines
    }
}
