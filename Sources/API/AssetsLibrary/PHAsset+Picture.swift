import Photos

extension PHAsset {
    /// Renders an upright picture synchronously.
    func picture(
        _ size: CGSize, _ mode: PHImageContentMode = .aspectFit, version: PHImageRequestOptionsVersion = .current
    ) -> CGImage? {
        let options = PHImageRequestOptions()
        options.isSynchronous = true
        options.resizeMode = .exact
        options.version = version
        var image: CGImage?
        PHImageManager.default().requestImage(for: self, targetSize: size, contentMode: mode, options: options) {
            result, _ in
            image = result?.cgImage
        }
        return image
    }

    /// The size of a thumbnail on the last iPhones that had this API.
    static let thumbnailSize = CGSize(width: 150, height: 150)
}
