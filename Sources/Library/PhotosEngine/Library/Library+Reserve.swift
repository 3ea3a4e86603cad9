import PhotosCatalog
import PhotosCore

extension Library {
    /// Runs `body`. When the disk's reserve is running out, it may only delete, restore or purge, or change a setting.
    ///
    /// Otherwise a long sync or many edits could use up the room that a purge needs.
    func sparingReserve<Result>(in transaction: Transaction, _ body: (Transaction) throws -> Result) throws -> Result {
        guard reserve.isRunningOut else { return try body(transaction) }
        let deletedBefore = try transaction.recentlyDeletedCount()
        let result = try body(transaction)
        guard transaction.hasChanges, try transaction.recentlyDeletedCount() == deletedBefore else { return result }
        throw PhotoError(
            .notEnoughSpace, "cannot change \(layout.root): its disk is full, and the room that is left is for deleting"
        )
    }
}

extension CatalogReader {
    fileprivate func recentlyDeletedCount() throws -> Int {
        try assetCounts().filter { $0.kind.contains(.trashed) }.map(\.count).reduce(0, +)
    }
}
