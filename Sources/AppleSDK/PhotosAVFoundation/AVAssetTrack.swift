import Foundation
import PhotosCoreGraphics
import PhotosImaging

/// The number that identifies a track within its asset.
public typealias CMPersistentTrackID = Int32

/// The kind of media in a track, such as video or audio.
public struct AVMediaType: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }

    public static let video = Self(rawValue: "vide")
    public static let audio = Self(rawValue: "soun")
    public static let subtitle = Self(rawValue: "sbtl")
    public static let metadata = Self(rawValue: "meta")
}

/// One stream of an asset.
open class AVAssetTrack: NSObject, AVAsynchronousKeyValueLoading, @unchecked Sendable {
    private let track: MediaProbe.Track
    private let duration: CMTime

    public private(set) weak var asset: AVAsset?

    init(_ track: MediaProbe.Track, of asset: AVAsset, lasting assetDuration: Double?) {
        self.track = track
        self.asset = asset
        duration = CMTime(probed: track.duration ?? assetDuration)
    }

    /// Its place in the file, from 1.
    open var trackID: CMPersistentTrackID { CMPersistentTrackID(clamping: track.index + 1) }
    open var isDecodable: Bool { track.isDecodable }
    open var timeRange: CMTimeRange { CMTimeRange(start: .zero, duration: duration) }
    /// Before ``preferredTransform`` is applied.
    open var naturalSize: CGSize { CGSize(track.size) }
    open var preferredTransform: CGAffineTransform { CGAffineTransform(uprighting: naturalSize, track.orientation) }
    open var nominalFrameRate: Float { Float(track.frameRate ?? 0) }
    /// Bits a second, or zero when the file does not say.
    open var estimatedDataRate: Float { Float(track.bitRate) }

    open var mediaType: AVMediaType {
        switch track.kind {
        case .video: .video
        case .audio: .audio
        case .subtitle: .subtitle
        case .other: .metadata
        }
    }
}
