import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

/// The format of a video track.
public typealias CMVideoFormatDescription = CMFormatDescription
/// The format of a sound track.
public typealias CMAudioFormatDescription = CMFormatDescription

/// The size of a video's frames as they are stored, in pixels.
public struct CMVideoDimensions: Sendable {
    public var width: Int32
    public var height: Int32

    public init(width: Int32, height: Int32) {
        self.width = width
        self.height = height
    }
}

/// The encoding, the rate and the channels of a sound.
public struct AudioStreamBasicDescription: Sendable {
    public var mSampleRate: Float64
    public var mFormatID: AudioFormatID
    public var mChannelsPerFrame: UInt32
}

/// How a track's samples are encoded.
public final class CMFormatDescription: @unchecked Sendable {
    /// A kind of media.
    public struct MediaType: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: FourCharCode

        public init(rawValue: FourCharCode) { self.rawValue = rawValue }

        public static let video = Self(rawValue: kCMMediaType_Video)
        public static let audio = Self(rawValue: kCMMediaType_Audio)
        public static let metadata = Self(rawValue: kCMMediaType_Metadata)

        public var description: String { "'\(FourCC(rawValue: rawValue))'" }
    }

    /// A codec.
    public struct MediaSubType: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: FourCharCode

        public init(rawValue: FourCharCode) { self.rawValue = rawValue }

        public static let h264 = Self(rawValue: kCMVideoCodecType_H264)
        public static let hevc = Self(rawValue: kCMVideoCodecType_HEVC)
        public static let jpeg = Self(rawValue: kCMVideoCodecType_JPEG)
        public static let mpeg4Video = Self(rawValue: kCMVideoCodecType_MPEG4Video)
        public static let proRes422 = Self(rawValue: kCMVideoCodecType_AppleProRes422)
        public static let proRes4444 = Self(rawValue: kCMVideoCodecType_AppleProRes4444)
        public static let mpeg4AAC = Self(rawValue: kAudioFormatMPEG4AAC)
        public static let linearPCM = Self(rawValue: kAudioFormatLinearPCM)

        public var description: String { "'\(FourCC(rawValue: rawValue))'" }
    }

    /// Apple's codes for FFmpeg's names, and for the codes in files that Apple reports otherwise.
    private static let codes: [String: FourCC] = [
        "h264": "avc1", "hevc": "hvc1", "mpeg4": "mp4v", "mpeg2video": "mp2v", "mpeg1video": "mp1v", "mjpeg": "jpeg",
        "vp8": "vp08", "vp9": "vp09", "av1": "av01", "prores": "apcn", "dvvideo": "dvc ", "aac": "aac ", "mp3": ".mp3",
        "ac3": "ac-3", "eac3": "ec-3", "amr_nb": "samr", "mp4a": "aac ", "sowt": "lpcm",
    ]

    public let mediaType: MediaType
    public let mediaSubType: MediaSubType
    /// Zero for what is no video.
    public let dimensions: CMVideoDimensions
    /// It has an address of its own, because Core Media hands out a pointer to it.
    fileprivate let sound: UnsafeMutablePointer<AudioStreamBasicDescription>?

    /// What a writer needs to store samples of this format as they are. Nil for a track's own description.
    let storage: StoredFormat?

    /// Nil for what is no sound, and for a file whose header does not say, which is any but QuickTime and MP4.
    public var audioStreamBasicDescription: AudioStreamBasicDescription? { sound?.pointee }

    /// From a movie's own header.
    init(_ handler: FourCC, _ codec: FourCC, _ details: QuickTimeTrackDetails) {
        mediaType = MediaType(rawValue: handler.rawValue)
        mediaSubType = MediaSubType(rawValue: (Self.codes[codec.description] ?? codec).rawValue)
        dimensions = CMVideoDimensions(width: Int32(details.codedSize.width), height: Int32(details.codedSize.height))
        storage = nil
        sound = mediaType == .audio ? .allocate(capacity: 1) : nil
        sound?.initialize(
            to: AudioStreamBasicDescription(
                mSampleRate: details.sampleRate, mFormatID: mediaSubType.rawValue,
                mChannelsPerFrame: UInt32(clamping: details.channelCount)))
    }

    /// From what a worker found.
    init(_ track: MediaProbe.Track) {
        mediaType = [.video: .video, .audio: .audio][track.kind] ?? .metadata
        let letters = String((track.codec + "    ").prefix(4))
        let code = Self.codes[track.codec] ?? (track.codec.hasPrefix("pcm_") ? "lpcm" : FourCC(stringLiteral: letters))
        mediaSubType = MediaSubType(rawValue: code.rawValue)
        dimensions = CMVideoDimensions(
            width: Int32(clamping: track.size.width), height: Int32(clamping: track.size.height))
        sound = nil
        storage = nil
    }

    /// The format of the samples that a reader gives, or that a client makes.
    init(
        _ mediaType: MediaType, _ mediaSubType: FourCharCode, size: PixelSize = .zero,
        sound: AudioStreamBasicDescription? = nil, storage: StoredFormat? = nil
    ) {
        self.mediaType = mediaType
        self.mediaSubType = MediaSubType(rawValue: mediaSubType)
        self.storage = storage
        dimensions = CMVideoDimensions(width: Int32(clamping: size.width), height: Int32(clamping: size.height))
        self.sound = sound.map { description in
            let pointer = UnsafeMutablePointer<AudioStreamBasicDescription>.allocate(capacity: 1)
            pointer.initialize(to: description)
            return pointer
        }
    }

    deinit { sound?.deallocate() }
}

public func CMFormatDescriptionGetMediaType(_ format: CMFormatDescription) -> CMMediaType { format.mediaType.rawValue }

/// The codec, such as `kCMVideoCodecType_HEVC`.
public func CMFormatDescriptionGetMediaSubType(_ format: CMFormatDescription) -> FourCharCode {
    format.mediaSubType.rawValue
}

public func CMVideoFormatDescriptionGetDimensions(_ format: CMVideoFormatDescription) -> CMVideoDimensions {
    format.dimensions
}

/// The pointer is valid for as long as the description is alive.
public func CMAudioFormatDescriptionGetStreamBasicDescription(_ format: CMAudioFormatDescription)
    -> UnsafePointer<AudioStreamBasicDescription>?
{
    UnsafePointer(format.sound)
}
