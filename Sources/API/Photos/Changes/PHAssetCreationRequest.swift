import Foundation
import PhotosCore

/// Makes an asset from its files. It always makes a new one, even of bytes that the library has.
///
/// ```swift
/// try PHPhotoLibrary.shared().performChangesAndWait {
///     PHAssetCreationRequest.forAsset().addResource(with: .photo, fileURL: url, options: nil)
/// }
/// ```
open class PHAssetCreationRequest: PHAssetChangeRequest {
    /// Starts a new asset, to which you then add resources. Call it inside a change block.
    @discardableResult
    open class func forAsset() -> Self { Self() }

    /// Whether resources of these types make an asset: a photo, a video or a sound, with what belongs to it.
    open class func supportsAssetResourceTypes(_ types: [NSNumber]) -> Bool {
        let roles = types.compactMap { ResourceRole(rawValue: $0.intValue) }
        return roles.count == types.count && ResourceRole.formValidAsset(roles)
    }

    /// Adds a file to the new asset. It is read after the block returns, and a problem with it is the block's error.
    open func addResource(with type: PHAssetResourceType, fileURL: URL, options: PHAssetResourceCreationOptions?) {
        checkNewAsset()
        newAsset.add(ResourceRole(rawValue: type.rawValue), .file(fileURL), options: options)
    }

    /// Adds data to the new asset. It is checked after the block returns, and a problem with it is the block's error.
    open func addResource(with type: PHAssetResourceType, data: Data, options: PHAssetResourceCreationOptions?) {
        checkNewAsset()
        newAsset.add(ResourceRole(rawValue: type.rawValue), .data(data), options: options)
    }

    private func checkNewAsset() {
        checkBlock()
        if asset != nil { raise("Resources can only be added to a new asset: use forAsset()") }
    }

    /// Which half of a RAW and JPEG pair the asset shows.
    open var originalResourceChoice = PHAsset.OriginalResourceChoice.compressed {
        didSet {
            let prefersRAW = originalResourceChoice == .raw
            edit { $0.traits = prefersRAW ? $0.traits.union(.prefersRAW) : $0.traits.subtracting(.prefersRAW) }
        }
    }
}
