import CPhotosEnums
import PhotosCatalog

extension PHAssetCollectionSubtype {
    /// Recently Deleted. An iPhone has the same album under the same raw value, but gives it no name.
    public static var smartAlbumRecentlyDeleted: Self { Self(rawValue: SmartAlbum.recentlyDeleted.rawValue) ?? .any }
}
