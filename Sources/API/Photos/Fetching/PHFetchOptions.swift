import Foundation

/// Filters, sorts and limits a fetch. A fetch takes a copy, so later changes to the options do not reach it.
///
/// ```swift
/// let options = PHFetchOptions()
/// options.predicate = NSPredicate(format: "isFavorite == YES")
/// options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: false)]
/// let favorites = PHAsset.fetchAssets(with: options)
/// ```
open class PHFetchOptions: NSObject, NSCopying {
    /// Made with `NSPredicate(format:)`, or a compound of such. An unknown key stops the program.
    open var predicate: NSPredicate?
    /// Ties keep the order of addition.
    open var sortDescriptors: [NSSortDescriptor]?
    /// Whether the result also has hidden assets.
    open var includeHiddenAssets = false
    /// Otherwise a burst shows as its representative and the person's picks.
    open var includeAllBurstAssets = false
    /// When empty, the sources that suit the fetch.
    open var includeAssetSourceTypes: PHAssetSourceType = []
    /// Zero means no limit.
    open var fetchLimit = 0
    /// When false, change details only give the new result.
    open var wantsIncrementalChangeDetails = true
    /// Extended metadata always comes with its asset, so this makes no difference.
    open var prefetchAssetExtendedMetadata = false
    /// Set for a fetch that one of our own additions makes. Strict mode is about the client's predicates.
    package var ignoresStrictMode = false

    /// An addition: keeps the assets in which each of these words begins a word of the file name, title, caption,
    /// keywords, place name, the title of an album, a person's name or the text in the picture. Case and accents do not
    /// matter. Dates, kinds of asset and cameras are understood too, as in `videos from Japan in 2018`.
    open var searchText: String?
    /// An addition: also finds assets in Recently Deleted.
    open var includeRecentlyDeletedAssets = false
    /// Set through `PhotosSearch`.
    package var assetRanking: (any AssetRanking)?

    /// Makes the default options.
    public override init() {}

    /// Returns options with the same values.
    open func copy(with zone: NSZone? = nil) -> Any {
        let copy = PHFetchOptions()
        copy.predicate = predicate
        copy.sortDescriptors = sortDescriptors
        copy.includeHiddenAssets = includeHiddenAssets
        copy.includeAllBurstAssets = includeAllBurstAssets
        copy.includeAssetSourceTypes = includeAssetSourceTypes
        copy.fetchLimit = fetchLimit
        copy.wantsIncrementalChangeDetails = wantsIncrementalChangeDetails
        copy.prefetchAssetExtendedMetadata = prefetchAssetExtendedMetadata
        copy.searchText = searchText
        copy.includeRecentlyDeletedAssets = includeRecentlyDeletedAssets
        copy.assetRanking = assetRanking
        return copy
    }
}
