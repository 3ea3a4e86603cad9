import Foundation

/// Whether a frame is a Live Photo's still, or a part of its movie.
public enum PHLivePhotoFrameType: Int, Sendable {
    case photo, video
}

/// One picture of a Live Photo that is being edited.
public protocol PHLivePhotoFrame {
    /// Upright, with its origin at zero.
    var image: CIImage { get }
    /// When it is shown, from the start of the movie.
    var time: CMTime { get }
    /// Whether it is the still or a frame of the movie.
    var type: PHLivePhotoFrameType { get }
    /// Its size as a share of the full still's. Multiply a radius or any other length by it.
    var renderScale: CGFloat { get }
}

/// Gives the edited image for a frame. To fail, it sets the error and returns nil.
public typealias PHLivePhotoFrameProcessingBlock = (any PHLivePhotoFrame, NSErrorPointer) -> CIImage?

/// The name of an option for rendering a Live Photo.
public struct PHLivePhotoEditingOption: RawRepresentable, Hashable, Sendable {
    /// The key to use in a dictionary of options.
    public let rawValue: String

    /// Makes an option from its key.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// A hint that changes nothing here: a preview is always rendered before it is delivered.
    public static let shouldRenderAtPlaybackTime = Self(rawValue: "LivePhotoShouldRenderAtPlaybackTime")
}

/// The domain of the underlying error, when the editing of a Live Photo is cancelled or its processor gives no reason.
public let PHLivePhotoEditingErrorDomain = "PHLivePhotoEditingErrorDomain"

/// The codes of that domain.
public enum PHLivePhotoEditingErrorCode: Int, Sendable {
    case unknown, aborted
}

extension PHPhotosError {
    /// Apple has replaced the older codes with those of `PHPhotosError`. Ours carry the older one as their cause.
    init(_ older: PHLivePhotoEditingErrorCode, _ message: String) {
        let cause = NSError(domain: PHLivePhotoEditingErrorDomain, code: older.rawValue)
        self.init(
            older == .aborted ? .userCancelled : .internalError,
            userInfo: [NSLocalizedDescriptionKey: message, NSUnderlyingErrorKey: cause])
    }
}
