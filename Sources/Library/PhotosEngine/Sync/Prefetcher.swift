import PhotosCore

/// Fetches the next few items of a sequence on other threads, while the caller uses the present one.
final class Prefetcher<Item: Sendable> {
    private let work: OrderedWork<Result<Item, any Error>>

    init<Names: Collection>(_ names: Names, fetch: @escaping @Sendable (Names.Element) throws -> Item)
    where Names.Iterator: Sendable {
        work = OrderedWork(names.makeIterator(), threads: min(2, names.count), maximumPending: 3) { name in
            Result { try fetch(name) }
        }
    }

    deinit { work.stop() }

    /// Waits for the next item, or throws what its fetch threw. There must be one left.
    func next() throws -> Item {
        while let results = work.take(upTo: 1, wait: 60) {
            if let result = results.first { return try result.get() }
        }
        throw PhotoError(.internalError, "a sync has read past the end of its list")
    }
}
