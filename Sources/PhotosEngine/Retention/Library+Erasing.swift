import PhotosCatalog

extension Library {
    /// Erases the names, captions and places of purged assets from the catalog's file, by rewriting it.
    ///
    /// - Returns: False if some remain, because a fetch result from before their purge is still in use.
    @discardableResult
    package func erasePurgeTraces() throws -> Bool {
        if case let traces = try read({ try $0.erasablePurgeTraces() }), !traces.isEmpty {
            try catalog.write(at: now()) { transaction in
                // A purge does this itself. These may date from before the library was migrated.
                for trace in traces { try transaction.redactSyncState(ofPurged: trace.uuid) }
                try transaction.eraseWords(of: traces)
            }
            try catalog.database.compact()
            try catalog.write(at: now()) { try $0.forget(traces) }
        }
        return try !read { try $0.hasPurgeTraces() }
    }
}
