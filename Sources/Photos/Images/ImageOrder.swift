import PhotosCore
import PhotosEngine
import PhotosImaging

/// A checked request for one picture, tied to the library that can make it and the memory that may have it.
struct ImageOrder: Sendable {
    let media: AssetMedia
    let request: RenditionRequest
    private let memory: MemoryCache

    init(_ specification: ImageSpecification, of media: AssetMedia, memory: MemoryCache) throws(PhotoError) {
        (self.media, request, self.memory) = (media, try specification.request(for: media), memory)
    }

    /// The answer, if it is in memory.
    var remembered: Rendition? {
        memory.rendition(for: key(isDegraded: false)) ?? (request.acceptsDegraded ? rememberedDegraded : nil)
    }

    var rememberedDegraded: Rendition? { memory.rendition(for: key(isDegraded: true)) }

    func key(isDegraded: Bool) -> MemoryCache.Key {
        MemoryCache.Key(request, in: media.renditions, isDegraded: isDegraded)
    }

    func remember(_ rendition: Rendition) {
        if !rendition.isDegraded { memory.keep(rendition, for: key(isDegraded: false), budget: media.memoryBudget) }
    }

    /// Blocks until the picture is ready. It is not remembered: a script's one pass over a library would only fill memory.
    func render() throws(PhotoError) -> Rendition {
        if let remembered { return remembered }
        return try media.renditions.render(request)
    }

    /// Finishes `pending` with the picture, unless it is cancelled first.
    func render<Value>(for pending: PendingRequest<Value>, as value: @escaping @Sendable (UIImage) -> Value) {
        if let remembered { return pending.finish(remembered, as: value) }
        pending.onCancel(
            media.renditions.render(request, priority: .visible) { result in
                switch result {
                case .success(let rendition):
                    remember(rendition)
                    pending.finish(rendition, as: value)
                case .failure(let error): pending.finish(.failure(error))
                }
            })
    }

    /// Sends the best preview as one more degraded image, if it beats the one of `size` that the client has.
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

extension UIImage {
    convenience init(_ pixels: PixelBuffer) { self.init(cgImage: CGImage(pixels)) }
}
