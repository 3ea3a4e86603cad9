import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

// A pack with a purged thumbnail is replaced by a revision without it. The revision has a new key that starts with the
// pack's name, so that no entry has to change, and no two devices write the same key.
extension Sync {
    /// Takes the thumbnails of files that no asset has out of every pack. Returns false if another device was replacing
    /// a pack meanwhile, so that some may remain.
    func scrubThumbnails(at position: LogPosition) throws -> Bool {
        let packs = Dictionary(
            grouping: try store.keys(prefix: RemoteLayout.thumbnails), by: RemoteLayout.name(ofPack:))
        let devices = try DeviceListing.thorough(store).devices
        return try packs.map { ($0, $1) }.parallelMap(width: Remote.transferWidth) { name, revisions in
            try meter.checkCancellation()
            do {
                try scrub(pack: name, revisions: revisions, at: position, devices: devices)
                return true
            } catch let error as StoreError where error.kind == .missing {
                return false
            }
        }.allSatisfy(\.self)
    }

    private func scrub(pack name: String, revisions: [ObjectKey], at position: LogPosition, devices: Set<String>) throws
    {
        let headers = try revisions.compactMap { try ThumbnailPack.uncheckedHeader(at: $0, in: store) }
        let upload = headers.compactMap(\.upload).first
        guard upload?.isPending(at: position, devices: devices) != true else { return }
        let hashes = Set(headers.flatMap(\.items).compactMap { ContentHash(hex: $0.sha256) })
        let wanted = try library.read { reader in try hashes.filter { try reader.blob($0) != nil } }
        // Nobody can tell what a pack with a damaged header holds, so it goes too.
        guard wanted != hashes || revisions.count > 1 || headers.isEmpty else { return }

        var kept: [ContentHash: ThumbnailRecord] = [:]
        for key in revisions {
            do { kept.merge(try ThumbnailPack.thumbnails(at: key, in: store).thumbnails) { $1 } } catch let error
                as StoreError where error.kind == .corrupt
            {
                addWarning("\(error): \(Self.repairAdvice)")
            }
        }
        // An empty revision stays, so that readers do not take the pack for lost.
        let revision = try ThumbnailPack(
            kept.filter { wanted.contains($0.key) }.map { ($0, $1) }, upload: upload, revising: name)
        try store.put(revision.bytes, at: RemoteLayout.newRevision(ofPack: name))
        try revisions.forEach(store.delete)
    }
}
