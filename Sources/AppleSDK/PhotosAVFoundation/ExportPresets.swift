import PhotosCore
import PhotosImaging

/// H.264 within 224 by 168 pixels.
public let AVAssetExportPresetLowQuality = "AVAssetExportPresetLowQuality"
/// H.264 within 568 by 360 pixels.
public let AVAssetExportPresetMediumQuality = "AVAssetExportPresetMediumQuality"
/// H.264 at the source's size.
public let AVAssetExportPresetHighestQuality = "AVAssetExportPresetHighestQuality"
public let AVAssetExportPresetHEVCHighestQuality = "AVAssetExportPresetHEVCHighestQuality"

// These fit the picture in a box, which is turned for a portrait video. They never enlarge.
public let AVAssetExportPreset640x480 = "AVAssetExportPreset640x480"
public let AVAssetExportPreset960x540 = "AVAssetExportPreset960x540"
public let AVAssetExportPreset1280x720 = "AVAssetExportPreset1280x720"
public let AVAssetExportPreset1920x1080 = "AVAssetExportPreset1920x1080"
public let AVAssetExportPreset3840x2160 = "AVAssetExportPreset3840x2160"
public let AVAssetExportPresetHEVC1920x1080 = "AVAssetExportPresetHEVC1920x1080"
public let AVAssetExportPresetHEVC3840x2160 = "AVAssetExportPresetHEVC3840x2160"

/// The sound alone, as AAC.
public let AVAssetExportPresetAppleM4A = "AVAssetExportPresetAppleM4A"
/// The source's streams, not encoded again.
public let AVAssetExportPresetPassthrough = "AVAssetExportPresetPassthrough"

enum ExportPresets {
    static let all: KeyValuePairs<String, ExportSettings.Encoding> = [
        AVAssetExportPresetLowQuality: fitting(224, 168, rateFactor: 28),
        AVAssetExportPresetMediumQuality: fitting(568, 360, rateFactor: 25),
        AVAssetExportPresetHighestQuality: .video(.h264, box: nil, rateFactor: 18),
        AVAssetExportPresetHEVCHighestQuality: .video(.hevc, box: nil, rateFactor: 20),
        AVAssetExportPreset640x480: fitting(640, 480),
        AVAssetExportPreset960x540: fitting(960, 540),
        AVAssetExportPreset1280x720: fitting(1280, 720),
        AVAssetExportPreset1920x1080: fitting(1920, 1080),
        AVAssetExportPreset3840x2160: fitting(3840, 2160),
        AVAssetExportPresetHEVC1920x1080: fitting(1920, 1080, .hevc, rateFactor: 23),
        AVAssetExportPresetHEVC3840x2160: fitting(3840, 2160, .hevc, rateFactor: 23),
        AVAssetExportPresetAppleM4A: .soundOnly,
        AVAssetExportPresetPassthrough: .passthrough,
    ]

    static func encoding(named name: String) -> ExportSettings.Encoding? { all.first { $0.key == name }?.value }

    private static func fitting(
        _ width: Int, _ height: Int, _ codec: ExportSettings.Codec = .h264, rateFactor: Int = 21
    )
        -> ExportSettings.Encoding
    {
        .video(codec, box: PixelSize(width: width, height: height), rateFactor: rateFactor)
    }
}
