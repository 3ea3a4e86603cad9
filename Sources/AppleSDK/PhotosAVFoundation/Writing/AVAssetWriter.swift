import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

/// Writes samples to a new QuickTime movie, which appears only when it is whole.
///
/// Where Apple's raises an exception for a call out of order, this one fails, and its ``error`` says why.
open class AVAssetWriter: NSObject, @unchecked Sendable {
    /// How far a writer has come.
    public enum Status: Int, Sendable {
        case unknown, writing, completed, failed, cancelled
    }

    public let outputURL: URL
    public let outputFileType: AVFileType
    /// The movie's own values, such as a Live Photo's content identifier. They are written as text.
    open var metadata: [AVMetadataItem] = []
    /// It changes nothing: the index always comes first.
    open var shouldOptimizeForNetworkUse = false
    open private(set) var inputs: [AVAssetWriterInput] = []
    private let session: WritingSession

    /// Throws for any type but `mov`, and for a URL that is not a file's.
    public init(outputURL: URL, fileType outputFileType: AVFileType) throws {
        guard outputURL.isFileURL, outputFileType == .mov else {
            throw AVError(
                .operationNotSupportedForAsset,
                "cannot write \(outputURL.path): a writer needs a file URL and the type mov")
        }
        self.outputURL = outputURL
        self.outputFileType = outputFileType
        session = WritingSession(destination: FilePath(outputURL))
    }

    public convenience init(url outputURL: URL, fileType outputFileType: AVFileType) throws {
        try self.init(outputURL: outputURL, fileType: outputFileType)
    }

    /// A writer that is dropped before it has finished leaves nothing behind.
    deinit { stop() }

    open var status: Status { session.status }
    /// An `AVError`, once the status is `failed`.
    open var error: (any Error)? { session.error }
    open var availableMediaTypes: [AVMediaType] { [.video, .audio, .metadata] }

    open func canApply(outputSettings: [String: Any]?, forMediaType mediaType: AVMediaType) -> Bool {
        (try? TrackEncoding(outputSettings, for: mediaType)) != nil
    }

    /// False once writing has started, for an input that is added already, and for settings that cannot be met.
    open func canAdd(_ input: AVAssetWriterInput) -> Bool {
        status == .unknown && !inputs.contains(input)
            && canApply(outputSettings: input.outputSettings, forMediaType: input.mediaType)
    }

    open func add(_ input: AVAssetWriterInput) {
        guard status == .unknown, !inputs.contains(input) else {
            return session.fail(ExportError(.unsupported, "an input is added late, or twice"))
        }
        inputs.append(input)
    }

    /// False if the file exists already or cannot be made, or if the settings of an input cannot be met.
    @discardableResult
    open func startWriting() -> Bool {
        guard status == .unknown else { return false }
        do {
            try session.start()
            for input in inputs { try input.start(in: session) }
        } catch {
            session.fail(error)
        }
        return status == .writing
    }

    /// Says which time of the samples becomes the start of the movie. Call it before the first sample.
    open func startSession(atSourceTime startTime: CMTime) { session.limit { $0.start = startTime } }

    /// Says at which time of the samples the movie ends. Without it, the last frame lasts as long as the one before.
    open func endSession(atSourceTime endTime: CMTime) { session.limit { $0.end = endTime } }

    /// Returns at once, and calls the handler on another thread when the file is whole or the writer has failed.
    open func finishWriting(completionHandler handler: @escaping () -> Void) {
        DispatchQueue.forBlocking.async { [handler = Handoff(handler)] in
            self.finish()
            handler.value()
        }
    }

    /// Returns when the file is whole or the writer has failed.
    open func finishWriting() async { await withCheckedContinuation { finishWriting(completionHandler: $0.resume) } }

    /// Stops the encoders, and leaves no file. Any thread may call it.
    open func cancelWriting() { stop() }

    /// The blocking form of ``finishWriting()``.
    package func finish() {
        do {
            guard status == .writing else { throw ExportError(.unsupported, "startWriting() was not called") }
            let tracks = try inputs.compactMap { try $0.finishTrack() }
            guard !tracks.isEmpty else {
                throw ExportError(.unsupported, "no input has had a sample within the session")
            }
            let tags = AVMetadataItem.tags(of: metadata)
            let date = metadata.first { $0.commonKey == .commonKeyCreationDate }?.dateValue
            try session.publish(MovieWriter(tracks: tracks, metadata: tags, created: date ?? Date()))
        } catch {
            session.fail(error)
            stop()
        }
    }

    private func stop() {
        session.cancel()
        for input in inputs { input.stop() }
    }
}
