import Foundation
import PhotosCoreGraphics

/// An asset that is ready for a player. There is no `AVPlayer`: give the asset's URL to a player of your own.
open class AVPlayerItem: NSObject, @unchecked Sendable {
    private let item: AVAsset

    public init(asset: AVAsset) { item = asset }

    public convenience init(url: URL) { self.init(asset: AVURLAsset(url: url)) }

    open var asset: AVAsset { item }
    open var duration: CMTime { asset.duration }

    /// The upright size of the picture, or zero when there is none.
    open var presentationSize: CGSize {
        guard let track = asset.tracks(withMediaType: .video).first else { return .zero }
        return CGRect(origin: .zero, size: track.naturalSize).applying(track.preferredTransform).size
    }
}

/// A type that the handler of `requestAVAsset` names. It always gets nil, since a video's own file needs no mixing.
open class AVAudioMix: NSObject, @unchecked Sendable {}
