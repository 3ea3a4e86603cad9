extension Format2 {
    /// `person_decisions` is a JSON list of `PersonDecision` values. `recognized` has the assets in which this device
    /// has found a person's face, and that are not members of the person's album.
    static let people = """
        ALTER TABLE asset ADD COLUMN person_decisions TEXT;
        ALTER TABLE past_asset ADD COLUMN person_decisions TEXT;
        CREATE INDEX asset_with_people ON asset(id) WHERE people IS NOT NULL OR person_decisions IS NOT NULL;
        ALTER TABLE collection ADD COLUMN is_hidden INTEGER NOT NULL DEFAULT 0;
        CREATE TABLE recognized(album_id INTEGER, asset_id INTEGER, PRIMARY KEY(album_id, asset_id)) WITHOUT ROWID;
        CREATE INDEX recognized_by_asset ON recognized(asset_id);
        CREATE TRIGGER confirm_recognized AFTER INSERT ON member BEGIN
            DELETE FROM recognized WHERE album_id = new.album_id AND asset_id = new.asset_id;
        END;
        CREATE TRIGGER forget_recognized_asset AFTER DELETE ON asset BEGIN
            DELETE FROM recognized WHERE asset_id = old.id;
        END;
        CREATE TRIGGER forget_recognized_person AFTER DELETE ON collection BEGIN
            DELETE FROM recognized WHERE album_id = old.id;
        END;
        """
}
