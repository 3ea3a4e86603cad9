import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

/// What an input's settings ask for. Making one checks that it can be done.
enum TrackEncoding {
    case passthrough
    case video(TrackEncoder.VideoSettings)
    case sound(TrackEncoder.SoundSettings)

    /// The most that H.264 and HEVC allow.
    private static let longestSide = 8192

    init(_ settings: [String: Any]?, for mediaType: AVMediaType) throws(ExportError) {
        switch (mediaType, settings) {
        case (.video, nil), (.audio, nil), (.metadata, nil): self = .passthrough
        case (.video, let settings?): self = .video(try Self.video(settings))
        case (.audio, let settings?): self = .sound(try Self.sound(settings))
        default: throw ExportError(.unsupported, "an input takes video, sound, or metadata without settings")
        }
    }

    func makeSink(for mediaType: AVMediaType, in session: WritingSession) throws -> any SampleSink {
        let file = try session.makeScratchFile()
        return switch self {
        case .passthrough: StoredSampleSink(handler: FourCC(stringLiteral: mediaType.rawValue), file: file)
        case .video(let settings): FrameSink(settings, file: file, ticket: session.ticket)
        case .sound(let settings): SoundSink(settings, file: file, ticket: session.ticket)
        }
    }

    private static func video(_ settings: [String: Any]) throws(ExportError) -> TrackEncoder.VideoSettings {
        let name = (settings[AVVideoCodecKey] as? AVVideoCodecType)?.rawValue ?? settings[AVVideoCodecKey] as? String
        let codecs: [AVVideoCodecType: ExportSettings.Codec] = [.h264: .h264, .hevc: .hevc]
        guard let codec = codecs[AVVideoCodecType(rawValue: name ?? "")] else {
            throw ExportError(.unsupported, "the video codec must be h264 or hevc")
        }
        guard let size = settings.videoSize, min(size.width, size.height) >= 2,
            max(size.width, size.height) <= longestSide
        else { throw ExportError(.unsupported, "a video needs a width and a height from 2 to \(longestSide)") }
        // Players need 4:2:0, which needs even sides.
        var video = TrackEncoder.VideoSettings(codec, size: PixelSize(width: size.width & ~1, height: size.height & ~1))
        let compression = settings[AVVideoCompressionPropertiesKey] as? [String: Any] ?? [:]
        func positive(_ key: String) -> Int? { compression.integer(key).flatMap { $0 > 0 ? $0 : nil } }
        video.bitRate = positive(AVVideoAverageBitRateKey)
        video.frameRate = positive(AVVideoExpectedSourceFrameRateKey) ?? video.frameRate
        video.keyFrameInterval = positive(AVVideoMaxKeyFrameIntervalKey) ?? video.keyFrameInterval
        return video
    }

    private static func sound(_ settings: [String: Any]) throws(ExportError) -> TrackEncoder.SoundSettings {
        var sound = TrackEncoder.SoundSettings(
            isCompressed: settings.integer(AVFormatIDKey) == Int(kAudioFormatMPEG4AAC))
        guard sound.isCompressed || settings.isLinearPCM(float: false) else {
            throw ExportError(
                .unsupported, "sound is written as AAC, or as linear PCM of 16-bit little-endian integers")
        }
        sound.sampleRate = settings.integer(AVSampleRateKey)
        sound.channelCount = settings.integer(AVNumberOfChannelsKey)
        sound.bitRate = settings.integer(AVEncoderBitRateKey)
        return sound
    }
}

extension [String: Any] {
    /// The size in a video's settings.
    var videoSize: PixelSize? {
        guard let width = integer(AVVideoWidthKey), let height = integer(AVVideoHeightKey) else { return nil }
        return PixelSize(width: width, height: height)
    }
}
