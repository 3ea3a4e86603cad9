import PhotosCatalog
import PhotosCore
import PhotosImaging

// The hashes by which look-alikes are found. They are made from thumbnails, and are cached beside them.
extension Renditions {
    /// The pixels of a file's thumbnail, which is made if the file is on this disk. Nil if there can be none.
    package func thumbnailPixels(of resource: ResourceRecord) -> PixelBuffer? {
        guard let hash = resource.blob?.hash else { return nil }
        if let pixels = thumbnails.pixels(of: hash) { return pixels }
        guard decoder.knownFailure(of: hash) == nil, let file = try? resourceFiles.open(resource, allowsNetwork: false)
        else { return nil }
        return try? thumbnails.render(file, hash: hash, ticket: WorkTicket(.import)).pixels.limited(to: .standard)
    }

    package func perceptualHashes(of files: [ContentHash]) -> [ContentHash: UInt64] {
        database.find { try $0.perceptualHashes(of: files) } ?? [:]
    }

    /// Stores hashes. One that cannot be stored is made again next time.
    package func keep(perceptualHashes: [ContentHash: UInt64]) {
        guard !perceptualHashes.isEmpty else { return }
        try? database.use { try $0.store(perceptualHashes: perceptualHashes) }
    }
}
