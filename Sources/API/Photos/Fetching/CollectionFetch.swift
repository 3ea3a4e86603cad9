import Foundation
import PhotosCatalog
import PhotosCore

/// One call to a fetch method for collections, kept so that it can be put again after a change.
///
/// Collections are few beside assets, so they are read at once and filtered in memory.
struct CollectionFetch: Sendable {
    typealias Source = @Sendable (CatalogReader) throws -> [CollectionRecord]

    let library: PHPhotoLibrary
    let criteria: FetchCriteria
    private let source: Source
    /// The members of a transient list, which the catalog may not know.
    private let given: [PHCollection]

    init(
        _ options: PHFetchOptions?, keys: [FilterKey], in library: PHPhotoLibrary? = nil, given: [PHCollection] = [],
        source: @escaping Source
    ) {
        self.library = library ?? .shared()
        self.given = given
        self.source = source
        criteria = FetchCriteria(options, keys: keys, library: self.library)
    }

    func result<Object>() -> PHFetchResult<Object> {
        library.request(.readWrite)
        return PHFetchResult(CollectionContents(fetch: self, objects: objects() ?? []))
    }

    /// Nil when the library cannot be read.
    func objects() -> [PHCollection]? {
        let stored = library.read { reader in
            let access = try library.access(in: reader)
            let snapshot = try reader.snapshot()
            return try source(reader).filter(access.allows).map {
                PHCollection.make($0, library: library, at: snapshot)
            }
        }
        guard let stored else { return nil }
        let byIdentifier = Dictionary((given.isEmpty ? [] : stored).map { ($0.localIdentifier, $0) }) { $1 }
        var objects =
            given.isEmpty ? stored : given.compactMap { $0.isTransient ? $0 : byIdentifier[$0.localIdentifier] }
        if let filter = criteria.filter {
            objects = objects.filter { object in filter.holds { FilterValue(key: $0, of: object) } }
        }
        if let text = criteria.searchText {
            objects = objects.filter {
                TextTest.contains.holds(for: $0.localizedTitle ?? "", pattern: text, options: .loose)
            }
        }
        // Sorting is stable, so the last key goes first.
        for (key, isAscending) in criteria.sorts.reversed() {
            objects = objects.map { (object: $0, value: FilterValue(key: key.name, of: $0).sqlValue) }
                .sorted { isAscending ? $0.value < $1.value : $1.value < $0.value }.map(\.object)
        }
        return Array(objects.prefix(criteria.limit ?? .max))
    }
}
