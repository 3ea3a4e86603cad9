import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

extension Sync {
    typealias Fetched = (segment: Segment, entries: [ObjectState])

    static let repairAdvice = "run 'photokit sync --repair' on a device that is up to date"

    /// Reads and merges what is new in the other devices' logs. Snapshots serve for the first read, and wherever
    /// segments have been compacted away or are damaged.
    func pull(_ listedHeads: [Head]) throws {
        let isJoining = try cursors().isEmpty
        let heads = try listedHeads + (isJoining ? checkForRollback() : [])
        let ends = Dictionary(
            heads.filter { $0.device != device }.map { ($0.device, $0.cursor.number) }, uniquingKeysWith: max)
        expectedPosition.withLock { $0 = $0.union(LogPosition(ends)) }
        if isJoining, !ends.isEmpty { try readSnapshots() }
        var damage = try readLogs(to: ends)
        while !damage.isEmpty, try readSnapshots() { damage = try readLogs(to: ends) }
        outcome.withLock { $0.problems += damage.map { "\($0): \(Self.repairAdvice)" } }
    }

    /// Warns if the logs end before a point that some device has acknowledged. A new device remembers nothing of the
    /// remote, so this is how it notices that a head has been taken away or put back.
    ///
    /// - Returns: The heads that it could restore.
    private func checkForRollback() throws -> [Head] {
        let others = try DeviceListing(store).devices.subtracting([device])
        guard !others.isEmpty else { return [] }
        let records = try DeviceRecord.readAll(others, from: store)
        var ends = try DeviceListing.thorough(store).ends
        guard records.contains(where: { !ends.covers($0.acknowledged ?? ends) }) else { return [] }
        let restored = try restoreLostHeads()
        if !restored.isEmpty { addWarning("\(store) had lost the heads of some logs, which have been put back") }
        ends = try DeviceListing.thorough(store).ends
        for record in records where !ends.covers(record.acknowledged ?? ends) {
            addWarning("\(store) lacks changes that device \(record.device) had seen there: sync that device")
        }
        return restored
    }

    /// Applies each segment after those that its author had seen. Returns the damage that stopped any log.
    private func readLogs(to ends: [String: Int]) throws -> [StoreError] {
        var read = try cursors().mapValues(\.number)
        var next = [String: Fetched]()
        var damage = [String: StoreError]()
        try meter.begin(.receiving, total: ends.map { max(0, $1 - read[$0, default: 0]) }.reduce(0, +))
        let logs = ends.reduce(into: [String: Prefetcher<Fetched>]()) { logs, log in
            let numbers = min(read[log.key, default: 0], log.value) + 1..<log.value + 1
            logs[log.key] = Prefetcher(numbers) { try fetch($0, of: log.key) }
        }
        while true {
            for (author, end) in ends
            where read[author, default: 0] < end && next[author] == nil && damage[author] == nil {
                do { next[author] = try logs[author]?.next() } catch let error as StoreError
                    where error.isAboutOneObject
                {
                    damage[author] = error
                }
            }
            let waiting = next.values.sorted { $0.segment.header.clock < $1.segment.header.clock }
            let ready = waiting.first { fetched in
                fetched.segment.header.seen.allSatisfy { read[$0, default: 0] >= min($1, ends[$0] ?? 0) }
            }
            // Only a forked log can make segments wait for one another, and states merge safely in any order.
            guard let (segment, entries) = ready ?? (damage.isEmpty ? waiting.first : nil) else {
                return damage.sorted { $0.key < $1.key }.map(\.value)
            }
            try apply(segment, entries)
            read[segment.header.device] = segment.header.number
            next[segment.header.device] = nil
        }
    }

    /// Downloads one segment of a device's log, checks its header and decodes its entries.
    func fetch(_ number: Int, of author: String) throws -> Fetched {
        try Segment.read(RemoteLayout.segment(number, of: author), from: store) {
            try $0.require($0.header.device == author && $0.header.number == number)
            return ($0, try $0.preparedEntries())
        }
    }

    /// Merges a segment's entries into the library, and moves its author's cursor past it.
    private func apply(_ segment: Segment, _ entries: [ObjectState]) throws {
        let header = segment.header
        try merge { merge in
            let transaction = merge.transaction
            if try header.previous != (transaction.syncCursors()[header.device] ?? .start).checksum {
                addWarning(
                    "two copies of a library both wrote the log of device \(header.device): sending everything again")
                try transaction.markEverythingUnsent()
            }
            // A clock that is far ahead is not followed, or it would decide every later conflict.
            if Date(hybridClock: header.clock) < transaction.date + Self.clockTolerance {
                transaction.latestRemoteClock = header.clock
            }
            if header.date > transaction.date + Self.clockTolerance {
                merge.authorAhead = header.device
                addWarning(
                    "the clock of device \(header.device) is ahead of this one's by over an hour: correct the one "
                        + "that is wrong. Until then, of two changes to a field the one that is synced later wins")
            }
            try merge.receive(entries)
            try transaction.setSyncCursor(segment.cursor, of: header.device)
        }
        outcome.withLock { $0.received += entries.count }
        try meter.advance(items: 1, bytes: segment.bytes.count)
    }

    func addWarning(_ message: String) {
        outcome.withLock { if !$0.warnings.contains(message) { $0.warnings.append(message) } }
    }
}
