/// What an asset mainly is.
public enum PHAssetMediaType: Int, Sendable {
    case unknown, image, video, audio
}

/// How an asset was captured.
public struct PHAssetMediaSubtype: OptionSet, Hashable, Sendable {
    public let rawValue: UInt

    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static let photoPanorama = Self(rawValue: 1 << 0)
    public static let photoHDR = Self(rawValue: 1 << 1)
    public static let photoScreenshot = Self(rawValue: 1 << 2)
    public static let photoLive = Self(rawValue: 1 << 3)
    public static let photoDepthEffect = Self(rawValue: 1 << 4)
    public static let photoAnimation = Self(rawValue: 1 << 6)
    public static let spatialMedia = Self(rawValue: 1 << 10)
    public static let videoStreamed = Self(rawValue: 1 << 16)
    public static let videoHighFrameRate = Self(rawValue: 1 << 17)
    public static let videoTimelapse = Self(rawValue: 1 << 18)
    public static let videoScreenRecording = Self(rawValue: 1 << 19)
    public static let videoCinematic = Self(rawValue: 1 << 21)
}

/// How an asset reached the library.
public struct PHAssetSourceType: OptionSet, Hashable, Sendable {
    public let rawValue: UInt

    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static let typeUserLibrary = Self(rawValue: 1 << 0)
    public static let typeCloudShared = Self(rawValue: 1 << 1)
    public static let typeiTunesSynced = Self(rawValue: 1 << 2)
}

/// Who picked a shot out of its burst.
public struct PHAssetBurstSelectionType: OptionSet, Hashable, Sendable {
    public let rawValue: UInt

    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static let autoPick = Self(rawValue: 1 << 0)
    public static let userPick = Self(rawValue: 1 << 1)
}

/// The kinds of change that ``PHAsset/canPerform(_:)`` knows.
public enum PHAssetEditOperation: Int, Sendable {
    case delete = 1
    case content, properties
}

extension PHAsset {
    /// How to show an asset.
    public enum PlaybackStyle: Int, Sendable {
        case unsupported, image, imageAnimated, livePhoto, video, videoLooping
    }

    /// A Live Photo's effect.
    public enum PlaybackVariation: Int, Sendable {
        case none, autoloop, mirror, longExposure
    }

    /// Who edited an asset.
    public enum AdjustmentsState: Int, Sendable {
        case none = 0
        case userAdjusted = 2
        case cameraAutoAdjusted = 3
    }

    /// Which half of a RAW and JPEG pair is the original.
    public enum OriginalResourceChoice: Int, Sendable {
        case compressed, raw
    }

    /// Stars.
    public enum Rating: Int, Sendable {
        case unset, one, two, three, four, five
    }
}
