import PhotosCatalog

extension AssetRecord {
    /// Starts the content identifier of an asset that is a copy from another person's library. The rest says whose.
    package static let sharedCopyPrefix = "shared "

    /// Whether another person can take this asset away again. So it never counts as the library's own copy of a file.
    package var isSharedCopy: Bool {
        source == .cloudShared && contentIdentifier?.hasPrefix(Self.sharedCopyPrefix) == true
    }
}
