import Photos
import PhotosCatalog
import PhotosEngine

extension PHPhotoLibrary {
    /// The local identifiers of the assets that lack an original, with those in Recently Deleted.
    ///
    /// An original is missing if it never came with its import, if it was indexed in place and is gone, or if the
    /// remote has lost the only copy. Each file that is indexed in place is looked for. Only ``LibraryVerifier`` looks
    /// at the library's own files.
    public func identifiersOfAssetsWithMissingOriginals() throws -> [String] {
        try asOwner { try $0.assetsWithMissingOriginals().map { $0.uuid + FilterKey.assetIdentifierSuffix } }
    }
}

extension Library {
    func assetsWithMissingOriginals() throws -> [AssetRecord] {
        try read { reader in try reader.assetsLackingOriginals(exists: files.exists).compactMap { try reader.asset($0) }
        }
    }
}
