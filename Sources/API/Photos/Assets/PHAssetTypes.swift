/// What an asset mainly is.
public enum PHAssetMediaType: Int, Sendable {
    /// None of the other kinds.
    case unknown
    /// A photo, live or not.
    case image
    /// A video.
    case video
    /// A sound.
    case audio
}

/// How an asset was captured.
public struct PHAssetMediaSubtype: OptionSet, Hashable, Sendable {
    /// The bits of the set, which are Apple's.
    public let rawValue: UInt

    /// Makes a set from its bits.
    public init(rawValue: UInt) { self.rawValue = rawValue }

    /// A panorama.
    public static let photoPanorama = Self(rawValue: 1 << 0)
    /// A photo with high dynamic range.
    public static let photoHDR = Self(rawValue: 1 << 1)
    /// A screenshot.
    public static let photoScreenshot = Self(rawValue: 1 << 2)
    /// A Live Photo: a still with a short movie.
    public static let photoLive = Self(rawValue: 1 << 3)
    /// A portrait with a depth effect.
    public static let photoDepthEffect = Self(rawValue: 1 << 4)
    /// An animated image, such as a GIF.
    public static let photoAnimation = Self(rawValue: 1 << 6)
    /// A spatial photo or video, with a view for each eye.
    public static let spatialMedia = Self(rawValue: 1 << 10)
    /// A video that is streamed over a network.
    public static let videoStreamed = Self(rawValue: 1 << 16)
    /// A slow-motion video.
    public static let videoHighFrameRate = Self(rawValue: 1 << 17)
    /// A time-lapse video.
    public static let videoTimelapse = Self(rawValue: 1 << 18)
    /// A recording of a screen.
    public static let videoScreenRecording = Self(rawValue: 1 << 19)
    /// A video taken in Cinematic mode.
    public static let videoCinematic = Self(rawValue: 1 << 21)
}

/// How an asset reached the library.
public struct PHAssetSourceType: OptionSet, Hashable, Sendable {
    /// The bits of the set, which are Apple's.
    public let rawValue: UInt

    /// Makes a set from its bits.
    public init(rawValue: UInt) { self.rawValue = rawValue }

    /// The person's own assets.
    public static let typeUserLibrary = Self(rawValue: 1 << 0)
    /// Assets of a shared album, which are read-only.
    public static let typeCloudShared = Self(rawValue: 1 << 1)
    /// Assets that were synced from a computer, which are read-only.
    public static let typeiTunesSynced = Self(rawValue: 1 << 2)
}

/// Who picked a shot out of its burst.
public struct PHAssetBurstSelectionType: OptionSet, Hashable, Sendable {
    /// The bits of the set, which are Apple's.
    public let rawValue: UInt

    /// Makes a set from its bits.
    public init(rawValue: UInt) { self.rawValue = rawValue }

    /// The camera picked the shot.
    public static let autoPick = Self(rawValue: 1 << 0)
    /// The person picked the shot.
    public static let userPick = Self(rawValue: 1 << 1)
}

/// The kinds of change that ``PHAsset/canPerform(_:)`` knows.
public enum PHAssetEditOperation: Int, Sendable {
    /// Deleting the asset.
    case delete = 1
    /// Editing the asset's picture or video.
    case content
    /// Changing the asset's metadata, such as its date.
    case properties
}

extension PHAsset {
    /// How to show an asset.
    public enum PlaybackStyle: Int, Sendable {
        /// There is nothing to show, as for a sound.
        case unsupported
        /// A still image.
        case image
        /// An animated image.
        case imageAnimated
        /// A Live Photo.
        case livePhoto
        /// A video.
        case video
        /// A video that plays in a loop.
        case videoLooping
    }

    /// A Live Photo's effect.
    public enum PlaybackVariation: Int, Sendable {
        /// No effect.
        case none
        /// The movie plays in a loop.
        case autoloop
        /// The movie plays forwards and then backwards.
        case mirror
        /// The movie's frames are blended into one still.
        case longExposure
    }

    /// Who edited an asset.
    public enum AdjustmentsState: Int, Sendable {
        /// The asset has no edit.
        case none = 0
        /// A person or an app edited the asset.
        case userAdjusted = 2
        /// The camera made the edit.
        case cameraAutoAdjusted = 3
    }

    /// Which half of a RAW and JPEG pair is the original.
    public enum OriginalResourceChoice: Int, Sendable {
        /// The JPEG or HEIC file.
        case compressed
        /// The RAW file.
        case raw
    }

    /// Stars.
    public enum Rating: Int, Sendable {
        /// No rating.
        case unset
        /// One star.
        case one
        /// Two stars.
        case two
        /// Three stars.
        case three
        /// Four stars.
        case four
        /// Five stars.
        case five
    }
}
