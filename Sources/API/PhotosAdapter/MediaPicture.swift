import Photos
import PhotosCore

/// One size of an asset's picture, to be had at once, by a callback, with `await` or as a sequence.
///
/// It downloads a cloud-only original when it must. It keeps the final image for as long as it lives, and never a
/// degraded, failed or cancelled one.
///
/// ```swift
/// for try await stage in MediaAsset(asset).preview.stages() {
///     print(stage.image.size, stage.isFinal)
/// }
/// ```
public final class MediaPicture: Sendable {
    /// Gets the share of a download that is done, on a private queue.
    public typealias Progress = @Sendable (Double) -> Void

    /// An image on the way to the final one, or that one.
    public struct Stage: Sendable {
        /// The picture, upright.
        public let image: UIImage
        /// False for a degraded image, which a better one will follow.
        public let isFinal: Bool
    }

    /// A request that is under way.
    public struct Request: Sendable {
        fileprivate let id: PHImageRequestID

        /// Unless it has ended, its handler gets `PHPhotosError.userCancelled`.
        public func cancel() { MediaPicture.manager.cancelImageRequest(id) }
    }

    /// The manager that every picture shares.
    static let manager = {
        let manager = PHCachingImageManager()
        manager.callbackQueue = DispatchQueue(label: "OpenPhotoKit.adapter")
        return manager
    }()

    private let asset: PHAsset
    private let pixels: CGSize
    private let scale: CGFloat
    private let contentMode: PHImageContentMode
    private let kept = Locked<UIImage?>(nil)

    /// Nil points mean the full size, at scale 1.
    init(of asset: PHAsset, points: CGSize?, contentMode: PHImageContentMode) {
        let scale = points == nil ? 1 : UIScreen.main.scale
        self.asset = asset
        self.scale = scale
        self.contentMode = contentMode
        pixels = points.map { CGSize(width: $0.width * scale, height: $0.height * scale) } ?? PHImageManagerMaximumSize
    }

    /// The final image, if a request has brought it.
    package var keptImage: UIImage? { kept.current }

    /// Blocks until the final image is there.
    public func image(progress: Progress? = nil) throws -> UIImage {
        if let keptImage { return keptImage }
        let options = options(progress)
        options.isSynchronous = true
        var result = Result<Stage, any Error>.failure(PHPhotosError(.internalError))
        start(options) { result = $0 }
        return try result.get().image
    }

    /// Waits for the final image. Cancelling the task stops the work, and throws `CancellationError`.
    public func image(progress: Progress? = nil) async throws -> UIImage {
        try Task.checkCancellation()
        for try await stage in stages(progress: progress) where stage.isFinal { return stage.image }
        throw CancellationError()
    }

    /// Calls `handler` on `queue` with any degraded image, and then once with the final one or an error.
    @discardableResult
    public func request(
        on queue: DispatchQueue = .main, progress: Progress? = nil,
        handler: @escaping (Result<Stage, any Error>) -> Void
    ) -> Request {
        let library = asset.library ?? .shared()
        return start(options(progress)) { result in library.callBack(on: queue) { handler(result) } }
    }

    /// Any degraded image, and then the final one. Leaving the loop, or cancelling its task, stops the work.
    public func stages(progress: Progress? = nil) -> AsyncThrowingStream<Stage, any Error> {
        AsyncThrowingStream { continuation in
            let request = start(options(progress)) { result in
                continuation.yield(with: result)
                if (try? result.get())?.isFinal == true { continuation.finish() }
            }
            continuation.onTermination = {
                guard case .cancelled = $0 else { return }
                // The stream is finished before the request is cancelled. Otherwise the cancellation error could reach
                // the loop.
                continuation.finish()
                request.cancel()
            }
        }
    }

    func setPrefetched(_ isWanted: Bool) {
        let change = isWanted ? Self.manager.startCachingImages : Self.manager.stopCachingImages
        change([asset], pixels, contentMode, options(nil))
    }

    private func options(_ progress: Progress?) -> PHImageRequestOptions {
        let options = PHImageRequestOptions()
        options.resizeMode = .exact
        options.isNetworkAccessAllowed = true
        if let progress { options.progressHandler = { fraction, _, _, _ in progress(fraction) } }
        return options
    }

    @discardableResult
    private func start(_ options: PHImageRequestOptions, _ deliver: @escaping (Result<Stage, any Error>) -> Void)
        -> Request
    {
        if let keptImage {
            deliver(.success(Stage(image: keptImage, isFinal: true)))
            return Request(id: PHInvalidImageRequestID)
        }
        let id = Self.manager.requestImage(for: asset, targetSize: pixels, contentMode: contentMode, options: options) {
            [self] image, info in
            guard let pixels = image?.cgImage else {
                return deliver(.failure(info?[PHImageErrorKey] as? any Error ?? PHPhotosError(.userCancelled)))
            }
            let isFinal = info?[PHImageResultIsDegradedKey] as? Bool != true
            let image = UIImage(cgImage: pixels, scale: scale, orientation: .up)
            if isFinal { kept.withLock { $0 = image } }
            deliver(.success(Stage(image: image, isFinal: isFinal)))
        }
        return Request(id: id)
    }
}
