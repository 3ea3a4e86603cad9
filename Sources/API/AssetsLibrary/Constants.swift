@_exported import Photos

/// The bits that choose kinds of group.
public typealias ALAssetsGroupType = Int

/// The assets synced from a computer. ``ALAssetsGroupAll`` leaves it out.
public let ALAssetsGroupLibrary: UInt32 = 1 << 0
public let ALAssetsGroupAlbum: UInt32 = 1 << 1
public let ALAssetsGroupEvent: UInt32 = 1 << 2
public let ALAssetsGroupFaces: UInt32 = 1 << 3
public let ALAssetsGroupSavedPhotos: UInt32 = 1 << 4
public let ALAssetsGroupPhotoStream: UInt32 = 1 << 5
public let ALAssetsGroupAll = UInt32.max

public let ALAssetsGroupPropertyName = "ALAssetsGroupPropertyName"
public let ALAssetsGroupPropertyType = "ALAssetsGroupPropertyType"
public let ALAssetsGroupPropertyPersistentID = "ALAssetsGroupPropertyPersistentID"
public let ALAssetsGroupPropertyURL = "ALAssetsGroupPropertyURL"

public let ALAssetPropertyType = "ALAssetPropertyType"
public let ALAssetPropertyLocation = "ALAssetPropertyLocation"
public let ALAssetPropertyDuration = "ALAssetPropertyDuration"
public let ALAssetPropertyOrientation = "ALAssetPropertyOrientation"
public let ALAssetPropertyDate = "ALAssetPropertyDate"
public let ALAssetPropertyRepresentations = "ALAssetPropertyRepresentations"
public let ALAssetPropertyURLs = "ALAssetPropertyURLs"
public let ALAssetPropertyAssetURL = "ALAssetPropertyAssetURL"
/// The value of a property that does not exist, or does not apply.
public let ALErrorInvalidProperty = "ALErrorInvalidProperty"

public let ALAssetTypePhoto = "ALAssetTypePhoto"
public let ALAssetTypeVideo = "ALAssetTypeVideo"
public let ALAssetTypeUnknown = "ALAssetTypeUnknown"

// In a change notification's user info, each of these holds a set of URLs.
public let ALAssetLibraryUpdatedAssetsKey = "ALAssetLibraryUpdatedAssetsKey"
public let ALAssetLibraryInsertedAssetGroupsKey = "ALAssetLibraryInsertedAssetGroupsKey"
public let ALAssetLibraryUpdatedAssetGroupsKey = "ALAssetLibraryUpdatedAssetGroupsKey"
public let ALAssetLibraryDeletedAssetGroupsKey = "ALAssetLibraryDeletedAssetGroupsKey"

extension NSNotification.Name {
    /// Posted by each living ``ALAssetsLibrary``, on a private queue. Without user info, everything may have changed.
    public static let ALAssetsLibraryChanged = NSNotification.Name("ALAssetsLibraryChangedNotification")
}

/// Whether the program may use the library.
public enum ALAuthorizationStatus: Int, Sendable {
    case notDetermined, restricted, denied, authorized
}

/// How stored pixels are turned. The raw values are those of `UIImage.Orientation`.
public enum ALAssetOrientation: Int, Sendable {
    case up, down, left, right, upMirrored, downMirrored, leftMirrored, rightMirrored
}

public typealias ALAssetsLibraryGroupsEnumerationResultsBlock = (ALAssetsGroup?, UnsafeMutablePointer<ObjCBool>?) ->
    Void
public typealias ALAssetsGroupEnumerationResultsBlock = (ALAsset?, Int, UnsafeMutablePointer<ObjCBool>?) -> Void
public typealias ALAssetsLibraryAssetForURLResultBlock = (ALAsset?) -> Void
public typealias ALAssetsLibraryGroupResultBlock = (ALAssetsGroup?) -> Void
public typealias ALAssetsLibraryAccessFailureBlock = ((any Error)?) -> Void
public typealias ALAssetsLibraryWriteImageCompletionBlock = (URL?, (any Error)?) -> Void
public typealias ALAssetsLibraryWriteVideoCompletionBlock = (URL?, (any Error)?) -> Void
