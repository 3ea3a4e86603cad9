/// The first format. Dates are seconds since 2001, and `since` is the sequence number of a row's last change.
///
/// A table without rowids lists its key first. Otherwise SQLite 3.40's integrity check reports damage that is not
/// there.
enum Format1 {
    static let script = [assets, collections, files, history, access, sync].joined(separator: "\n")

    private static let assetColumns = """
        uuid TEXT NOT NULL, kind INTEGER NOT NULL, since INTEGER NOT NULL,
        created_at REAL, utc_offset INTEGER, date_source TEXT, offset_source TEXT,
        added_at REAL NOT NULL, modified_at REAL NOT NULL, trashed_at REAL,
        width INTEGER NOT NULL, height INTEGER NOT NULL, duration REAL NOT NULL,
        latitude REAL, longitude REAL, altitude REAL, place_name TEXT,
        burst_id TEXT, content_id TEXT,
        filename TEXT NOT NULL, content_type TEXT NOT NULL, data_size INTEGER NOT NULL,
        title TEXT, caption TEXT, keywords TEXT, rating INTEGER NOT NULL,
        camera_make TEXT, camera_model TEXT, lens_model TEXT,
        content_version INTEGER NOT NULL,
        adjustment_format TEXT, adjustment_version TEXT, adjusted_at REAL, adjusted_by_camera INTEGER
        """

    private static let assets = """
        CREATE TABLE setting(key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
        CREATE TABLE asset(id INTEGER PRIMARY KEY AUTOINCREMENT, \(assetColumns));
        CREATE UNIQUE INDEX asset_by_uuid ON asset(uuid);
        CREATE INDEX asset_by_date ON asset(created_at DESC, id, kind, since, utc_offset);
        CREATE INDEX asset_by_addition ON asset(id, kind, since);
        CREATE INDEX asset_by_kind ON asset(kind, since);
        CREATE INDEX asset_by_place ON asset(latitude, longitude) WHERE latitude IS NOT NULL;
        CREATE INDEX asset_by_burst ON asset(burst_id) WHERE burst_id IS NOT NULL;
        CREATE INDEX asset_by_content_id ON asset(content_id) WHERE content_id IS NOT NULL;
        CREATE INDEX asset_by_trash_date ON asset(trashed_at) WHERE trashed_at IS NOT NULL;
        CREATE INDEX asset_by_added_date ON asset(added_at);
        CREATE INDEX asset_by_modified_date ON asset(modified_at);
        CREATE INDEX asset_by_filename ON asset(filename);
        CREATE INDEX asset_by_camera ON asset(camera_model) WHERE camera_model IS NOT NULL;
        CREATE INDEX asset_by_make ON asset(camera_make) WHERE camera_make IS NOT NULL;
        CREATE INDEX asset_by_lens ON asset(lens_model) WHERE lens_model IS NOT NULL;
        CREATE INDEX asset_by_title ON asset(title) WHERE title IS NOT NULL;
        CREATE INDEX asset_by_caption ON asset(caption) WHERE caption IS NOT NULL;
        CREATE INDEX asset_by_keywords ON asset(keywords) WHERE keywords IS NOT NULL;
        CREATE INDEX asset_by_place_name ON asset(place_name) WHERE place_name IS NOT NULL;
        CREATE INDEX asset_by_content_type ON asset(content_type);
        CREATE INDEX asset_by_size ON asset(data_size);
        CREATE INDEX asset_by_rating ON asset(rating);
        CREATE TABLE tally(scope INTEGER, kind INTEGER, count INTEGER NOT NULL, PRIMARY KEY(scope, kind)) WITHOUT ROWID;
        CREATE VIRTUAL TABLE asset_text USING fts5(words, columnsize = 0, tokenize = 'unicode61 remove_diacritics 2');
        """

    private static let collections = """
        CREATE TABLE collection(
            id INTEGER PRIMARY KEY AUTOINCREMENT, uuid TEXT NOT NULL UNIQUE, kind INTEGER NOT NULL,
            subtype INTEGER NOT NULL, since INTEGER NOT NULL, title TEXT, parent_id INTEGER, position BLOB,
            cover_id INTEGER, modified_at REAL NOT NULL,
            start_at REAL, end_at REAL, year INTEGER, latitude REAL, longitude REAL, place_names TEXT,
            asset_count INTEGER);
        CREATE INDEX collection_by_start ON collection(kind, start_at);
        CREATE INDEX collection_by_parent ON collection(parent_id, position);
        CREATE TABLE member(
            album_id INTEGER, asset_id INTEGER, position BLOB NOT NULL, since INTEGER NOT NULL,
            PRIMARY KEY(album_id, asset_id)) WITHOUT ROWID;
        CREATE INDEX member_by_position ON member(album_id, position, asset_id, since);
        CREATE INDEX member_by_asset ON member(asset_id);
        """

    private static let files = """
        CREATE TABLE blob(
            id INTEGER PRIMARY KEY AUTOINCREMENT, sha256 BLOB NOT NULL UNIQUE, size INTEGER NOT NULL,
            damage TEXT, decoder_version INTEGER);
        CREATE TABLE location(
            blob_id INTEGER, kind TEXT, path BLOB, used_at REAL, PRIMARY KEY(blob_id, kind, path)) WITHOUT ROWID;
        CREATE TABLE resource(
            id INTEGER PRIMARY KEY, asset_id INTEGER NOT NULL, role INTEGER NOT NULL, blob_id INTEGER,
            filename TEXT NOT NULL, content_type TEXT NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL,
            orientation INTEGER NOT NULL, duration REAL NOT NULL);
        CREATE INDEX resource_by_asset ON resource(asset_id);
        CREATE INDEX resource_by_blob ON resource(blob_id);
        CREATE INDEX resource_missing ON resource(filename COLLATE NOCASE) WHERE blob_id IS NULL;
        CREATE TABLE origin(
            folder BLOB, name BLOB, stem TEXT NOT NULL, size INTEGER NOT NULL, modified_at REAL NOT NULL,
            inode INTEGER NOT NULL, blob_id INTEGER NOT NULL, PRIMARY KEY(folder, name)) WITHOUT ROWID;
        CREATE INDEX origin_by_stem ON origin(folder, stem);
        CREATE INDEX origin_by_blob ON origin(blob_id);
        CREATE TABLE side_file(
            folder BLOB, name BLOB, size INTEGER NOT NULL, modified_at REAL NOT NULL, inode INTEGER NOT NULL,
            asset_id INTEGER, kind INTEGER NOT NULL, PRIMARY KEY(folder, name)) WITHOUT ROWID;
        CREATE INDEX side_file_by_asset ON side_file(asset_id);
        CREATE TABLE imported_value(
            asset_id INTEGER, field TEXT, value TEXT NOT NULL, PRIMARY KEY(asset_id, field)) WITHOUT ROWID;
        CREATE TRIGGER forget_sidecars AFTER DELETE ON asset BEGIN
            DELETE FROM side_file WHERE asset_id = old.id;
            DELETE FROM imported_value WHERE asset_id = old.id;
        END;
        CREATE TABLE folder_album(
            folder BLOB, subtype INTEGER, album_id INTEGER NOT NULL, PRIMARY KEY(folder, subtype)) WITHOUT ROWID;
        CREATE INDEX folder_album_by_album ON folder_album(album_id);
        CREATE TRIGGER forget_folder AFTER DELETE ON collection BEGIN
            DELETE FROM folder_album WHERE album_id = old.id;
        END;
        CREATE TABLE garbage(path BLOB PRIMARY KEY, sha256 BLOB NOT NULL) WITHOUT ROWID;
        """

    private static let history = """
        CREATE TABLE revision(sequence INTEGER PRIMARY KEY, made_at REAL NOT NULL, clock INTEGER NOT NULL);
        CREATE TABLE change(
            sequence INTEGER, subject INTEGER, album_id INTEGER, object_id INTEGER, uuid TEXT,
            existed INTEGER NOT NULL, exists_now INTEGER NOT NULL,
            PRIMARY KEY(sequence, subject, album_id, object_id)) WITHOUT ROWID;
        CREATE TABLE past_asset(id INTEGER NOT NULL, \(assetColumns), until INTEGER NOT NULL);
        CREATE INDEX past_asset_by_id ON past_asset(id, until);
        CREATE INDEX past_asset_by_end ON past_asset(until);
        CREATE TABLE past_member(
            album_id INTEGER, asset_id INTEGER, until INTEGER, position BLOB NOT NULL, since INTEGER NOT NULL,
            PRIMARY KEY(album_id, asset_id, until)) WITHOUT ROWID;
        CREATE INDEX past_member_by_end ON past_member(until);
        """

    private static let access = """
        CREATE TABLE access(program TEXT PRIMARY KEY, read_write INTEGER NOT NULL, add_only INTEGER NOT NULL)
            WITHOUT ROWID;
        CREATE TABLE authorship(asset_id INTEGER PRIMARY KEY, program TEXT NOT NULL, original_id INTEGER);
        CREATE TRIGGER forget_author AFTER DELETE ON asset BEGIN DELETE FROM authorship WHERE asset_id = old.id; END;
        CREATE TABLE access_selection(program TEXT, asset_id INTEGER, PRIMARY KEY(program, asset_id)) WITHOUT ROWID;
        """

    private static let sync = """
        CREATE TABLE outbox(
            id INTEGER PRIMARY KEY, uuid TEXT NOT NULL UNIQUE, is_asset INTEGER NOT NULL, since INTEGER NOT NULL);
        CREATE INDEX outbox_by_kind ON outbox(is_asset);
        CREATE TABLE sync_object(
            id INTEGER PRIMARY KEY, kind TEXT NOT NULL, uuid TEXT NOT NULL, is_unsent INTEGER NOT NULL,
            state BLOB NOT NULL, UNIQUE(kind, uuid));
        CREATE INDEX sync_object_unsent ON sync_object(id) WHERE is_unsent;
        CREATE TABLE sync_cursor(device TEXT PRIMARY KEY, number INTEGER NOT NULL, checksum TEXT NOT NULL) WITHOUT ROWID;
        CREATE TABLE sealed_segment(bytes BLOB NOT NULL);
        CREATE TABLE thumbnail_pack(name TEXT PRIMARY KEY, is_wanted INTEGER NOT NULL) WITHOUT ROWID;
        CREATE TABLE early_member(album TEXT, asset TEXT, PRIMARY KEY(album, asset)) WITHOUT ROWID;
        CREATE TABLE alias(former TEXT PRIMARY KEY, present TEXT NOT NULL) WITHOUT ROWID;
        CREATE INDEX alias_by_present ON alias(present);
        CREATE TABLE arrival(asset_id INTEGER PRIMARY KEY, arrived_at REAL NOT NULL);
        CREATE INDEX arrival_by_date ON arrival(arrived_at);
        CREATE TABLE field_clock(uuid TEXT, field TEXT, clock INTEGER NOT NULL, PRIMARY KEY(uuid, field)) WITHOUT ROWID;
        CREATE TABLE tombstone(uuid TEXT PRIMARY KEY, subject INTEGER NOT NULL, clock INTEGER NOT NULL) WITHOUT ROWID;
        """
}
