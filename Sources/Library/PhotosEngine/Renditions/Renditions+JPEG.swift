import Foundation
import PhotosCore
import PhotosImaging

extension Renditions {
    /// Has the worker make a request's picture and encode it too, which spares the pixels their way to this process.
    ///
    /// - Returns: Nil when the usual way is better, because the cache may serve or should be filled, or when the
    ///   request is not for an exact size in sRGB.
    package func encodedByWorker(_ request: RenditionRequest, quality: Int) throws(PhotoError) -> Data? {
        guard request.color == .standard, request.framing.isExact, let plan = request.plan,
            let hash = request.resource.blob?.hash, resourceFiles.isPresent(request.resource),
            !thumbnailSuffices(for: request), !previews.hasAny(of: hash),
            !recentlyDecoded.withLock({ $0.contains(hash) })
        else { return nil }
        let (file, _) = try open(request.resource, allowsNetwork: request.allowsNetwork)
        var wanted = plan.renderRequest
        wanted.output = .jpeg(quality: quality)
        wanted.previews = .good
        let result: RenderResult
        do { result = try decoder.render(file, hash: hash, wanted, ticket: WorkTicket()) } catch {
            throw error.photoError
        }
        // The catalog may hold only what a camera or another library claimed.
        guard result.sourceSize == plan.picture else { return nil }
        _ = wasDecodedLately(hash)
        return result.encoded
    }
}
