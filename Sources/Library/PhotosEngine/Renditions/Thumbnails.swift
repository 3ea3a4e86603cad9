import Foundation
import PhotosCatalog
import PhotosCore
import PhotosImaging

/// A library's grid thumbnails. New ones can be read at once, and reach the disk in batches.
package final class Thumbnails: Sendable {
    /// An iPhone's embedded thumbnail is this large, and so can serve.
    package static let shortSide = 240
    /// Keeps a panorama's thumbnail small.
    package static let longestSide = 1440

    static let request = RenderRequest(target: .cover(PixelSize(square: shortSide)), range: .wide)

    private static let batchSize = 64
    private static let batchSeconds = 1.0

    private let database: CacheDatabase
    private let decoder: OriginalDecoder
    private let reserve: DiskReserve
    private let unwritten = Locked<[ContentHash: ThumbnailRecord]>([:])
    private let writing = DispatchQueue(label: "Photos.thumbnails")

    init(database: CacheDatabase, decoder: OriginalDecoder, reserve: DiskReserve) {
        self.database = database
        self.decoder = decoder
        self.reserve = reserve
    }

    deinit {
        let batch = unwritten.current
        if !batch.isEmpty { try? store(batch) }
    }

    /// Returns the size of the thumbnail for a picture of this size.
    static func size(for picture: PixelSize) -> PixelSize {
        picture.covering(PixelSize(square: shortSide)).fitting(PixelSize(square: longestSide))
    }

    /// Decodes a picture, or a video's poster, and keeps its thumbnail. Blocks until then.
    ///
    /// - Returns: What the decoder found out: the true size, and a `warning` if it had to go past damage.
    /// - Throws: Why there is no thumbnail. An error that `isCausedByFile` is recorded, and later requests get it at
    ///   once.
    @discardableResult
    package func make(from file: File, hash: ContentHash, ticket: WorkTicket = WorkTicket(.import))
        throws(ImagingError) -> RenderFacts
    {
        try render(file, hash: hash, ticket: ticket).facts
    }

    /// Writes the thumbnails that are waiting for their batch. Call it before the process ends.
    package func flush() throws { try writing.sync(execute: write) }

    /// Returns the pixels of a file's stored thumbnail. Nil when there is none, or it cannot be read.
    package func pixels(of hash: ContentHash, range: ColorRange = .standard) -> PixelBuffer? {
        try? record(of: hash)?.pixels().limited(to: range)
    }

    /// Returns a file's encoded thumbnail, from the unwritten batch or else from the database.
    package func record(of hash: ContentHash) -> ThumbnailRecord? {
        unwritten.withLock { $0[hash] } ?? database.find { try $0.thumbnail(of: hash, renderer: Renditions.version) }
    }

    /// Makes a file's thumbnail, keeps it for the cache, and returns it. It may be in Display P3.
    func render(_ file: File, hash: ContentHash, ticket: WorkTicket) throws(ImagingError) -> DecodedPicture {
        var picture = try decoder.decode(file, hash: hash, Self.request, ticket: ticket)
        picture.pixels = try Self.finished(picture.pixels, of: picture.facts.sourceSize)
        keep(try ThumbnailRecord(picture.pixels, isDraft: picture.facts.isDraft), for: hash)
        return picture
    }

    /// Gives decoded pixels the size of a thumbnail. Most pictures in Display P3 use no colour that sRGB lacks, and
    /// they are kept in sRGB, so that the API need not convert them at each request.
    static func finished(_ pixels: PixelBuffer, of picture: PixelSize) throws(ImagingError) -> PixelBuffer {
        try pixels.resized(to: size(for: picture)).narrowedIfLossless()
    }

    /// Adds a thumbnail to the batch, which is written when it is full or after a short delay.
    private func keep(_ record: ThumbnailRecord, for hash: ContentHash) {
        let count = unwritten.withLock {
            $0[hash] = record
            return $0.count
        }
        if count >= Self.batchSize {
            try? flush()
        } else if count == 1 {
            writeSoon()
        }
    }

    /// Schedules the writing of the unwritten thumbnails after a short delay.
    private func writeSoon() {
        writing.asyncAfter(deadline: .now() + Self.batchSeconds) { [weak self] in try? self?.write() }
    }

    /// Writes the pending batch. A batch that cannot be written is dropped, so that a full disk does not fill memory
    /// too.
    private func write() throws {
        let batch = unwritten.current
        guard !batch.isEmpty else { return }
        defer {
            let hasMore = unwritten.withLock { unwritten in
                for hash in batch.keys { unwritten[hash] = nil }
                return !unwritten.isEmpty
            }
            if hasMore { writeSoon() }
        }
        try store(batch)
    }

    /// Stores a batch in the cache. It may use the disk's reserve, because an original can be evicted only once it has
    /// a thumbnail.
    private func store(_ batch: [ContentHash: ThumbnailRecord]) throws {
        try reserve.lend {
            if reserve.isRunningOut { throw FileError(.write, database.path, code: ENOSPC) }
            try database.use { try $0.store(batch, renderer: Renditions.version) }
        }
    }
}

extension PixelSize {
    init(square side: Int) { self.init(width: side, height: side) }
}
