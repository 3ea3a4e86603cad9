import AssetsLibrary
import Photos

/// An album from either API, as it was when this was made.
///
/// ```swift
/// let pages = MediaAlbum(album)
/// for member in pages.prefix(10) { print(pages.name, member.asset.localIdentifier) }
/// ```
public final class MediaAlbum: Sendable {
    /// The same album to PhotoKit.
    public let collection: PHAssetCollection

    private let members: PHFetchResult<PHAsset>
    private let cover: MediaAsset?

    /// The options filter and sort the members.
    public init(_ collection: PHAssetCollection, options: PHFetchOptions? = nil) {
        self.collection = collection
        members = PHAsset.fetchAssets(in: collection, options: options)
        let unsorted = options?.copy() as? PHFetchOptions
        unsorted?.sortDescriptors = nil
        cover = PHAsset.fetchKeyAssets(in: collection, options: unsorted)?.firstObject.map(MediaAsset.init)
    }

    /// The group's filter applies.
    public convenience init(_ group: ALAssetsGroup) { self.init(group.collection, options: group.fetchOptions) }

    /// The album's title. Empty if it has none.
    public var name: String { collection.localizedTitle ?? "" }

    /// The cover, or else the newest member, filling a size in points. Nil for an empty album.
    public func poster(size: CGSize) -> MediaPicture? { cover?.thumbnail(size: size) }
}

/// The members load as they are wanted. Each access makes a new ``MediaAsset``, so an album holds no images.
extension MediaAlbum: RandomAccessCollection {
    /// The index of the first member, which is always zero.
    public var startIndex: Int { 0 }
    /// The index after the last member.
    public var endIndex: Int { members.count }

    /// The member at an index, which must be within the album.
    public subscript(index: Int) -> MediaAsset { MediaAsset(members[index]) }
}
