import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

/// Where a writer's input keeps its samples until the movie is put together.
protocol SampleSink: AnyObject {
    func append(_ sample: CMSampleBuffer) throws
    /// The track, placed in a movie that shows `span`. Nil if nothing of it is shown.
    func finish(_ span: WritingSession.Span) throws -> MovieTrack?
}

/// Keeps samples as they come, without encoding them.
final class StoredSampleSink: SampleSink {
    private let handler: FourCC
    private let file: File
    private var format: StoredFormat?
    private var timescale = 0
    private var samples: [MovieTrack.Sample] = []
    /// When the first and the last sample are decoded.
    private var firstTicks = 0
    private var lastTicks = 0
    /// The part of their track that the samples' own movie showed. Invalid if they come from none.
    private var shown = CMTimeRange.invalid

    init(handler: FourCC, file: File) {
        self.handler = handler
        self.file = file
    }

    func append(_ buffer: CMSampleBuffer) throws {
        guard case .stored(let bytes, let isSync, let shown) = buffer.content,
            let description = buffer.formatDescription,
            description.mediaType.rawValue == handler.rawValue, let stored = description.storage,
            stored == format ?? stored
        else {
            throw ExportError(
                .unsupported, "an input without settings takes only stored samples of one format, of its own media type"
            )
        }
        let decodeTime = buffer.decodeTimeStamp.isNumeric ? buffer.decodeTimeStamp : buffer.presentationTimeStamp
        if format == nil {
            format = stored
            timescale = buffer.decodeTimeStamp.isNumeric ? Int(decodeTime.timescale) : TrackDecoder.timescale
            firstTicks = decodeTime.ticks(of: timescale)
        }
        self.shown = shown
        let ticks = decodeTime.ticks(of: timescale)
        try endLastSample(at: ticks)
        var sample = try store(bytes, duration: max(0, buffer.duration.ticks(of: timescale)) / buffer.numSamples)
        sample.count = buffer.numSamples
        sample.presentationOffset = buffer.presentationTimeStamp.ticks(of: timescale) - ticks
        sample.isSync = isSync
        samples.append(sample)
        lastTicks = ticks
    }

    func finish(_ span: WritingSession.Span) throws -> MovieTrack? {
        guard let format else { return nil }
        samples[samples.count - 1].duration = max(1, samples[samples.count - 1].duration)
        let start = CMTime(ticks: firstTicks, timescale: timescale)
        var track = MovieTrack(
            handler: handler, sampleEntry: format.sampleEntry, timescale: timescale, samples: samples,
            edit: MovieTrack.Edit(delay: 0, start: 0, duration: 0), source: try ByteSource(file))
        track.size = format.size
        let whole = CMTimeRange(start: start, duration: CMTime(ticks: track.mediaDuration, timescale: timescale))
        return track.placed(decodingFrom: start, showing: shown.isValid ? shown : whole, in: span)
    }

    /// A track has no gaps, so the last sample must last until the next one. Metadata gets an empty sample instead.
    private func endLastSample(at ticks: Int) throws {
        guard let last = samples.last else { return }
        guard ticks >= lastTicks else { throw ExportError(.unsupported, "a sample is earlier than the one before it") }
        let gap = ticks - lastTicks - last.totalDuration
        if handler == "meta", gap > 0, last.duration > 0 {
            samples.append(try store(Data(TimedMetadataFormat.emptySample), duration: gap))
        } else if last.count == 1 {
            samples[samples.count - 1].duration = ticks - lastTicks
        }
    }

    private func store(_ bytes: Data, duration: Int) throws -> MovieTrack.Sample {
        let start = samples.last?.range.upperBound ?? 0
        try file.write(bytes, at: start)
        return MovieTrack.Sample(range: start..<start + bytes.count, duration: duration)
    }
}

/// Encodes frames. The encoder sees a constant rate, and the samples get their true times afterwards.
final class FrameSink: SampleSink {
    private static let timescale = TrackDecoder.timescale

    private let settings: TrackEncoder.VideoSettings
    private let file: File
    private let ticket: WorkTicket
    private var running: (encoder: TrackEncoder, format: RawVideo)?
    private var times: [Int] = []

    init(_ settings: TrackEncoder.VideoSettings, file: File, ticket: WorkTicket) {
        self.settings = settings
        self.file = file
        self.ticket = ticket
    }

    func append(_ sample: CMSampleBuffer) throws {
        guard let frame = sample.imageBuffer else {
            throw ExportError(.unsupported, "a video input with settings takes only decoded frames")
        }
        let ticks = sample.presentationTimeStamp.ticks(of: Self.timescale)
        guard ticks > times.last ?? .min else {
            throw ExportError(.unsupported, "a frame is no later than the one before it")
        }
        let format = RawVideo(size: frame.size, order: frame.order)
        guard format == running?.format ?? format else {
            throw ExportError(.unsupported, "every frame must have the size and the pixel format of the first")
        }
        let encoder =
            try running?.encoder
            ?? TrackEncoder(settings, from: format, isWide: frame.colorSpace == .wide, to: file, ticket: ticket)
        running = (encoder, format)
        try withExtendedLifetime(frame) { try encoder.write(UnsafeRawBufferPointer(frame.bytes)) }
        times.append(ticks)
    }

    func finish(_ span: WritingSession.Span) throws -> MovieTrack? {
        guard let first = times.first, let last = times.last else { return nil }
        try running?.encoder.finish()
        var track = try MovieTrack(in: ByteSource(file), index: 0)
        guard track.samples.count == times.count, track.samples.allSatisfy({ $0.presentationOffset == 0 }) else {
            throw ExportError(.failed, "the encoder dropped or reordered frames")
        }
        let usualDuration = times.dropLast().last.map { last - $0 } ?? max(1, Self.timescale / settings.frameRate)
        let end = span.end.isNumeric ? max(last + 1, span.end.ticks(of: Self.timescale)) : last + usualDuration
        for (index, next) in (times.dropFirst() + [end]).enumerated() {
            track.samples[index].duration = next - times[index]
        }
        track.timescale = Self.timescale
        let start = CMTime(ticks: first, timescale: Self.timescale)
        let shown = CMTimeRange(start: start, end: CMTime(ticks: end, timescale: Self.timescale))
        return track.placed(decodingFrom: start, showing: shown, in: span)
    }
}

/// Encodes sound, which runs on without gaps from the time of its first sample.
final class SoundSink: SampleSink {
    private let settings: TrackEncoder.SoundSettings
    private let file: File
    private let ticket: WorkTicket
    private var running: (encoder: TrackEncoder, format: RawSound)?
    private var shown = CMTimeRange.invalid

    init(_ settings: TrackEncoder.SoundSettings, file: File, ticket: WorkTicket) {
        self.settings = settings
        self.file = file
        self.ticket = ticket
    }

    func append(_ sample: CMSampleBuffer) throws {
        guard case .sound(let bytes, let format) = sample.content, format == running?.format ?? format else {
            throw ExportError(.unsupported, "a sound input with settings takes only decoded sound of one format")
        }
        if running == nil {
            running = (try TrackEncoder(settings, from: format, to: file, ticket: ticket), format)
            shown = CMTimeRange(start: sample.presentationTimeStamp, duration: .zero)
        }
        try bytes.withUnsafeBytes { try running?.encoder.write($0) }
        shown.duration = shown.duration + sample.duration
    }

    func finish(_ span: WritingSession.Span) throws -> MovieTrack? {
        guard let encoder = running?.encoder else { return nil }
        try encoder.finish()
        let track = try MovieTrack(in: ByteSource(file), index: 0)
        // An AAC encoder starts with some silence of its own, which its edit skips.
        let priming = CMTime(ticks: track.edit.start, timescale: track.timescale)
        return track.placed(decodingFrom: shown.start - priming, showing: shown, in: span)
    }
}

extension MovieTrack {
    /// The track with the edit that shows the right part of it at the right time. Nil if that part is empty.
    ///
    /// - Parameter origin: The time at which its first sample is decoded.
    fileprivate func placed(decodingFrom origin: CMTime, showing shown: CMTimeRange, in span: WritingSession.Span)
        -> MovieTrack?
    {
        var ticks = origin.ticks(of: timescale)
        var first = Int.max
        var last = Int.min
        for sample in samples {
            first = min(first, ticks + sample.presentationOffset)
            last = max(last, ticks + sample.presentationOffset + sample.totalDuration)
            ticks += sample.totalDuration
        }
        let start = max(first, max(shown.start, span.start, origin).ticks(of: timescale))
        let end = min(last, min(shown.end, span.end).ticks(of: timescale))
        guard start < end else { return nil }
        var track = self
        track.edit = Edit(
            delay: start - span.start.ticks(of: timescale), start: start - origin.ticks(of: timescale),
            duration: end - start)
        return track
    }
}
