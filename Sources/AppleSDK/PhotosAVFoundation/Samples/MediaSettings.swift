/// A codec for a writer to encode with.
public struct AVVideoCodecType: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }

    public static let h264 = Self(rawValue: "avc1")
    public static let hevc = Self(rawValue: "hvc1")
}

/// The older form of `AVVideoCodecType.h264`.
public let AVVideoCodecH264 = AVVideoCodecType.h264.rawValue

// The keys of a video's settings. The last three belong in the dictionary of compression properties.
public let AVVideoCodecKey = "AVVideoCodecKey"
public let AVVideoWidthKey = "AVVideoWidthKey"
public let AVVideoHeightKey = "AVVideoHeightKey"
public let AVVideoCompressionPropertiesKey = "AVVideoCompressionPropertiesKey"
public let AVVideoAverageBitRateKey = "AverageBitRate"
public let AVVideoMaxKeyFrameIntervalKey = "MaxKeyFrameInterval"
public let AVVideoExpectedSourceFrameRateKey = "ExpectedFrameRate"

// The keys of a sound's settings.
public let AVFormatIDKey = "AVFormatIDKey"
public let AVSampleRateKey = "AVSampleRateKey"
public let AVNumberOfChannelsKey = "AVNumberOfChannelsKey"
public let AVEncoderBitRateKey = "AVEncoderBitRateKey"
public let AVLinearPCMBitDepthKey = "AVLinearPCMBitDepthKey"
public let AVLinearPCMIsFloatKey = "AVLinearPCMIsFloatKey"
public let AVLinearPCMIsBigEndianKey = "AVLinearPCMIsBigEndianKey"
public let AVLinearPCMIsNonInterleaved = "AVLinearPCMIsNonInterleaved"

extension [String: Any] {
    /// A whole number of any numeric type. Nil if there is none.
    func integer(_ key: String) -> Int? { Int(anyWholeNumber: self[key]) }

    func isOn(_ key: String) -> Bool { integer(key) ?? 0 != 0 }

    /// Whether the settings ask for interleaved, little-endian sound of 16-bit integers, or of 32-bit floats.
    func isLinearPCM(float: Bool) -> Bool {
        let depth = float ? 32 : 16
        return integer(AVFormatIDKey) == Int(kAudioFormatLinearPCM) && isOn(AVLinearPCMIsFloatKey) == float
            && integer(AVLinearPCMBitDepthKey) ?? depth == depth && !isOn(AVLinearPCMIsBigEndianKey)
            && !isOn(AVLinearPCMIsNonInterleaved)
    }
}
