@_exported import Photos

/// The bits that choose kinds of group.
public typealias ALAssetsGroupType = Int

/// The assets synced from a computer. ``ALAssetsGroupAll`` leaves it out.
public let ALAssetsGroupLibrary: UInt32 = 1 << 0
/// Regular and synced albums.
public let ALAssetsGroupAlbum: UInt32 = 1 << 1
/// Events that were synced from a computer, and imports.
public let ALAssetsGroupEvent: UInt32 = 1 << 2
/// People that were synced from a computer.
public let ALAssetsGroupFaces: UInt32 = 1 << 3
/// The camera roll, which holds the person's own assets.
public let ALAssetsGroupSavedPhotos: UInt32 = 1 << 4
/// My Photo Stream and shared albums.
public let ALAssetsGroupPhotoStream: UInt32 = 1 << 5
/// Every kind of group but ``ALAssetsGroupLibrary``.
public let ALAssetsGroupAll = UInt32.max

/// The property for a group's name.
public let ALAssetsGroupPropertyName = "ALAssetsGroupPropertyName"
/// The property for a group's kind, such as ``ALAssetsGroupAlbum``.
public let ALAssetsGroupPropertyType = "ALAssetsGroupPropertyType"
/// The property for a group's lasting identifier.
public let ALAssetsGroupPropertyPersistentID = "ALAssetsGroupPropertyPersistentID"
/// The property for the URL that finds a group again.
public let ALAssetsGroupPropertyURL = "ALAssetsGroupPropertyURL"

/// The property for an asset's kind, such as ``ALAssetTypePhoto``.
public let ALAssetPropertyType = "ALAssetPropertyType"
/// The property for the `CLLocation` where an asset was taken.
public let ALAssetPropertyLocation = "ALAssetPropertyLocation"
/// The property for a video's length in seconds, as an `NSNumber`.
public let ALAssetPropertyDuration = "ALAssetPropertyDuration"
/// The property for the raw value of an asset's ``ALAssetOrientation``, as an `NSNumber`.
public let ALAssetPropertyOrientation = "ALAssetPropertyOrientation"
/// The property for the `Date` when an asset was taken.
public let ALAssetPropertyDate = "ALAssetPropertyDate"
/// The property for the type identifiers of an asset's representations.
public let ALAssetPropertyRepresentations = "ALAssetPropertyRepresentations"
/// The property for the URLs of an asset's representations, by type identifier.
public let ALAssetPropertyURLs = "ALAssetPropertyURLs"
/// The property for the URL that finds an asset again.
public let ALAssetPropertyAssetURL = "ALAssetPropertyAssetURL"
/// The value of a property that does not exist, or does not apply.
public let ALErrorInvalidProperty = "ALErrorInvalidProperty"

/// The value of ``ALAssetPropertyType`` for a photo.
public let ALAssetTypePhoto = "ALAssetTypePhoto"
/// The value of ``ALAssetPropertyType`` for a video.
public let ALAssetTypeVideo = "ALAssetTypeVideo"
/// The value of ``ALAssetPropertyType`` for anything but a photo or a video.
public let ALAssetTypeUnknown = "ALAssetTypeUnknown"

/// In a change notification's user info, the key for the set of URLs of changed assets.
public let ALAssetLibraryUpdatedAssetsKey = "ALAssetLibraryUpdatedAssetsKey"
/// In a change notification's user info, the key for the set of URLs of new groups.
public let ALAssetLibraryInsertedAssetGroupsKey = "ALAssetLibraryInsertedAssetGroupsKey"
/// In a change notification's user info, the key for the set of URLs of changed groups.
public let ALAssetLibraryUpdatedAssetGroupsKey = "ALAssetLibraryUpdatedAssetGroupsKey"
/// In a change notification's user info, the key for the set of URLs of deleted groups.
public let ALAssetLibraryDeletedAssetGroupsKey = "ALAssetLibraryDeletedAssetGroupsKey"

extension NSNotification.Name {
    /// Posted by each living ``ALAssetsLibrary``, on a private queue. Without user info, everything may have changed.
    public static let ALAssetsLibraryChanged = NSNotification.Name("ALAssetsLibraryChangedNotification")
}

/// Whether the program may use the library.
public enum ALAuthorizationStatus: Int, Sendable {
    /// The program has not asked yet.
    case notDetermined
    /// The program is blocked, and the person cannot lift the block.
    case restricted
    /// The owner has refused access.
    case denied
    /// The program may use the library.
    case authorized
}

/// How stored pixels are turned. The raw values are those of `UIImage.Orientation`.
public enum ALAssetOrientation: Int, Sendable {
    /// The pixels are upright.
    case up
    /// They need a half turn.
    case down
    /// They need a quarter turn anticlockwise.
    case left
    /// They need a quarter turn clockwise.
    case right
    /// As `up`, but mirrored.
    case upMirrored
    /// As `down`, but mirrored.
    case downMirrored
    /// As `left`, but mirrored.
    case leftMirrored
    /// As `right`, but mirrored.
    case rightMirrored
}

/// Gets each group, and then nil. Setting the flag stops the enumeration.
public typealias ALAssetsLibraryGroupsEnumerationResultsBlock = (ALAssetsGroup?, UnsafeMutablePointer<ObjCBool>?) ->
    Void
/// Gets each asset with its index, and then nil. Setting the flag stops the enumeration.
public typealias ALAssetsGroupEnumerationResultsBlock = (ALAsset?, Int, UnsafeMutablePointer<ObjCBool>?) -> Void
/// Gets the asset that a URL names, or nil if there is none.
public typealias ALAssetsLibraryAssetForURLResultBlock = (ALAsset?) -> Void
/// Gets the group that was looked up or made, or nil if there is none.
public typealias ALAssetsLibraryGroupResultBlock = (ALAssetsGroup?) -> Void
/// Gets the reason why the library could not be used.
public typealias ALAssetsLibraryAccessFailureBlock = ((any Error)?) -> Void
/// Gets the URL of a saved image's asset, or the error.
public typealias ALAssetsLibraryWriteImageCompletionBlock = (URL?, (any Error)?) -> Void
/// Gets the URL of a saved video's asset, or the error.
public typealias ALAssetsLibraryWriteVideoCompletionBlock = (URL?, (any Error)?) -> Void
