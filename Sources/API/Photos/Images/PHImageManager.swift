import Foundation
import PhotosCore
import PhotosEngine

/// Makes images of assets, and hands out their data, videos and Live Photos. Any thread may use it.
///
/// Every request ends with exactly one final call of its handler: a result, an error or a cancellation.
///
/// ```swift
/// PHImageManager.default().requestImage(
///     for: asset, targetSize: CGSize(width: 400, height: 400), contentMode: .aspectFill, options: nil
/// ) { image, _ in
///     print(image?.size ?? .zero)
/// }
/// ```
open class PHImageManager: NSObject, @unchecked Sendable {
    private static let shared = PHImageManager()

    let requests = RequestTable()
    let memory = MemoryCache()
    private let queue = Locked(DispatchQueue.main)

    /// Makes a manager with its own requests, memory cache and ``callbackQueue``.
    public override init() {}

    /// The manager that the whole process shares.
    open class func `default`() -> PHImageManager { shared }

    /// Where asynchronous images, image data and Live Photos arrive: the main queue, unless you set another.
    ///
    /// Servers, and scripts that block their main thread, set a serial queue of their own. Not in Apple's PhotoKit.
    public var callbackQueue: DispatchQueue {
        get { queue.current }
        set { queue.withLock { $0 = newValue } }
    }

    /// Requests an upright sRGB image of a photo, or of a video's poster. `targetSize` is in pixels.
    ///
    /// A synchronous request calls the handler on the calling thread. So does an opportunistic one, for its first
    /// image, before this returns. Every other result arrives on ``callbackQueue``.
    @discardableResult
    open func requestImage(
        for asset: PHAsset, targetSize: CGSize, contentMode: PHImageContentMode, options: PHImageRequestOptions?,
        resultHandler: @escaping (UIImage?, [AnyHashable: Any]?) -> Void
    ) -> PHImageRequestID {
        let job = Result { () throws(PhotoError) in
            try ImageJob(ImageSpecification(targetSize, contentMode, options), of: AssetMedia(asset), memory: memory)
        }
        return deliver(
            job.map { ($0, { $0 }) }, options: options, to: asset.library.binding { resultHandler($0.value, $0.info) }
        )
    }

    /// Requests the bytes of an asset's image file, its type identifier and its EXIF orientation, in one call.
    ///
    /// The file is the edit for `current`, if there is one. A video gives its poster as a JPEG.
    @discardableResult
    open func requestImageDataAndOrientation(
        for asset: PHAsset, options: PHImageRequestOptions?,
        resultHandler: @escaping (Data?, String?, CGImagePropertyOrientation, [AnyHashable: Any]?) -> Void
    ) -> PHImageRequestID {
        requestData(for: asset, options: options, withPath: false) {
            let orientation = CGImagePropertyOrientation(exif: $0.value?.orientation ?? .up)
            resultHandler($0.value?.bytes, $0.value?.contentType, orientation, $0.info)
        }
    }

    /// The older form of ``requestImageDataAndOrientation(for:options:resultHandler:)``.
    ///
    /// Its info also has `"PHImageFileURLKey"`: a file to read, under the name that it was imported with.
    @discardableResult
    open func requestImageData(
        for asset: PHAsset, options: PHImageRequestOptions?,
        resultHandler: @escaping (Data?, String?, UIImage.Orientation, [AnyHashable: Any]?) -> Void
    ) -> PHImageRequestID {
        requestData(for: asset, options: options, withPath: true) {
            var info = $0.info
            info["PHImageFileURLKey"] = $0.value?.path.map { NSURL(fileURLWithPath: $0.description) }
            let orientation = UIImage.Orientation(exif: $0.value?.orientation ?? .up)
            resultHandler($0.value?.bytes, $0.value?.contentType, orientation, info)
        }
    }

    /// Requests a Live Photo whose still has `targetSize`. Results arrive as those of an image request do.
    @discardableResult
    open func requestLivePhoto(
        for asset: PHAsset, targetSize: CGSize, contentMode: PHImageContentMode, options: PHLivePhotoRequestOptions?,
        resultHandler: @escaping (PHLivePhoto?, [AnyHashable: Any]?) -> Void
    ) -> PHImageRequestID {
        let options = options?.imageOptions
        let job = Result { () throws(PhotoError) in
            try PHLivePhoto.job(
                ImageSpecification(targetSize, contentMode, options), of: AssetMedia(asset), memory: memory)
        }
        return deliver(job, options: options, to: asset.library.binding { resultHandler($0.value, $0.livePhotoInfo) })
    }

    /// Requests a session that exports a video with the library's date and place. Set its URL and type, and start it.
    ///
    /// The handler is called once, on a private queue.
    @discardableResult
    open func requestExportSession(
        forVideo asset: PHAsset, options: PHVideoRequestOptions?, exportPreset: String,
        resultHandler: @escaping (AVAssetExportSession?, [AnyHashable: Any]?) -> Void
    ) -> PHImageRequestID {
        startExportSessionRequest(
            forVideo: asset, options: options, exportPreset: exportPreset, resultHandler: resultHandler)
    }

    /// Requests a video or a sound as an `AVURLAsset`. The handler is called once, on a private queue.
    @discardableResult
    open func requestAVAsset(
        forVideo asset: PHAsset, options: PHVideoRequestOptions?,
        resultHandler: @escaping (AVAsset?, AVAudioMix?, [AnyHashable: Any]?) -> Void
    ) -> PHImageRequestID {
        requestVideo(of: asset, options: options) { resultHandler($0.value, nil, $0.info) }
    }

    /// Requests a video or a sound as a player item. The handler is called once, on a private queue.
    @discardableResult
    open func requestPlayerItem(
        forVideo asset: PHAsset, options: PHVideoRequestOptions?,
        resultHandler: @escaping (AVPlayerItem?, [AnyHashable: Any]?) -> Void
    ) -> PHImageRequestID {
        requestVideo(of: asset, options: options) { resultHandler($0.value.map(AVPlayerItem.init(asset:)), $0.info) }
    }

    /// Stops a request of this manager. If it had not finished, its handler is called with `PHImageCancelledKey`.
    open func cancelImageRequest(_ requestID: PHImageRequestID) { requests.cancel(requestID) }
}
