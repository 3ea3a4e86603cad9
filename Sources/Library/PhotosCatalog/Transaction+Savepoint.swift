extension Transaction {
    /// Runs a part of the transaction that may fail by itself. A failure undoes its changes and leaves the rest open.
    ///
    /// - Throws: The failure of `body` when SQLite has given up the whole transaction, as it does on a full disk.
    package func withSavepoint<Value>(_ body: () throws -> Value) throws -> Result<Value, any Error> {
        let earlierPendingUpdates = pendingUpdates
        let hadChanges = hasChanges
        let earlierSmartAlbums = touchedSmartAlbums
        let earlierCollections = touchedCollections
        let earlierUnplaced = unplacedCollections
        let earlierRemovals = removals
        try connection.run("SAVEPOINT part")
        let result = Result(catching: body)
        if case .failure(let error) = result {
            guard connection.isInTransaction else { throw error }
            try connection.run("ROLLBACK TO part")
            pendingUpdates = earlierPendingUpdates
            hasChanges = hadChanges
            touchedSmartAlbums = earlierSmartAlbums
            touchedCollections = earlierCollections
            unplacedCollections = earlierUnplaced
            removals = earlierRemovals
        }
        try connection.run("RELEASE part")
        return result
    }
}
