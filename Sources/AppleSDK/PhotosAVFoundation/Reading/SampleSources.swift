import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

/// Where a reader's output gets its samples.
protocol SampleSource: AnyObject {
    /// Nil after the last.
    func next() throws -> CMSampleBuffer?
}

/// A track's samples as they lie in the file, in the order of decoding.
final class StoredSamples: SampleSource {
    private let track: MovieTrack
    private let format: CMFormatDescription
    private let shown: CMTimeRange
    /// The samples that are left, with the times in the movie at which they are decoded.
    private var remaining: ArraySlice<(sample: MovieTrack.Sample, time: Int)> = []

    init(_ source: AVAssetTrack, range: CMTimeRange, file: File) throws {
        let track = try MovieTrack(in: ByteSource(file), index: source.facts.stream.index)
        self.track = track
        format = CMFormatDescription(
            .init(rawValue: track.handler.rawValue), source.facts.format?.mediaSubType.rawValue ?? 0, size: track.size,
            sound: source.facts.format?.audioStreamBasicDescription,
            storage: StoredFormat(sampleEntry: track.sampleEntry, size: track.size))
        shown = range.intersection(
            CMTimeRange(
                start: CMTime(ticks: track.edit.delay, timescale: track.timescale),
                duration: CMTime(ticks: track.edit.duration, timescale: track.timescale)))
        guard !shown.isEmpty else { return }
        var time = track.edit.delay - track.edit.start
        let all = track.samples.map { sample in
            defer { time += sample.totalDuration }
            return (sample: sample, time: time)
        }
        let start = shown.start.ticks(of: track.timescale)
        let end = shown.end.ticks(of: track.timescale)
        // A decoder must start at a sync sample, and for compressed sound at the packet before.
        let sync = all.lastIndex { $0.sample.isSync && $0.time + $0.sample.presentationOffset <= start } ?? 0
        let first = track.handler == "soun" ? max(0, sync - 1) : sync
        guard let last = all.lastIndex(where: { $0.time + $0.sample.presentationOffset < end }), first <= last else {
            return
        }
        remaining = all[first...last]
    }

    func next() throws -> CMSampleBuffer? {
        guard let (sample, ticks) = remaining.popFirst() else { return nil }
        func time(_ ticks: Int) -> CMTime { CMTime(ticks: ticks, timescale: track.timescale) }
        return CMSampleBuffer(
            .stored(Data(try track.source.bytes(in: sample.range)), isSync: sample.isSync, shown: shown),
            format: format,
            count: sample.count, time: time(ticks + sample.presentationOffset), decodeTime: time(ticks),
            duration: time(sample.totalDuration))
    }
}

/// A video track's frames as pixel buffers, in the order in which they are shown.
final class DecodedFrames: SampleSource {
    private let decoder: TrackDecoder
    private let size: PixelSize
    private let formatType: OSType
    private let colorSpace: CGColorSpace

    init(_ track: AVAssetTrack, settings: [String: Any], range: CMTimeRange, session: ReadingSession) throws {
        let stream = track.facts.stream
        guard stream.kind == .video else {
            throw ExportError(.unsupported, "only video and sound take output settings")
        }
        guard stream.isDecodable else { throw ExportError(.noDecoder, "FFmpeg has no decoder for \(stream.codec)") }
        formatType =
            OSType(anyWholeNumber: settings[kCVPixelBufferPixelFormatTypeKey] ?? kCVPixelFormatType_32BGRA) ?? 0
        guard let order = CVPixelBuffer.order(of: formatType) else {
            throw ExportError(.unsupported, "the pixel format must be 32BGRA, 32ARGB, 32RGBA or 32ABGR")
        }
        let bytes = try ByteSource(session.file)
        let aperture = QuickTimeFile.visibleSize(in: bytes, trackIndex: stream.index, frameSize: stream.size)
        size = PixelSize(
            width: settings.integer(kCVPixelBufferWidthKey) ?? (aperture ?? stream.size).width,
            height: settings.integer(kCVPixelBufferHeightKey) ?? (aperture ?? stream.size).height)
        guard size.isRenderable else { throw ExportError(.unsupported, "a frame cannot be \(size) pixels") }
        let primaries = QuickTimeFile.colorPrimaries(in: bytes, trackIndex: stream.index)
        colorSpace = !stream.isHDR && primaries.map(Gamut.init(code:)) == .displayP3 ? .wide : .standard
        decoder = try TrackDecoder(
            video: stream, place: track.facts.place, of: session.file, aperture: aperture,
            as: RawVideo(size: size, order: order), range: range.seconds, ticket: session.ticket)
    }

    func next() throws -> CMSampleBuffer? {
        guard let frame = CVPixelBuffer(size: size, formatType: formatType) else { throw ImagingError.outOfMemory }
        frame.colorSpace = colorSpace
        guard let ticks = try decoder.readFrame(into: frame.bytes) else { return nil }
        return CMSampleBuffer(frame, at: CMTime(ticks: ticks, timescale: TrackDecoder.timescale))
    }
}

/// A sound track as linear PCM.
final class DecodedSound: SampleSource {
    private static let framesInBuffer = 8192

    private let decoder: TrackDecoder
    private let sound: RawSound
    private let format: CMFormatDescription
    private var ticks: Int

    init(_ track: AVAssetTrack, settings: [String: Any], volume: Float, range: CMTimeRange, session: ReadingSession)
        throws
    {
        let stream = track.facts.stream
        guard stream.isDecodable else { throw ExportError(.noDecoder, "FFmpeg has no decoder for \(stream.codec)") }
        let stored = track.facts.format?.audioStreamBasicDescription
        sound = RawSound(
            sampleRate: Int(anyWholeNumber: settings[AVSampleRateKey] ?? stored?.mSampleRate) ?? 44100,
            channelCount: Int(anyWholeNumber: settings[AVNumberOfChannelsKey] ?? stored?.mChannelsPerFrame) ?? 2,
            isFloat: settings.isOn(AVLinearPCMIsFloatKey))
        guard settings.isLinearPCM(float: sound.isFloat), sound.isPossible else {
            throw ExportError(
                .unsupported,
                "sound is read as interleaved linear PCM of 16-bit integers or 32-bit floats, at 8 to 192 kHz in up to 8 channels"
            )
        }
        let description = AudioStreamBasicDescription(
            mSampleRate: Double(sound.sampleRate), mFormatID: kAudioFormatLinearPCM,
            mChannelsPerFrame: UInt32(sound.channelCount))
        format = CMFormatDescription(.audio, kAudioFormatLinearPCM, sound: description)
        ticks = max(0, range.start.ticks(of: sound.sampleRate))
        decoder = try TrackDecoder(
            sound: stream, place: track.facts.place, of: session.file, as: sound, volume: volume, range: range.seconds,
            ticket: session.ticket)
    }

    func next() throws -> CMSampleBuffer? {
        guard let bytes = try decoder.readSound(byteCount: Self.framesInBuffer * sound.bytesPerFrame) else {
            return nil
        }
        let count = bytes.count / sound.bytesPerFrame
        defer { ticks += count }
        return CMSampleBuffer(
            .sound(bytes, sound), format: format, count: count, time: CMTime(ticks: ticks, timescale: sound.sampleRate),
            duration: CMTime(ticks: count, timescale: sound.sampleRate))
    }
}

extension CMTimeRange {
    /// The part of a valid range that lies after zero.
    fileprivate var seconds: Range<Double> { max(0, start.seconds)..<(end.isNumeric ? end.seconds : .infinity) }
}
