@_exported import AssetsLibrary
import Photos
import PhotosCore
import PhotosEngine

/// A photo or a video from either API. Its pictures are upright and show its edits, whichever it came from.
///
/// ```swift
/// let thumbnail = try await MediaAsset(asset).thumbnail(size: CGSize(width: 80, height: 80)).image()
/// ```
public final class MediaAsset: Hashable, Sendable {
    /// The same asset to PhotoKit.
    public let asset: PHAsset
    /// The whole picture.
    public let original: MediaPicture
    /// As large as the screen.
    public let preview: MediaPicture

    private let thumbnails = Locked<[SIMD2<Double>: MediaPicture]>([:])

    /// Wraps an asset from PhotoKit.
    public init(_ asset: PHAsset) {
        self.asset = asset
        original = MediaPicture(of: asset, points: nil, contentMode: .aspectFit)
        preview = MediaPicture(of: asset, points: UIScreen.main.bounds.size, contentMode: .aspectFit)
    }

    /// Wraps an asset from the Assets Library API.
    public convenience init(_ asset: ALAsset) { self.init(asset.asset) }

    /// Fills a size in points, cropped about the centre.
    public func thumbnail(size: CGSize) -> MediaPicture {
        let key = SIMD2(Double(size.width), Double(size.height))
        let new = MediaPicture(of: asset, points: size, contentMode: .aspectFill)
        return thumbnails.withLock { known in
            let picture = known[key] ?? new
            known[key] = picture
            return picture
        }
    }

    /// How the pixels of the file that the asset shows are stored. It comes from the catalog, so it never waits.
    public var orientation: UIImage.Orientation {
        let files = asset.library?.read {
            AssetFiles(try $0.resources(of: asset.record.id), traits: asset.record.traits)
        }
        return UIImage.Orientation(exif: files?.picture(.current)?.orientation ?? .up)
    }

    /// Whether both stand for the same asset, whichever API each came from.
    public static func == (left: MediaAsset, right: MediaAsset) -> Bool { left.asset == right.asset }
    /// Hashes the asset's identity.
    public func hash(into hasher: inout Hasher) { hasher.combine(asset) }
}
