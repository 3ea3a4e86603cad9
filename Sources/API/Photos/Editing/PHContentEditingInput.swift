import Foundation
import PhotosCore
import PhotosEngine

/// The content that an editor starts from. Its files are for reading only.
open class PHContentEditingInput: NSObject, @unchecked Sendable {
    struct Content {
        var base: EditBase?
        /// The recipes of the edit that the editor has seen, and of those that it has saved since.
        let knownRecipes = Locked<Set<ContentHash>>([])
        var url: URL?
        var adjustmentData: PHAdjustmentData?
        var displayImage: UIImage?
        var livePhoto: PHLivePhoto?
    }

    let asset: PHAsset
    let content: Content
    private let movie: AVAsset?

    init(_ content: Content, of asset: PHAsset) {
        self.asset = asset
        self.content = content
        movie = asset.mediaType == .image ? nil : content.url.map { AVURLAsset(url: $0) }
    }

    /// An input with no content, for a test's subclass to fill in.
    public override init() {
        asset = PHAsset()
        content = Content()
        movie = nil
    }

    /// Whether the asset is a photo or a video.
    open var mediaType: PHAssetMediaType { asset.mediaType }
    /// When the asset was taken, if that is known.
    open var creationDate: Date? { asset.creationDate }
    /// Where the asset was taken, if that is known.
    open var location: CLLocation? { asset.location }

    /// Has `photoLive` when the input has a movie, whether or not the last edit kept it.
    open var mediaSubtypes: PHAssetMediaSubtype {
        content.base?.pairedVideo == nil ? asset.mediaSubtypes : asset.mediaSubtypes.union(.photoLive)
    }

    /// How a viewer should present the content.
    open var playbackStyle: PHAsset.PlaybackStyle {
        let regainsMovie = content.base?.pairedVideo != nil && !asset.mediaSubtypes.contains(.photoLive)
        return regainsMovie ? .livePhoto : asset.playbackStyle
    }

    /// The type of the input's file, which after an edit need not be the original's.
    open var uniformTypeIdentifier: String? {
        content.url.map { _ in content.base?.main.contentType ?? asset.record.contentType }
    }
    /// The type of the file to edit.
    open var contentType: UTType? { uniformTypeIdentifier.map(UTType.init(known:)) }

    /// The last edit, if `canHandleAdjustmentData` said true. The content is then without that edit.
    open var adjustmentData: PHAdjustmentData? { content.adjustmentData }

    /// Upright, and at most 2,048 pixels on a side. A video gives its poster.
    open var displaySizeImage: UIImage? { content.displayImage }
    /// Nil for a video.
    open var fullSizeImageURL: URL? { mediaType == .image ? content.url : nil }
    /// The EXIF orientation of that file, or 0 for a video.
    open var fullSizeImageOrientation: Int32 {
        mediaType == .image ? Int32(content.base?.main.orientation.rawValue ?? 0) : 0
    }

    /// An `AVURLAsset`. Nil for a photo.
    open var audiovisualAsset: AVAsset? { movie }
    /// The older name of ``audiovisualAsset``.
    open var avAsset: AVAsset? { audiovisualAsset }
    /// Nil unless the input has a Live Photo's movie.
    open var livePhoto: PHLivePhoto? { content.livePhoto }
}
