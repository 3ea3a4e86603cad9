import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

extension Library {
    /// The name of this device's log. Only one writer may ever use it, so a copied or restored library takes a new one.
    func deviceIdentifier(heads: [Head]) throws -> String {
        let home = try locationFingerprint()
        let (known, knownHome, cursors, sealed) = try read {
            try ($0.setting(SyncSetting.device), $0.setting(SyncSetting.home), $0.syncCursors(), $0.sealedSegment())
        }
        let published = known.flatMap { cursors[$0] } ?? .start
        let own = try [published, sealed.map { try Segment(bytes: $0).cursor }]
        let foreign = heads.filter {
            $0.device == known && $0.cursor.number >= published.number && !own.contains($0.cursor)
        }
        if let known, knownHome == home, foreign.isEmpty { return known }

        let device = RemoteLayout.randomName()
        try write { transaction in
            try transaction.setSetting(SyncSetting.device, to: device)
            try transaction.setSetting(SyncSetting.home, to: home)
            // Dropping the sealed segment loses nothing, since its objects are still marked as unsent.
            try transaction.setSealedSegment(nil)
            // A copy of this library has used the same identifier, and may have overwritten the last segment.
            if foreign.contains(where: { $0.cursor.number == published.number }) {
                try transaction.markEverythingUnsent()
            }
        }
        return device
    }

    /// Whether the remote has gone back in time, as after it was restored from a backup or replaced.
    func hasLostLogs(_ store: any ObjectStore, heads: [Head]) throws -> Bool {
        try read { try $0.syncCursors() }.contains { device, cursor in
            try !heads.contains { $0.device == device && $0.cursor.number >= cursor.number }
                && store.size(of: RemoteLayout.segment(cursor.number, of: device)) == nil
        }
    }

    /// A hash of the machine, the library's path and the catalog's inode. It changes when the library is copied.
    func locationFingerprint() throws -> String {
        let inode = try files.status(of: layout.catalog).identity.inode
        return try SHA256.hash(Self.machineIdentifier + layout.root.bytes + " \(inode)".utf8).description
    }

    /// Empty on a machine that has none.
    static var machineIdentifier: Data { (try? FileSystem().open("/etc/machine-id").readAll()) ?? Data() }
}

extension Transaction {
    /// Makes the next sync check each remote copy and publish every object again. Until then nothing is evicted.
    func distrustRemote() throws {
        try forgetSpareRemoteCopies()
        try markEverythingUnsent()
        try restartAudit()
        try setSetting(SyncSetting.distrust, to: "1")
        // A segment that was prepared and not sent may name lost copies, and its number may be in use already. So this
        // device starts a new log under a new identifier.
        if try sealedSegment() != nil { try setSetting(SyncSetting.device, to: nil) }
    }

    /// Forgets how far the logs were read, so that the next sync reads them afresh and publishes under a new
    /// identifier.
    func forgetRemoteLogs() throws {
        try distrustRemote()
        try forgetSyncCursors()
        for key in [SyncSetting.device, SyncSetting.snapshot] { try setSetting(key, to: nil) }
    }
}
