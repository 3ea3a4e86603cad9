import Foundation
import PhotosCatalog
import PhotosCore
import PhotosImaging

struct DecodedPicture {
    var pixels: PixelBuffer
    let facts: RenderFacts
}

/// Sends files to the workers, and remembers those that fail.
final class OriginalDecoder: Sendable {
    /// A crash or a missed deadline may have been the machine's fault, so it counts for this long only.
    static let retryInterval: TimeInterval = 86_400

    private let database: CacheDatabase
    private let now: @Sendable () -> Date
    private let count = Locked(0)

    init(database: CacheDatabase, now: @escaping @Sendable () -> Date) {
        self.database = database
        self.now = now
    }

    var decodeCount: Int { count.current }

    /// Has a worker render a file, and records a failure that the file caused.
    func render(_ file: File, hash: ContentHash, _ request: RenderRequest, ticket: WorkTicket) throws(ImagingError)
        -> RenderResult
    {
        count.withLock { $0 += 1 }
        do throws(ImagingError) {
            return try WorkerPool.shared.render(.file(file), request, ticket: ticket)
        } catch {
            if error.isCausedByFile { record(error, in: file, hash: hash) }
            throw error
        }
    }

    /// The same for a request of pixels.
    func decode(_ file: File, hash: ContentHash, _ request: RenderRequest, ticket: WorkTicket) throws(ImagingError)
        -> DecodedPicture
    {
        let result = try render(file, hash: hash, request, ticket: ticket)
        guard let pixels = result.pixels else { throw ImagingError(.unavailable, "the decoder gave no pixels") }
        return DecodedPicture(pixels: pixels, facts: result.facts)
    }

    /// Why this decoder failed on the file before, while that still counts.
    func knownFailure(of hash: ContentHash) -> String? {
        guard let failure = database.find({ try $0.failure(of: hash) }), failure.decoder == WorkerPool.decoderVersion,
            failure.retryAt ?? .distantFuture > now()
        else { return nil }
        return failure.reason
    }

    /// Stores a failure to decode a file, with a time to retry unless the file is undecodable.
    private func record(_ error: ImagingError, in file: File, hash: ContentHash) {
        let failure = DecodeFailure(
            reason: error.cause(in: file), decoder: WorkerPool.decoderVersion,
            retryAt: error.kind == .undecodable ? nil : now() + Self.retryInterval)
        try? database.use { try $0.record(failure, of: hash) }
    }
}

extension ImagingError {
    /// Returns the message without the file's path, which during an import is only temporary.
    package func cause(in file: File) -> String { String(description.trimmingPrefix("cannot decode \(file.path): ")) }
}
