import PhotosCore

extension MediaTraits {
    /// Those that a person can change.
    package static let style: Self = [.longExposure, .looping, .bouncing, .liveDisabled, .prefersRAW]
}

// Two devices can merge their changes only if each knows when a field was last set. That cannot be worked out
// afterwards, so it is recorded from a library's first day.
extension Transaction {
    func stamp(_ field: String, of uuid: String) throws {
        guard !isMerging else { return }
        try connection.run("INSERT OR REPLACE INTO field_clock VALUES (\(uuid), \(field), \(clock))")
    }

    /// Records that another device has set a field. The clock is too early to count as a change made here.
    package func noteChange(_ field: String, of uuid: String) throws {
        try connection.run("INSERT OR IGNORE INTO field_clock VALUES (\(uuid), \(field), 0)")
    }

    func stampChangedFields(from old: AssetRecord, to new: AssetRecord) throws {
        let fields = [
            ("favorite", old.isFavorite != new.isFavorite), ("hidden", old.isHidden != new.isHidden),
            ("trashed", old.trashedAt != new.trashedAt), ("date", old.captureDate != new.captureDate),
            ("location", old.location != new.location), ("title", old.title != new.title),
            ("caption", old.caption != new.caption), ("keywords", old.keywords != new.keywords),
            ("rating", old.rating != new.rating), ("content", old.contentVersion != new.contentVersion),
            ("style", old.traits.intersection(.style) != new.traits.intersection(.style)),
            ("user-pick", old.isUserPick != new.isUserPick), ("auto-pick", old.isAutoPick != new.isAutoPick),
            ("represents", old.representsBurst != new.representsBurst),
            // A restore counts even if the asset is deleted again before the next sync.
            ("restored", old.trashedAt != nil && new.trashedAt == nil),
        ]
        for (field, changed) in fields where changed { try stamp(field, of: new.uuid) }
    }

    /// Whether this very transaction deleted the object.
    package func hasDeleted(_ uuid: String) throws -> Bool {
        try connection.int("SELECT clock FROM tombstone WHERE uuid = \(uuid)") == clock
    }

    /// Records that another device has deleted an album or a folder.
    package func noteDeletedCollection(_ uuid: String) throws {
        try connection.run("INSERT OR IGNORE INTO tombstone VALUES (\(uuid), \(ChangeSubject.album.rawValue), 0)")
    }

    func recordDeletion(_ uuid: String, _ subject: ChangeSubject) throws {
        try connection.run("DELETE FROM field_clock WHERE uuid = \(uuid)")
        try connection.run("INSERT OR REPLACE INTO tombstone VALUES (\(uuid), \(subject.rawValue), \(clock))")
    }
}
