import PhotosCore

extension MediaTraits {
    /// The traits that a person can change.
    package static let style: Self = [.longExposure, .looping, .bouncing, .liveDisabled, .prefersRAW]
}

// Two devices can merge their changes only if each knows when a field was last set. That cannot be worked out
// afterwards, so it is recorded from a library's first day.
extension Transaction {
    /// Records that this device set a field now. It does nothing during a merge.
    func stamp(_ field: Field, of uuid: String) throws {
        guard !isMerging else { return }
        try connection.run("INSERT OR REPLACE INTO field_clock VALUES (\(uuid), \(field.name), \(clock))")
    }

    /// Records that another device has set a field. The clock is too early to count as a change made here.
    package func noteChange(_ field: Field, of uuid: String) throws {
        try connection.run("INSERT OR IGNORE INTO field_clock VALUES (\(uuid), \(field.name), 0)")
    }

    /// Stamps the clock of each field that differs between two versions of an asset.
    func stampChangedFields(from old: AssetRecord, to new: AssetRecord) throws {
        for value in AssetValue.allCases where value.differs(old, new) { try stamp(value.field, of: new.uuid) }
        if old.trashedAt != new.trashedAt { try stamp(.trashed, of: new.uuid) }
        if old.contentVersion != new.contentVersion { try stamp(.content, of: new.uuid) }
        // A restore counts even if the asset is deleted again before the next sync.
        if old.trashedAt != nil, new.trashedAt == nil { try stamp(.restored, of: new.uuid) }
    }

    /// Whether this very transaction deleted the object.
    package func hasDeleted(_ uuid: String) throws -> Bool {
        try connection.int("SELECT clock FROM tombstone WHERE uuid = \(uuid)") == clock
    }

    /// Records that another device has deleted an album or a folder.
    package func noteDeletedCollection(_ uuid: String) throws {
        try connection.run("INSERT OR IGNORE INTO tombstone VALUES (\(uuid), \(ChangeSubject.album.rawValue), 0)")
    }

    /// Replaces an object's field clocks with a tombstone.
    func recordDeletion(_ uuid: String, _ subject: ChangeSubject) throws {
        try connection.run("DELETE FROM field_clock WHERE uuid = \(uuid)")
        try connection.run("INSERT OR REPLACE INTO tombstone VALUES (\(uuid), \(subject.rawValue), \(clock))")
    }
}
