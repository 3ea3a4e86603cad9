import Foundation
import PhotosCore

/// An asset with no URL, as slow motion is on an iPhone. Export it to get a file.
open class AVComposition: AVAsset, @unchecked Sendable {
    private let source: AVURLAsset?

    /// A composition with no tracks.
    public override init() {
        source = nil
        super.init()
    }

    package init(presenting source: AVURLAsset) {
        self.source = source
        super.init()
    }

    /// The size of the picture, before its track's transform.
    open var naturalSize: CGSize { tracks(withMediaType: .video).first?.naturalSize ?? .zero }

    override func openFile() throws -> File? { try source?.openFile() }
}
