import PhotosCore

/// What the second format adds to the first. An `age` is in seconds, as ``Transaction/libraryAge`` counts them.
enum Format2 {
    /// Brings a catalog from the first format to the second.
    static func migrate(_ connection: Connection) throws {
        try connection.runScript(
            [retention, purges, undo, remoteCopies, imports, people, pruning].joined(separator: "\n"))
        try replaceNamesOfPurgedSources(connection)
        try addGuessedDates(connection)
    }

    private static let retention = """
        ALTER TABLE revision ADD COLUMN age REAL NOT NULL DEFAULT 0;
        CREATE TABLE trash_timer(asset_id INTEGER PRIMARY KEY, age REAL);
        CREATE INDEX trash_timer_by_age ON trash_timer(age);
        INSERT INTO trash_timer SELECT id, NULL FROM asset WHERE trashed_at IS NOT NULL;
        """

    private static let purges = """
        CREATE TABLE stale_rendition(sha256 BLOB PRIMARY KEY) WITHOUT ROWID;
        INSERT OR IGNORE INTO stale_rendition SELECT sha256 FROM garbage;
        CREATE TABLE purged_file(sha256 BLOB PRIMARY KEY, is_unsent INTEGER NOT NULL) WITHOUT ROWID;
        CREATE INDEX purged_file_unsent ON purged_file(sha256) WHERE is_unsent;
        CREATE TABLE purged_source(
            size INTEGER, modified_at REAL, path_hash INTEGER, sha256 BLOB,
            PRIMARY KEY(size, modified_at, path_hash)) WITHOUT ROWID;
        CREATE INDEX purged_source_by_content ON purged_source(sha256);
        CREATE TRIGGER forget_purge AFTER INSERT ON blob BEGIN
            DELETE FROM purged_file WHERE sha256 = new.sha256;
            DELETE FROM purged_source WHERE sha256 = new.sha256;
        END;
        CREATE TABLE purge_trace(asset_id INTEGER PRIMARY KEY, uuid TEXT NOT NULL, sequence INTEGER NOT NULL);
        INSERT INTO purge_trace SELECT id, uuid, max(until) FROM past_asset
            WHERE id NOT IN (SELECT id FROM asset) GROUP BY id;
        -- The rows of older purges have left the history, and negative numbers stand in for their ids.
        INSERT INTO purge_trace SELECT -row_number() OVER (), uuid, 0 FROM tombstone
            WHERE subject = 1 AND uuid NOT IN (SELECT uuid FROM purge_trace);
        """

    private static let undo = """
        CREATE TABLE undo_step(sequence INTEGER PRIMARY KEY, summary TEXT NOT NULL);
        CREATE TABLE undo_collection(
            sequence INTEGER, collection_id INTEGER, is_after INTEGER, uuid TEXT NOT NULL, kind INTEGER NOT NULL,
            subtype INTEGER NOT NULL, title TEXT, parent_id INTEGER, position BLOB, cover_id INTEGER,
            is_hidden INTEGER NOT NULL, PRIMARY KEY(sequence, collection_id, is_after)) WITHOUT ROWID;
        """

    /// Copies the sources of purged files into `purged_source`, under keys that have no names. The first format knew a
    /// purged file by its path, in a `side_file` row of kind 3, and not by its hash.
    private static func replaceNamesOfPurgedSources(_ connection: Connection) throws {
        let sources = try connection.all("SELECT \(raw: Origin.columns) FROM side_file WHERE kind = 3", Origin.init)
        for source in sources {
            try connection.run("INSERT OR IGNORE INTO purged_source VALUES (\(source.namelessKey), NULL)")
        }
        try connection.run("DELETE FROM side_file WHERE kind = 3")
    }
}
