import Foundation
import PhotosCatalog
import PhotosCore
import PhotosRemote

/// The body is each thumbnail's JPEG and then its alpha channel, in this order.
struct PackHeader: Codable, Sendable {
    struct Item: Codable, Sendable {
        var sha256: String
        var jpeg: UInt32
        var alpha: UInt32?
    }

    var items: [Item] = []
    /// Nil in format 1.
    var upload: UploadMark?
    /// If a prune wrote this pack, the checksum of the first one, by which entries still name it.
    var revises: String?
}

typealias ThumbnailPack = Document<PackHeader>

extension ThumbnailPack {
    init(_ thumbnails: [(ContentHash, ThumbnailRecord)], upload: UploadMark?, revising: String? = nil) throws {
        var header = PackHeader(upload: upload, revises: revising)
        var body = Data()
        for (hash, thumbnail) in thumbnails {
            header.items.append(
                .init(
                    sha256: hash.description, jpeg: UInt32(thumbnail.jpeg.count),
                    alpha: thumbnail.alphaRuns.map { UInt32($0.count) }))
            body.append(thumbnail.jpeg + (thumbnail.alphaRuns ?? []))
        }
        try self.init(header, body: body)
    }

    /// Downloads a pack or a revision of one, and returns its thumbnails by the hash of their files.
    static func thumbnails(at key: ObjectKey, in store: any ObjectStore) throws -> (
        thumbnails: [ContentHash: ThumbnailRecord], byteCount: Int
    ) {
        try read(key, from: store) { pack in
            try pack.require(pack.header.revises ?? pack.checksum == RemoteLayout.name(ofPack: key))
            return (try pack.unpack(), pack.bytes.count)
        }
    }

    private func unpack() throws -> [ContentHash: ThumbnailRecord] {
        var rest = body[...]
        /// Consumes the next `count` bytes of the body, or throws if it has fewer.
        func take(_ count: UInt32) throws -> Data {
            guard count <= rest.count else { throw StoreError(.corrupt, "it is shorter than its header says") }
            defer { rest = rest.dropFirst(Int(count)) }
            return Data(rest.prefix(Int(count)))
        }
        var thumbnails: [ContentHash: ThumbnailRecord] = [:]
        for item in header.items {
            let record = try ThumbnailRecord(jpeg: take(item.jpeg), alphaRuns: item.alpha.map { Array(try take($0)) })
            if let hash = ContentHash(hex: item.sha256) { thumbnails[hash] = record }
        }
        return thumbnails
    }
}
