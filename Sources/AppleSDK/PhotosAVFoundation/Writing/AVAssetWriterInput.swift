import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

/// One track of a movie that is being written.
open class AVAssetWriterInput: NSObject, @unchecked Sendable {
    private struct State {
        var session: WritingSession?
        var isFinished = false
        var sampleCount = 0
    }

    public let mediaType: AVMediaType
    public let outputSettings: [String: Any]?
    public let sourceFormatHint: CMFormatDescription?
    /// How a player turns the frames upright.
    open var transform = CGAffineTransform.identity
    /// It changes nothing: no sample is ever dropped.
    open var expectsMediaDataInRealTime = false

    private let state = Locked(State())
    /// It has a lock of its own, because an append holds that while the encoder is behind.
    private let sink = Locked<(any SampleSink)?>(nil)

    /// Without settings, the samples must come from a reader's output that has none either.
    public convenience init(mediaType: AVMediaType, outputSettings: [String: Any]?) {
        self.init(mediaType: mediaType, outputSettings: outputSettings, sourceFormatHint: nil)
    }

    /// An input for a metadata adaptor needs the hint.
    public init(mediaType: AVMediaType, outputSettings: [String: Any]?, sourceFormatHint: CMFormatDescription?) {
        self.mediaType = mediaType
        self.outputSettings = outputSettings
        self.sourceFormatHint = sourceFormatHint
    }

    /// True from `startWriting()` until ``markAsFinished()``, since ``append(_:)`` itself waits for the encoder.
    ///
    /// It stays true after a failure, so that a loop that waits for it goes on to learn of that from `append`.
    open var isReadyForMoreMediaData: Bool {
        let state = state.current
        return !state.isFinished && state.session.map { $0.status != .cancelled } == true
    }

    /// Calls the block on the queue again and again, until the input is finished or the writer has stopped.
    open func requestMediaDataWhenReady(on queue: DispatchQueue, using block: @escaping () -> Void) {
        request(on: queue, after: 0, Handoff(block))
    }

    /// False after a failure, which the writer's `error` explains. Samples must come in the order of decoding.
    @discardableResult
    open func append(_ sampleBuffer: CMSampleBuffer) -> Bool { append { sampleBuffer } }

    open func markAsFinished() { state.withLock { $0.isFinished = true } }

    /// Appends the sample that `make` gives. If that throws, the writer fails.
    func append(making make: () throws -> CMSampleBuffer) -> Bool {
        let current = state.withLock { state in
            state.sampleCount += 1
            return state
        }
        guard let session = current.session else { return false }
        do {
            guard session.status == .writing, !current.isFinished else {
                throw ExportError(.unsupported, "a sample came after its input was finished")
            }
            guard session.span.start.isNumeric else {
                throw ExportError(.unsupported, "startSession(atSourceTime:) must come before the first sample")
            }
            let sample = try make()
            guard sample.presentationTimeStamp.isNumeric else {
                throw ExportError(.unsupported, "a sample has no time")
            }
            try sink.withLock { try $0?.append(sample) }
            return true
        } catch {
            session.fail(error)
            stop()
            return false
        }
    }

    func start(in session: WritingSession) throws {
        let made = try TrackEncoding(outputSettings, for: mediaType).makeSink(for: mediaType, in: session)
        sink.withLock { $0 = made }
        state.withLock { $0.session = session }
    }

    /// Waits for the encoder, and gives the track. Nil if it shows nothing.
    func finishTrack() throws -> MovieTrack? {
        markAsFinished()
        defer { stop() }
        guard let span = state.current.session?.span, var track = try sink.withLock({ try $0?.finish(span) }) else {
            return nil
        }
        track.matrix.a = transform.a
        track.matrix.b = transform.b
        track.matrix.c = transform.c
        track.matrix.d = transform.d
        track.matrix.tx = transform.tx
        track.matrix.ty = transform.ty
        return track
    }

    func stop() { sink.withLock { $0 = nil } }

    private func request(on queue: DispatchQueue, after delay: Double, _ block: Handoff<() -> Void>) {
        queue.asyncAfter(deadline: .now() + delay) {
            let before = self.state.current
            guard self.isReadyForMoreMediaData else { return }
            block.value()
            let gaveSamples = self.state.current.sampleCount > before.sampleCount
            // After a failure the block may still run to the end of its samples, where it usually finishes the writer.
            guard gaveSamples || before.session?.status == .writing else { return }
            // A block that had nothing to give is not called again at once.
            self.request(on: queue, after: gaveSamples ? 0 : 0.01, block)
        }
    }
}
