import Foundation

/// A change that can be taken back.
package struct UndoStep: Sendable {
    /// The number of its transaction.
    package let sequence: Int
    package let date: Date
    package let summary: String
}

extension CatalogReader {
    /// Returns the steps that can be undone, the newest first.
    package func undoSteps(limit: Int = -1) throws -> [UndoStep] {
        try connection.all(
            """
            SELECT sequence, made_at, summary FROM undo_step JOIN revision USING (sequence)
            ORDER BY sequence DESC LIMIT \(limit)
            """
        ) { UndoStep(sequence: $0.int(), date: $0.date(), summary: $0.text()) }
    }

    /// The albums and folders that a step changed, as they were before or after it.
    func collections(in step: UndoStep, after isAfter: Bool) throws -> [CollectionID: CollectionRecord] {
        let records = try connection.all(
            """
            SELECT uuid, kind, subtype, collection_id, title, parent_id, position, cover_id, is_hidden
            FROM undo_collection WHERE sequence = \(step.sequence) AND is_after = \(isAfter)
            """
        ) { row in
            var record = CollectionRecord(
                uuid: row.text(), kind: CollectionKind(rawValue: row.int()) ?? .album, subtype: row.int())
            record.id = row.int()
            record.title = row.optionalText()
            record.parent = row.optionalInt()
            record.position = row.optionalBytes().map(Position.init)
            record.cover = row.optionalInt()
            record.isHidden = row.bool()
            return record
        }
        return Dictionary(uniqueKeysWithValues: records.map { ($0.id, $0) })
    }
}

extension Transaction {
    /// Runs `body`, and lists what it did to metadata, albums and Recently Deleted as one step that can be undone.
    package func recordUndoStep(_ body: () throws -> Void) throws {
        undoRecorder = UndoRecorder()
        defer { undoRecorder = nil }
        try body()
        guard let summary = try undoRecorder?.summary(in: self) else { return }
        try connection.run("INSERT INTO undo_step VALUES (\(sequence), \(summary))")
    }

    /// Saves a collection's state before and after a change. The history has no past rows of collections, so an undo
    /// step keeps its own.
    func recordForUndo(from old: CollectionRecord?, to new: CollectionRecord?) throws {
        guard undoRecorder != nil, let id = (new ?? old)?.id else { return }
        undoRecorder?.noteChange(from: old, to: new)
        let key: SQL = "sequence = \(sequence) AND collection_id = \(id)"
        let isFirstChange = try connection.int("SELECT 1 FROM undo_collection WHERE \(key)") == nil
        try connection.run("DELETE FROM undo_collection WHERE \(key) AND is_after")
        if isFirstChange, let old { try keep(old, isAfter: false) }
        if let new { try keep(new, isAfter: true) }
    }

    /// Drops the undo step that created an album, unless it also changed assets or memberships. An album that an import
    /// fills is part of that import, which cannot be undone.
    package func forgetUndoStep(creating album: CollectionID) throws {
        let creation = try connection.int(
            """
            SELECT sequence FROM undo_collection WHERE collection_id = \(album) GROUP BY sequence HAVING min(is_after)
            AND NOT EXISTS (SELECT 1 FROM change
                WHERE change.sequence = undo_collection.sequence AND subject <= \(ChangeSubject.asset.rawValue))
            """)
        if let creation { try forgetUndoSteps(where: "sequence = \(creation)") }
    }

    func forgetUndoSteps(where condition: SQL) throws {
        try connection.run("DELETE FROM undo_step WHERE \(condition)")
        try connection.run("DELETE FROM undo_collection WHERE \(condition)")
    }

    /// Stores a collection as it was before or after this transaction, so that the change can be undone.
    private func keep(_ record: CollectionRecord, isAfter: Bool) throws {
        try connection.run(
            """
            INSERT INTO undo_collection VALUES (\(sequence), \(record.id), \(isAfter), \(record.uuid),
                \(record.kind.rawValue), \(record.subtype), \(record.title), \(record.parent),
                \(record.position?.bytes), \(record.cover), \(record.isHidden))
            """)
    }
}
