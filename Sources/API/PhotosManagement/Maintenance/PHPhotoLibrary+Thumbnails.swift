import Photos
import PhotosEngine

extension PHPhotoLibrary {
    /// Replaces a few of the draft thumbnails that an import took from inside HEIC files with ones made from the
    /// pictures themselves. It blocks for about a second, and yields to any request for a picture.
    ///
    /// - Returns: False when no drafts are left whose originals are on this machine.
    @discardableResult
    public func refineSomeThumbnails() throws -> Bool {
        try asOwner { try $0.renditions().refineSomeDrafts(in: $0) }
    }
}
