import PhotosCatalog
import PhotosCore
import PhotosImaging

// An import takes the thumbnail that a HEIC embeds, which is many times as fast as decoding the picture, and looks
// coarser. Such a draft is replaced later, when nobody waits for it.
extension Renditions {
    private static let draftBatch = 32

    /// Replaces the next few drafts whose files are on this machine. Those that are not are left to a later process.
    ///
    /// - Returns: False when there are no more to look at.
    package func refineSomeDrafts(in library: Library) throws -> Bool {
        guard library.readOnlyReason == nil else { return false }
        let drafts = try database.use {
            try $0.drafts(renderer: Self.version, after: lastDraft.current, limit: Self.draftBatch)
        }
        for (row, hash) in drafts {
            if let refined = try refinedThumbnail(of: hash, in: library) {
                try database.use { try $0.replaceDraft(of: hash, with: refined, renderer: Self.version) }
            }
            lastDraft.withLock { $0 = row }
        }
        return !drafts.isEmpty
    }

    /// Nil when the file or its decoder is not here. One that cannot be decoded in full keeps the thumbnail that it
    /// has, for good.
    private func refinedThumbnail(of hash: ContentHash, in library: Library) throws -> ThumbnailRecord? {
        // It is opened directly, since a read through `resourceFiles` counts as a use, and would put off its eviction.
        guard let blob = try library.read({ try $0.blob(hash) }), let path = blob.location.flatMap(library.layout.path),
            let file = try? library.files.open(path), (try? file.status().size) == blob.byteCount
        else { return nil }
        var request = Thumbnails.request
        request.previews = .good
        do throws(ImagingError) {
            let result = try WorkerPool.shared.render(.file(file), request, ticket: WorkTicket(.import))
            guard result.warning == nil, let pixels = result.pixels else { return thumbnails.record(of: hash) }
            return try ThumbnailRecord(Thumbnails.finished(pixels, of: result.sourceSize), isDraft: false)
        } catch {
            if error.kind == .unavailable { return nil }
            guard error.isCausedByFile else { throw error }
            return thumbnails.record(of: hash)
        }
    }
}
