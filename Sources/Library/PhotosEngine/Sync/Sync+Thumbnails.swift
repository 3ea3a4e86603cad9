import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

// Thumbnails travel in packs, one for each segment, so that a new device needs few requests.
extension Sync {
    /// Uploads the entries' thumbnails as one pack, and returns their states, which now name the pack.
    func sendThumbnails(of preparedEntries: [PreparedEntry], mark: UploadMark) throws -> [ObjectState] {
        let thumbnails = preparedEntries.flatMap(\.thumbnails).map { ($0, $1) }
        guard !thumbnails.isEmpty else { return preparedEntries.map(\.state) }
        let pack = try ThumbnailPack(thumbnails, upload: mark)
        try store.put(pack.bytes, at: RemoteLayout.pack(pack.checksum))
        try library.write { try $0.setThumbnailPack(pack.checksum, isWanted: false) }
        return try preparedEntries.map { prepared in
            var state = prepared.state
            for hash in prepared.thumbnails.keys {
                try state.set(Field.Family.thumbnail[hash.description], to: pack.checksum, by: device)
            }
            return state
        }
    }

    /// Downloads the wanted thumbnail packs, or all of them if the cache has been deleted.
    func fetchThumbnails() throws {
        // The cache may have been deleted, and most originals may not be here to make thumbnails from.
        let mark = library.layout.syncedThumbnailsMark
        if !library.files.exists(mark) {
            try library.write { try $0.wantAllThumbnailPacks() }
            try library.files.makeFolder(mark.parent)
            _ = try library.files.openOrCreate(mark)
        }
        let names = try library.read { try $0.wantedThumbnailPacks() }
        try meter.begin(.thumbnails, total: names.count)
        _ = try names.parallelMap(width: Remote.transferWidth) { name in
            do { try fetchPack(name) } catch let error as StoreError where error.isAboutOneObject {
                addWarning("\(error): \(Self.repairAdvice), and then on this one")
                if options.repairs { try library.write { try $0.setThumbnailPack(name, isWanted: false) } }
            }
        }
    }

    /// Downloads a thumbnail pack, and stores the thumbnails of the files that the library has.
    private func fetchPack(_ name: String) throws {
        let (thumbnails, byteCount) = try readPack(name)
        // A purged photo must not come back as a thumbnail.
        let wanted = try library.read { reader in try thumbnails.filter { try reader.blob($0.key) != nil } }
        try library.renditions().database.use { try $0.store(wanted, renderer: Renditions.version) }
        try library.write { try $0.setThumbnailPack(name, isWanted: false) }
        try meter.advance(items: 1, bytes: byteCount)
    }

    /// Downloads a pack, or the revision that a prune has put in its place.
    private func readPack(_ name: String) throws -> (thumbnails: [ContentHash: ThumbnailRecord], byteCount: Int) {
        do { return try ThumbnailPack.thumbnails(at: RemoteLayout.pack(name), in: store) } catch let error as StoreError
            where error.kind == .missing
        {
            guard let revision = try store.keys(prefix: RemoteLayout.revisionStem(ofPack: name)).first else {
                throw error
            }
            return try ThumbnailPack.thumbnails(at: revision, in: store)
        }
    }
}
