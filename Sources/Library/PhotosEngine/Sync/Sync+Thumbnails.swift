import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

// Thumbnails travel in packs, one for each segment, so that a new device needs few requests.
extension Sync {
    private typealias Pack = Document<PackHeader>

    /// Uploads the entries' thumbnails as one pack, and returns their states, which now name the pack.
    func sendThumbnails(of preparedEntries: [PreparedEntry]) throws -> [ObjectState] {
        var header = PackHeader(items: [])
        var body = Data()
        for (hash, thumbnail) in preparedEntries.flatMap(\.thumbnails) {
            header.items.append(
                .init(
                    sha256: hash.description, jpeg: UInt32(thumbnail.jpeg.count),
                    alpha: thumbnail.alphaRuns.map { UInt32($0.count) }))
            body.append(thumbnail.jpeg + (thumbnail.alphaRuns ?? []))
        }
        guard !header.items.isEmpty else { return preparedEntries.map(\.state) }
        let pack = try Pack(header, body: body)
        try store.put(pack.bytes, at: RemoteLayout.thumbnails(pack.checksum))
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
        let (thumbnails, byteCount) = try Pack.read(RemoteLayout.thumbnails(name), from: store) { pack in
            try pack.require(pack.checksum == name)
            return (try Self.unpack(pack), pack.bytes.count)
        }
        // A purged photo must not come back as a thumbnail.
        let wanted = try library.read { reader in try thumbnails.filter { try reader.blob($0.key) != nil } }
        try library.renditions().database.use { try $0.store(wanted, renderer: Renditions.version) }
        try library.write { try $0.setThumbnailPack(name, isWanted: false) }
        try meter.advance(items: 1, bytes: byteCount)
    }

    /// Splits a pack's body into its thumbnails, by the hash of their files.
    private static func unpack(_ pack: Pack) throws -> [ContentHash: ThumbnailRecord] {
        var rest = pack.body[...]
        /// Consumes the next `count` bytes of the body, or throws if it has fewer.
        func take(_ count: UInt32) throws -> Data {
            guard count <= rest.count else { throw StoreError(.corrupt, "it is shorter than its header says") }
            defer { rest = rest.dropFirst(Int(count)) }
            return Data(rest.prefix(Int(count)))
        }
        var thumbnails: [ContentHash: ThumbnailRecord] = [:]
        for item in pack.header.items {
            let record = try ThumbnailRecord(jpeg: take(item.jpeg), alphaRuns: item.alpha.map { Array(try take($0)) })
            if let hash = ContentHash(hex: item.sha256) { thumbnails[hash] = record }
        }
        return thumbnails
    }
}
