extension Format2 {
    /// `prunable` has what may be removed from the remote: see ``Prunable``. `listed_copy` has the files whose copies
    /// the present round through the remote's listing has come across.
    static let pruning = """
        CREATE TABLE prunable(
            sha256 BLOB PRIMARY KEY, age REAL, position TEXT, is_due INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
        CREATE TABLE listed_copy(blob_id INTEGER PRIMARY KEY);
        """
}
