import Foundation
import PhotosCore

extension Thumbnails {
    /// The stored JPEG. Nil when there is none, or the picture is transparent, which a JPEG cannot show.
    package func opaqueJPEG(of hash: ContentHash) -> Data? {
        record(of: hash).flatMap { $0.alphaRuns == nil ? $0.jpeg : nil }
    }
}
