import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

// Reads the remote's copies back, a few at a time, so that one which has decayed is sent again while a device still
// has the file.
extension Sync {
    private struct CheckProgress: Codable {
        var lastBlob = 0
        /// The bytes that may be read now. It is negative after a large file.
        var allowance = 0.0
        /// The library's age at the last check, and when the present round began.
        var age: TimeInterval
        var roundStart: TimeInterval
    }

    private static let day: TimeInterval = 86_400
    /// A small library is not read more often than this.
    private static let shortestRound = 30 * day
    /// A small file counts as this large, which bounds the number of requests.
    private static let leastCost = 100_000

    /// Reads as many copies as the setting allows for the time since the last check, and marks the bad ones as lost.
    func readSomeCopies() throws {
        let dailyBytes = Double(try library.byteCount(.remoteCheck))
        guard dailyBytes > 0 else { return }
        let age = try library.confirmedAge()
        let saved = try library.read { try $0.setting(SyncSetting.check) }
        var progress =
            saved.flatMap { try? JSON.decoder.decode(CheckProgress.self, from: Data($0.utf8)) }
            ?? CheckProgress(age: age - Self.day / 24, roundStart: age)
        progress.allowance = min(dailyBytes, progress.allowance + dailyBytes * (age - progress.age) / Self.day)
        progress.age = age
        if age - progress.roundStart >= Self.shortestRound, try nextCopy(after: progress.lastBlob) == nil {
            progress.lastBlob = 0
            progress.roundStart = age
        }
        while progress.allowance > 0, let (blob, copy) = try nextCopy(after: progress.lastBlob) {
            try check(copy, of: blob)
            progress.lastBlob = blob.id
            progress.allowance -= Double(max(Self.leastCost, blob.byteCount))
        }
        try library.write { try $0.setSetting(SyncSetting.check, to: JSON.encoder.encode(progress).text) }
        try checkOneLogObject()
    }

    private func nextCopy(after blobID: Int) throws -> (BlobRecord, BlobLocation)? {
        try library.read { try $0.nextRemoteCopy(after: blobID) }
    }

    private func check(_ copy: BlobLocation, of blob: BlobRecord) throws {
        do {
            guard try !store.holds(blob, at: copy, readingBack: true, progress: meter.checkCancellation) else { return }
        } catch let error as StoreError where error.kind == .archived {
            // Its length was right, and reading it would cost a restore.
            return
        }
        try library.write { try $0.markRemoteCopyLost(of: blob.hash) }
    }

    /// Reads one segment or part of a snapshot, picked at random. Devices that are up to date never read them, so
    /// damage would otherwise show only when a new device needs them.
    private func checkOneLogObject() throws {
        let keys = try store.keys(prefix: RemoteLayout.snapshotParts) + store.keys(prefix: RemoteLayout.logs)
        guard let key = keys.randomElement() else { return }
        do { try Document<SnapshotPartHeader>.read(key, from: store) { _ in } } catch let error as StoreError
            where error.isAboutOneObject
        {
            // A new snapshot replaces whatever is damaged.
            guard error.kind == .corrupt else { return }
            try library.write { try $0.setSetting(SyncSetting.owesSnapshot, to: "1") }
            addWarning("\(error): replacing it with a new snapshot")
        }
    }
}
