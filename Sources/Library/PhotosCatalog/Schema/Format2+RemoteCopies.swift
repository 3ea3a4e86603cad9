extension Format2 {
    /// `remote_tag` has the entity tag of each object that this device has verified, by uploading or reading it.
    /// `lost_copy` has the files whose remote copy is known to be missing or damaged. Format 1 only forgot their keys.
    static let remoteCopies = """
        CREATE TABLE remote_tag(blob_id INTEGER PRIMARY KEY, object_key TEXT NOT NULL, tag TEXT NOT NULL);
        CREATE TABLE lost_copy(blob_id INTEGER PRIMARY KEY);
        CREATE TRIGGER forget_remote_state AFTER DELETE ON blob BEGIN
            DELETE FROM remote_tag WHERE blob_id = old.id;
            DELETE FROM lost_copy WHERE blob_id = old.id;
        END;
        INSERT INTO lost_copy SELECT id FROM blob
        WHERE EXISTS (SELECT 1 FROM setting WHERE key = 'remote')
            AND NOT EXISTS (SELECT 1 FROM location WHERE blob_id = blob.id);
        """
}
