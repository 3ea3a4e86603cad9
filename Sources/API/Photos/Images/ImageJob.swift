import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosImaging

/// A validated request for one picture, with the library that can render it and the cache that may already hold it.
struct ImageJob: Sendable {
    let media: AssetMedia
    /// It does not allow the network, so that no decoder's thread waits for a download.
    let request: RenditionRequest
    /// Nil unless the client allows network access.
    var cloud: CloudFetch?
    /// A Live Photo's movie that must be downloaded before the final result.
    var remoteMovie: ResourceRecord?
    private let memory: MemoryCache

    init(_ specification: ImageSpecification, of media: AssetMedia, memory: MemoryCache) throws(PhotoError) {
        self.media = media
        request = try specification.request(for: media)
        self.memory = memory
    }

    /// The answer, if it is in memory.
    var cached: Rendition? {
        guard remoteMovie == nil else { return nil }
        return memory.rendition(for: key(isDegraded: false)) ?? (request.acceptsDegraded ? cachedDegraded : nil)
    }

    var cachedDegraded: Rendition? { memory.rendition(for: key(isDegraded: true)) }

    func key(isDegraded: Bool) -> MemoryCache.Key {
        MemoryCache.Key(request, in: media.renditions, isDegraded: isDegraded)
    }

    /// Keeps a picture in the memory cache, unless it is degraded.
    func cache(_ rendition: Rendition) {
        if !rendition.isDegraded { memory.keep(rendition, for: key(isDegraded: false), budget: media.memoryBudget) }
    }

    /// Blocks until the picture is ready. The result is not cached, because a script that visits each asset once would
    /// only fill memory.
    func render() throws(PhotoError) -> Rendition {
        if let cached { return cached }
        do { return try media.renditions.render(request) } catch {
            guard error.code == .networkAccessRequired, let cloud else { throw error }
            try cloud.wait(for: [request.resource], from: media.renditions.resourceFiles)
            return try media.renditions.render(requestAfterDownload)
        }
    }

    /// Finishes `pending` with the picture, unless it is cancelled first.
    func render<Value>(for pending: PendingRequest<Value>, as value: @escaping @Sendable (UIImage) -> Value) {
        if let cached { return pending.finish(cached, as: value) }
        guard let remoteMovie else { return render(request, for: pending, as: value) }
        pending.download([request.resource, remoteMovie], of: media, with: cloud) {
            do throws(PhotoError) {
                _ = try media.renditions.resourceFiles.namedPath(of: remoteMovie, allowsNetwork: cloud != nil)
                render(requestAfterDownload, for: pending, as: value)
            } catch {
                pending.finish(.failure(error))
            }
        }
    }

    /// The request to render once its file has been downloaded. It allows the network if the client does, because
    /// another process may evict the file again before it is read.
    private var requestAfterDownload: RenditionRequest {
        var request = request
        request.allowsNetwork = cloud != nil
        return request
    }

    /// Queues the render and finishes `pending` with its result. If the file is only in the remote and the client
    /// allows the network, it downloads the file and tries again.
    private func render<Value>(
        _ request: RenditionRequest, for pending: PendingRequest<Value>,
        as value: @escaping @Sendable (UIImage) -> Value
    ) {
        pending.onCancel(
            media.renditions.render(request, priority: .visible) { result in
                switch result {
                case .success(let rendition):
                    cache(rendition)
                    pending.finish(rendition, as: value)
                case .failure(let error) where error.code == .networkAccessRequired && cloud != nil:
                    pending.download([request.resource], of: media, with: cloud) {
                        render(requestAfterDownload, for: pending, as: value)
                    }
                case .failure(let error): pending.finish(.failure(error))
                }
            })
    }

    /// Sends the best preview as a second degraded image, if it is larger than the one of `size` that the client has.
    func sendPreview<Value>(beating size: PixelSize, to pending: PendingRequest<Value>, as value: (UIImage) -> Value) {
        guard let preview = media.renditions.degradedPreview(for: request), preview.size.width > size.width else {
            return
        }
        pending.sendDegraded(value(UIImage(preview)))
    }
}

extension PendingRequest {
    func finish(_ rendition: Rendition, as value: (UIImage) -> Value) {
        finish(.success(value(UIImage(rendition.pixels))), isDegraded: rendition.isDegraded)
    }
}
