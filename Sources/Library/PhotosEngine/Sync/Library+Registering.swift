import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

// What a sync does before it reads any log: it makes sure that the remote is the one that this device remembers, and
// that the remote knows of this device.
extension Library {
    /// The identifiers under which this very library has written records.
    private struct OwnRecords: Codable {
        /// A hash of the machine and the library's path. A copy of the library must leave the original's record alone.
        var place: String
        var devices: [String]
    }

    /// Brings a remote from format 1 to format 2, which older programs refuse. It changes no object but the marker.
    func upgrade(_ link: inout RemoteLink) throws {
        // Format 1 has no records, so each device that has a log gets one that acknowledges nothing.
        let listing = try DeviceListing.thorough(link.store)
        for device in Set(listing.heads.map(\.device)).subtracting(listing.devices) {
            try DeviceRecord(device: device).write(to: link.store)
        }
        try link.updateMarker { $0.format = RemoteMarker.presentFormat }
    }

    /// Lists the devices, and prepares to send everything again if the remote has lost something of this one's.
    ///
    /// - Returns: The listing, and a warning if there was such a loss.
    func inspect(_ store: any ObjectStore) throws -> (listing: DeviceListing, warning: String?) {
        let (cursors, device, registered) = try read {
            try ($0.syncCursors(), $0.setting(SyncSetting.device), $0.setting(SyncSetting.registered))
        }
        var listing = try DeviceListing(store)
        var lacksRecord: Bool { device.map { !listing.devices.contains($0) } ?? false }
        guard lacksRecord || !listing.ends.covers(LogPosition(cursors)) else { return (listing, nil) }
        try listing.listAgain(store)

        if try hasLostLogs(store, heads: listing.heads) {
            try write { try $0.forgetRemoteLogs() }
            return (listing, "\(store) lacks changes that it once had: sending everything again")
        }
        // A device that only read format 1 never had a record, and nor had one whose first segment never arrived. No
        // file is pruned before there is a snapshot.
        let countsOnCopies = try !cursors.isEmpty || read { try $0.sealedSegment() } != nil
        guard lacksRecord, try registered == device || (countsOnCopies && hasPruned(store)) else {
            return (listing, nil)
        }
        try write { transaction in
            try transaction.distrustRemote()
            try transaction.setSetting(SyncSetting.device, to: nil)
        }
        return (listing, "\(store) had forgotten this device: checking every file, and sending everything again")
    }

    /// Drops a sealed segment that has not reached the remote, if it describes an asset that has been purged since. Its
    /// objects are still marked as unsent. Its number may yet be used, so the device starts a new log.
    func withdrawSealedSegmentIfPurged(from store: any ObjectStore) throws {
        guard let segment = try read({ try $0.sealedSegment() }).map(Segment.init(bytes:)) else { return }
        guard try read({ try segment.entries().contains(where: $0.hasPurgedSinceCapture) }),
            try store.size(of: RemoteLayout.segment(segment.header.number, of: segment.header.device)) == nil
        else { return }
        try write { transaction in
            try transaction.setSealedSegment(nil)
            try transaction.setSetting(SyncSetting.device, to: nil)
        }
    }

    /// Makes sure that the remote has this device's record, and none under an identifier that it had before.
    func register(_ device: String, in store: any ObjectStore, listing: DeviceListing) throws {
        let (registered, saved) = try read { try ($0.setting(SyncSetting.registered), $0.setting(SyncSetting.records)) }
        guard registered != device || !listing.devices.contains(device) else { return }
        let place = try SHA256.hash(Self.machineIdentifier + Self.hostName.utf8 + layout.root.bytes).description
        let known = saved.flatMap { try? JSON.decoder.decode(OwnRecords.self, from: Data($0.utf8)) }
        let former = (known?.place == place ? known?.devices ?? [] : []).filter { $0 != device }
        /// Saves which records may be in the remote.
        func save(_ devices: [String], in transaction: Transaction) throws {
            let records = OwnRecords(place: place, devices: devices)
            try transaction.setSetting(SyncSetting.records, to: JSON.encoder.encode(records).text)
        }
        try write { try save(former + [device], in: $0) }
        try writeRecord(of: device, acknowledging: nil, to: store)
        for old in former { try store.delete(RemoteLayout.record(of: old)) }
        try write { transaction in
            try save([device], in: transaction)
            try transaction.setSetting(SyncSetting.registered, to: device)
            try transaction.setSetting(SyncSetting.acknowledged, to: nil)
        }
    }

    func writeRecord(of device: String, acknowledging position: LogPosition?, to store: any ObjectStore) throws {
        let name = "\(layout.root.name) on \(Self.hostName)"
        try DeviceRecord(device: device, name: name, date: now(), acknowledged: position).write(to: store)
    }

    /// Whether some device has written a snapshot in format 2, as it does before it prunes a file.
    private func hasPruned(_ store: any ObjectStore) throws -> Bool {
        try store.keys(prefix: RemoteLayout.snapshots).contains { RemoteLayout.name(ofSnapshot: $0).contains("-") }
    }

    /// The kernel's name for the machine. Foundation's may wait for a name server.
    private static var hostName: String {
        let name = try? String(contentsOfFile: "/proc/sys/kernel/hostname", encoding: .utf8)
        return name?.trimmingCharacters(in: .whitespacesAndNewlines) ?? "an unknown machine"
    }
}
