import Foundation

/// How one resource is added.
open class PHAssetResourceCreationOptions: NSObject, NSCopying {
    /// By default the file's name, or a made-up one for data.
    open var originalFilename: String?
    /// What the content must be. By default the file's extension says.
    open var uniformTypeIdentifier: String?
    /// Removes the file once the asset is safely stored. A file with hard links is refused.
    open var shouldMoveFile = false

    /// ``uniformTypeIdentifier`` as a type.
    open var contentType: UTType? {
        get { uniformTypeIdentifier.flatMap(UTType.init) }
        set { uniformTypeIdentifier = newValue?.identifier }
    }

    /// Makes the default options.
    public override init() {}

    /// Returns options with the same values.
    open func copy(with zone: NSZone? = nil) -> Any {
        let copy = PHAssetResourceCreationOptions()
        copy.originalFilename = originalFilename
        copy.uniformTypeIdentifier = uniformTypeIdentifier
        copy.shouldMoveFile = shouldMoveFile
        return copy
    }
}
