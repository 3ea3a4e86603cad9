import Foundation
import PhotosCatalog
import PhotosCore
import PhotosImaging

/// Makes a library's pictures at any size, each from the smallest source that suffices: its grid thumbnail, a
/// preview, or the original. All that it keeps is in the cache folder, which can be deleted at any time.
package final class Renditions: LibraryPart {
    /// Raise it when the same file would be drawn differently, so that cached pictures are made again.
    static let version = 1

    package let thumbnails: Thumbnails
    package let resourceFiles: ResourceFiles
    /// Tells this library's pictures from those of another that is open in the same process.
    package let identity = UUID()

    private let reserve: DiskReserve
    let database: CacheDatabase
    let decoder: OriginalDecoder
    let previews: Previews
    let jobs = Locked<[RenditionRequest: RenditionJob]>([:])
    /// Files decoded lately. When one of them is decoded a second time, a preview of it is kept.
    let recentlyDecoded = Locked<Set<ContentHash>>([])

    /// The row of the last draft thumbnail that this process has looked at.
    let lastDraft = Locked(0)

    package init(library: Library) throws {
        reserve = library.reserve
        database = CacheDatabase(library: library)
        decoder = OriginalDecoder(database: database, now: library.now)
        thumbnails = Thumbnails(database: database, decoder: decoder, reserve: library.reserve)
        previews = Previews(database: database, library: library)
        resourceFiles = try ResourceFiles(library: library)
    }

    /// How many times this process has sent one of the library's files to a worker.
    package var decodeCount: Int { decoder.decodeCount }

    /// The bytes that cached previews take on disk.
    package func previewBytes() throws -> Int { try database.use { try $0.previewBytes() } }

    /// Waits until every thumbnail and preview made so far is on disk.
    package func flush() throws {
        previews.flush()
        try thumbnails.flush()
    }

    /// Evicts previews until they fit the `disk-cache` setting, as happens after each new one.
    package func trimPreviews() throws { try previews.trim() }

    /// Removes every trace of some files from the cache. Call it when they are purged or repaired.
    package func discard(_ hashes: [ContentHash]) throws {
        guard !hashes.isEmpty else { return }
        // A failure does not matter here: a picture that cannot be written is dropped, which removes it too.
        try? flush()
        for hash in hashes { try resourceFiles.discard(hash) }
        try reserve.lend { try database.use { try $0.forget(hashes, remove: previews.remove) } }
    }
}

extension Library {
    package func renditions() throws -> Renditions { try part() }
}
