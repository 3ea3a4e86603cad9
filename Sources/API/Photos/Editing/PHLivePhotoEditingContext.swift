import Foundation
import PhotosCore
import PhotosEngine
import PhotosImaging

/// Edits the still, every frame and the sound of a Live Photo.
///
/// ```swift
/// guard let context = PHLivePhotoEditingContext(livePhotoEditingInput: input) else { return }
/// context.frameProcessor = { frame, _ in frame.image.applyingFilter("CISepiaTone") }
/// try await context.saveLivePhoto(to: output)
/// ```
///
/// It does one thing at a time: preparing or saving cancels whatever it was doing.
open class PHLivePhotoEditingContext: NSObject, @unchecked Sendable {
    /// Called on a private serial queue for the still, and then for each frame in order. Nil changes no picture.
    open var frameProcessor: PHLivePhotoFrameProcessingBlock?
    /// From 0, which leaves the sound out, to 1, which keeps it as it is.
    open var audioVolume: Float = 1

    private let source: LivePhotoSource?
    private let library: PHPhotoLibrary?
    private let queue = DispatchQueue(label: "Photos.livePhotoEditing")
    private let running = Locked<WorkTicket?>(nil)

    /// Nil unless the input is a Live Photo whose two files can be read.
    public init?(livePhotoEditingInput livePhotoInput: PHContentEditingInput) {
        guard let source = LivePhotoSource(livePhotoInput) else { return nil }
        self.source = source
        library = livePhotoInput.asset.library
    }

    /// A context with nothing to edit, for subclasses that stand in for real ones in tests.
    public override init() {
        source = nil
        library = nil
    }

    /// The still as it is stored, before ``orientation`` is applied.
    open var fullSizeImage: CIImage { source?.still ?? .empty() }
    /// How to turn ``fullSizeImage`` upright.
    open var orientation: CGImagePropertyOrientation { source?.orientation ?? .up }
    /// The length of the movie.
    open var duration: CMTime { source?.movie.duration ?? .zero }
    /// When in the movie the still was taken. It is the middle if the movie does not say.
    open var photoTime: CMTime { source?.photoTime ?? .zero }

    /// Renders a preview that fits in `targetSize`, or has the full size if that is zero. Its files last as long as it
    /// does.
    ///
    /// The handler is called once, on the default image manager's `callbackQueue`.
    open func prepareLivePhotoForPlayback(
        withTargetSize targetSize: CGSize, options: [String: Any]? = nil,
        completionHandler handler: @escaping (PHLivePhoto?, (any Error)?) -> Void
    ) {
        prepare(fitting: targetSize, then: delivering { handler(try? $0.get(), $0.failure) })
    }

    /// Renders a preview that fits in `targetSize`. Cancelling the task cancels the work.
    open func livePhotoForPlayback(targetSize: CGSize, options: [String: Any]? = nil) async throws -> PHLivePhoto {
        try await waiting { prepare(fitting: targetSize, then: $0) }
    }

    /// Writes the edited still and movie into the output. Set its `adjustmentData`, and then give it to a change
    /// request.
    ///
    /// The handler is called once, on the default image manager's `callbackQueue`. A failure leaves the output as it
    /// was.
    open func saveLivePhoto(
        to output: PHContentEditingOutput, options: [String: Any]? = nil,
        completionHandler handler: @escaping (Bool, (any Error)?) -> Void
    ) {
        save(to: output, then: delivering { handler($0.failure == nil, $0.failure) })
    }

    /// Writes the edited still and movie into the output. Cancelling the task cancels the work.
    open func saveLivePhoto(to output: PHContentEditingOutput, options: [String: Any]? = nil) async throws {
        try await waiting { save(to: output, then: $0) }
    }

    /// Stops the work in hand, which then fails with `PHPhotosError.userCancelled`.
    open func cancel() { running.current?.cancel() }

    private typealias Completion<Value> = @Sendable (Result<Value, any Error>) -> Void

    @discardableResult
    private func prepare(fitting size: CGSize, then completion: @escaping Completion<PHLivePhoto>) -> WorkTicket {
        start(fitting: size, then: completion) { files in
            try LivePhotoPreview(still: files.still, movie: files.movie, in: files.folder)
        }
    }

    @discardableResult
    private func save(to output: PHContentEditingOutput, then completion: @escaping Completion<Void>) -> WorkTicket {
        start(fitting: .zero, then: completion) { files in
            let system = FileSystem()
            try system.rename(FilePath(files.movie), to: FilePath(output.renderedPairedVideoURL), replacing: true)
            try system.rename(FilePath(files.still), to: FilePath(output.renderedContentURL), replacing: true)
        }
    }

    /// Renders both files with the settings of this moment, and completes with what `use` makes of them.
    private func start<Value>(
        fitting size: CGSize, then completion: @escaping Completion<Value>,
        use: @escaping @Sendable (LivePhotoRender.Files) throws -> Value
    ) -> WorkTicket {
        let ticket = WorkTicket()
        running.withLock { running in
            running?.cancel()
            running = ticket
        }
        let render = source.map {
            LivePhotoRender(source: $0, processor: frameProcessor, volume: audioVolume, box: size, ticket: ticket)
        }
        let work = library.binding { [library] () in
            completion(
                Result {
                    guard let render, let library else {
                        throw PHPhotosError(.missingResource, "there is no Live Photo to edit")
                    }
                    return try render.run(in: library, use)
                })
        }
        queue.async { [work = Handoff(work)] in work.value(()) }
        return ticket
    }

    /// A completion that calls a client's handler on the queue for callbacks.
    private func delivering<Value: Sendable>(_ handler: @escaping (Result<Value, any Error>) -> Void) -> Completion<
        Value
    > {
        let queue = PHImageManager.default().callbackQueue
        return { [handler = Handoff(library.binding(handler))] result in queue.async { handler.value(result) } }
    }

    private func waiting<Value: Sendable>(for start: (@escaping Completion<Value>) -> WorkTicket) async throws -> Value
    {
        let started = Locked<WorkTicket?>(nil)
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                let ticket = start { continuation.resume(with: $0) }
                started.withLock { $0 = ticket }
                if Task.isCancelled { ticket.cancel() }
            }
        } onCancel: {
            started.current?.cancel()
        }
    }
}

extension Result {
    fileprivate var failure: Failure? { if case .failure(let error) = self { error } else { nil } }
}

/// An edited Live Photo whose files go when it does.
private final class LivePhotoPreview: PHLivePhoto, @unchecked Sendable {
    private var folder: TemporaryFolder?

    init(still: URL, movie: URL, in folder: TemporaryFolder) throws {
        guard let image = UIImage(contentsOfFile: still.path) else {
            throw PHPhotosError(.internalError, "cannot decode the preview \(still.path)")
        }
        self.folder = folder
        super.init(image: image, videoURL: movie, resources: try Self.resources(still: still, movie: movie))
    }

    required init?(coder: NSCoder) { super.init(coder: coder) }
}
