import Foundation
import PhotosCatalog

/// A validated, immutable copy of ``PHFetchOptions``.
struct FetchCriteria: Sendable {
    private(set) var filter: Filter?
    private(set) var sorts: [(key: FilterKey, isAscending: Bool)] = []
    let limit: Int?
    let searchText: String?
    let ranking: (any AssetRanking)?
    let sources: PHAssetSourceType
    /// What the options ask to see that a fetch would leave out.
    let revealed: AssetKind
    let wantsEdits: Bool

    /// Copies and checks the options. A predicate or a sort that cannot be used stops the program, or under the test
    /// kit finds nothing.
    init(_ options: PHFetchOptions?, keys: [FilterKey], library: PHPhotoLibrary) {
        let options = options ?? PHFetchOptions()
        limit = options.fetchLimit > 0 ? options.fetchLimit : nil
        searchText = options.searchText?.allSatisfy(\.isWhitespace) == false ? options.searchText : nil
        ranking = options.assetRanking
        sources = options.includeAssetSourceTypes
        wantsEdits = options.wantsIncrementalChangeDetails
        revealed = [
            options.includeHiddenAssets ? .hidden : [], options.includeAllBurstAssets ? .folded : [],
            options.includeRecentlyDeletedAssets ? .trashed : [],
        ]

        let checker = FilterChecker(keys: keys, isStrict: library.isStrict && !options.ignoresStrictMode) {
            library.read { _ in try library.engine().timeZone() } ?? .gmt
        }
        do { filter = try options.predicate?.filter(checkedBy: checker) } catch {
            library.refuse("Unsupported predicate in fetch options: \(error)")
            filter = .constant(false)
        }
        for descriptor in options.sortDescriptors ?? [] {
            let name = descriptor.key ?? "\(descriptor.keyPath)"
            do { sorts.append((try checker.sortKey(name), descriptor.ascending)) } catch {
                library.refuse("Unsupported sort descriptor in fetch options: (\(name)): \(error)")
                filter = .constant(false)
            }
        }
    }
}
