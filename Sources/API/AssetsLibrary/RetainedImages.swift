import Photos
import PhotosCore

/// Keeps alive the images that are returned as `Unmanaged`, which on an iPhone an autorelease pool would do.
///
/// An image lives as long as the object that returned it. That object may be a temporary, so each thread also
/// keeps the last few images that it was given.
final class RetainedImages: Sendable {
    private let images = Locked<[String: CGImage]>([:])

    private static let threadKey = "OpenPhotoKit.RetainedImages"
    private static let recentCount = 8
    private static let recentBytes = 64 << 20

    /// Returns the image stored under `name`, and makes it on first use.
    func unmanagedImage(_ name: String, _ make: () -> CGImage?) -> Unmanaged<CGImage>? {
        guard let made = images.current[name] ?? make() else { return nil }
        let image = images.withLock { images in
            let kept = images[name] ?? made
            images[name] = kept
            return kept
        }
        var recent = Array(
            (Thread.current.threadDictionary[Self.threadKey] as? [CGImage] ?? []).suffix(Self.recentCount - 1))
        while recent.map({ $0.bytesPerRow * $0.height }).reduce(0, +) > Self.recentBytes { recent.removeFirst() }
        Thread.current.threadDictionary[Self.threadKey] = recent + [image]
        return .passUnretained(image)
    }
}
