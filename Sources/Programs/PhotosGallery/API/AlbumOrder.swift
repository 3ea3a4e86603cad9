import Photos

/// An order into which an album can be sorted. PhotoKit keeps no rule for an album, so sorting moves its members once.
enum AlbumOrder: String {
    case oldest, newest, title

    /// The request that puts an album in this order. Call the result inside a change block.
    func request(for album: PHAssetCollection) -> () -> Void {
        let sorted = members(of: album)
        return {
            guard sorted.count > 1 else { return }
            // The indexes refer to the sorted list, so one move of all members leaves them in its order.
            PHAssetCollectionChangeRequest(for: album, assets: sorted)?
                .moveAssets(at: IndexSet(0..<sorted.count), to: 0)
        }
    }

    /// Hidden and deleted members are sorted too, so that they come back in the right place.
    private func members(of album: PHAssetCollection) -> PHFetchResult<PHAsset> {
        let options = PHFetchOptions()
        options.includeHiddenAssets = true
        options.includeRecentlyDeletedAssets = true
        options.includeAllBurstAssets = true
        switch self {
        case .oldest:
            options.sortDescriptors = [NSSortDescriptor(key: "creationDate", ascending: true)]
        case .newest:
            options.sortDescriptors = [NSSortDescriptor(key: "knownCreationDate", ascending: false)]
        case .title:
            // A sort descriptor compares code points, which would put "Zoo" before "apple" and 10 before 9.
            let sorted = PHAsset.fetchAssets(in: album, options: options).objects
                .map { (asset: $0, title: $0.extendedMetadata.title ?? $0.filename) }
                .sorted { $0.title.compare($1.title, options: Self.titleComparison) == .orderedAscending }
            let list = PHAssetCollection.transientAssetCollection(with: sorted.map(\.asset), title: nil)
            return PHAsset.fetchAssets(in: list, options: options)
        }
        return PHAsset.fetchAssets(in: album, options: options)
    }

    private static let titleComparison: String.CompareOptions = [.caseInsensitive, .diacriticInsensitive, .numeric]
}
