import Foundation
import PhotosCatalog
import PhotosRemote

// A head is an empty object, which some tools leave out when they copy a remote. Without its head nobody reads a log,
// so a new device would miss its photos, and a prune would take their files for leftovers.
extension Sync {
    /// Gives a head to each other device's log that goes further than its head says, and returns those heads.
    ///
    /// Its author may only have been killed between a segment and the head. That does no harm, since a segment goes up
    /// after all that it names.
    func restoreLostHeads() throws -> [Head] {
        let segments = Set(try store.keys(prefix: RemoteLayout.logs))
        let snapshots = try snapshotKeys().compactMap(readableManifest(at:))
        let listing = try DeviceListing.thorough(store)
        let known = listing.heads + snapshots.flatMap(\.cursors).map { Head(device: $0, cursor: $1) }
        let authors = Set(known.map(\.device) + segments.compactMap { RemoteLayout.place(ofSegment: $0)?.device })
        var restored: [Head] = []
        for author in authors.subtracting([device]).sorted() {
            let furthest = known.filter { $0.device == author }.map(\.cursor).max { $0.number < $1.number }
            let end = try endOfLog(of: author, from: furthest ?? .start, among: segments)
            guard end.number > listing.ends[author] else { continue }
            let head = Head(device: author, cursor: end)
            try store.put(Data(), at: head.key())
            restored.append(head)
        }
        return restored
    }

    /// Returns the last sound segment of those that follow a cursor without a gap, or else that cursor.
    private func endOfLog(of author: String, from start: SyncCursor, among segments: Set<ObjectKey>) throws
        -> SyncCursor
    {
        var number = start.number
        while try segments.contains(RemoteLayout.segment(number + 1, of: author)) { number += 1 }
        for number in stride(from: number, to: start.number, by: -1) {
            do { return try fetch(number, of: author).segment.cursor } catch let error as StoreError
                where error.isAboutOneObject
            {
                continue
            }
        }
        return start
    }
}
