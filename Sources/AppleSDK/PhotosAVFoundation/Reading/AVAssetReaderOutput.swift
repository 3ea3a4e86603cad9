import Foundation
import PhotosCore

/// One stream of samples from a reader.
open class AVAssetReaderOutput: NSObject, @unchecked Sendable {
    /// It changes nothing: every sample is the client's own.
    open var alwaysCopiesSampleData = true

    let sourceTrack: AVAssetTrack
    private let settings: [String: Any]?
    /// Scales decoded sound.
    package var volume: Float = 1
    private let running = Locked<(source: any SampleSource, session: ReadingSession)?>(nil)

    init(reading track: AVAssetTrack, settings: [String: Any]?) {
        sourceTrack = track
        self.settings = settings
    }

    open var mediaType: AVMediaType { sourceTrack.mediaType }

    /// Blocks until the next sample is ready. Nil at the end or after a failure, which the reader's status tells apart.
    open func copyNextSampleBuffer() -> CMSampleBuffer? {
        running.withLock { running in
            guard let (source, session) = running else { return nil }
            do {
                if session.status == .reading, let sample = try source.next() { return sample }
                session.finishOutput()
            } catch {
                session.fail(error)
            }
            running = nil
            return nil
        }
    }

    func start(in session: ReadingSession, range: CMTimeRange) throws {
        let source: any SampleSource =
            if let settings, mediaType == .audio {
                try DecodedSound(sourceTrack, settings: settings, volume: volume, range: range, session: session)
            } else if let settings {
                try DecodedFrames(sourceTrack, settings: settings, range: range, session: session)
            } else {
                try StoredSamples(sourceTrack, range: range, file: session.file)
            }
        running.withLock { $0 = (source, session) }
    }

    func stop() { running.withLock { $0 = nil } }
}

/// The samples of one track.
open class AVAssetReaderTrackOutput: AVAssetReaderOutput, @unchecked Sendable {
    public let outputSettings: [String: Any]?

    /// Without settings, the samples come as they are stored. A video's settings name a 32-bit pixel format, and a
    /// sound's ask for linear PCM.
    public init(track: AVAssetTrack, outputSettings: [String: Any]?) {
        self.outputSettings = outputSettings
        super.init(reading: track, settings: outputSettings)
    }

    open var track: AVAssetTrack { sourceTrack }
}

/// Reads a track of timed metadata as groups of items.
open class AVAssetReaderOutputMetadataAdaptor: NSObject, @unchecked Sendable {
    public let assetReaderTrackOutput: AVAssetReaderTrackOutput

    /// The output must have no settings.
    public init(assetReaderTrackOutput trackOutput: AVAssetReaderTrackOutput) { assetReaderTrackOutput = trackOutput }

    /// Nil at the end, or after a failure.
    open func nextTimedMetadataGroup() -> AVTimedMetadataGroup? {
        while let sample = assetReaderTrackOutput.copyNextSampleBuffer() {
            if let group = AVTimedMetadataGroup(sampleBuffer: sample), !group.items.isEmpty { return group }
        }
        return nil
    }
}
