import Foundation
import PhotosCore

extension Transaction {
    /// Returns the record as stored. An album or folder that a person makes goes last in its parent.
    @discardableResult
    package func insert(_ collection: CollectionRecord) throws -> CollectionRecord {
        var new = collection
        new.since = sequence
        new.modifiedAt = date
        if new.isUserMade, new.position == nil {
            new.position = Position.spread(1, after: try lastChildPosition(in: new.parent), before: nil).first
        }
        try connection.run(
            "INSERT INTO collection(\(raw: CollectionRecord.columns), asset_count) VALUES \(list: new.values)")
        new.id = connection.lastInsertedID
        if new.isUserMade, collection.position == nil { unplacedCollections.insert(new.id) }
        try didChange(from: nil, to: new)
        return new
    }

    /// Puts a deleted album or folder back, under the row number that it had.
    func reinsert(_ collection: CollectionRecord) throws {
        var new = collection
        new.since = sequence
        new.modifiedAt = date
        try connection.run(
            """
            INSERT INTO collection(id, \(raw: CollectionRecord.columns), asset_count)
            VALUES \(list: [new.id.sqlValue] + new.values)
            """)
        try connection.run("DELETE FROM tombstone WHERE uuid = \(new.uuid)")
        try didChange(from: nil, to: new)
    }

    /// Changes a collection and its modification date. If `change` leaves the record as it was, nothing is written.
    package func updateCollection(_ id: CollectionID, _ change: (inout CollectionRecord) throws -> Void) throws {
        guard let old = try collection(id) else { throw PhotoError(.notFound, "the collection no longer exists") }
        var new = old
        try change(&new)
        guard new != old else { return }
        new.since = sequence
        new.modifiedAt = date
        try connection.run(
            """
            UPDATE collection SET (\(raw: CollectionRecord.columns), asset_count) = \(list: new.values) WHERE id = \(id)
            """)
        if new.kind.subject != nil {
            if new.title != old.title { try stamp(.title, of: new.uuid) }
            if new.isHidden != old.isHidden { try stamp(.hidden, of: new.uuid) }
            if new.cover != old.cover { try stamp(.cover, of: new.uuid) }
            if new.parent != old.parent || new.position != old.position { try stamp(.place, of: new.uuid) }
        }
        try didChange(from: old, to: new)
    }

    /// Moves albums and folders so that they stand together in a folder, or with nil in the top level.
    package func place(_ children: [CollectionID], inFolder folder: CollectionID?, before anchor: CollectionID?) throws
    {
        let high = try anchor.flatMap { try collection($0)?.position }
        let positions = Position.spread(
            children.count, after: try lastChildPosition(in: folder, before: high), before: high)
        for (child, position) in zip(children, positions) {
            try updateCollection(child) {
                $0.parent = folder
                $0.position = position
            }
        }
        unplacedCollections.subtract(children)
    }

    /// Whether this transaction created the collection and has not chosen a place for it.
    package func isUnplaced(_ id: CollectionID) -> Bool { unplacedCollections.contains(id) }

    /// Deletes a collection, and for a folder also every collection in it. Assets stay in the library.
    package func deleteCollection(_ id: CollectionID) throws {
        // A list in place of recursion, since folders nest to any depth.
        var pending = try collections(where: "id = \(id)")
        while let old = pending.popLast() {
            if old.kind == .folder { pending += try children(of: old.id) }
            for member in try members(of: old.id) { try remove(member, fromAlbum: old.id) }
            try connection.run("DELETE FROM collection WHERE id = \(old.id)")
            if let subject = old.kind.subject { try recordDeletion(old.uuid, subject) }
            try didChange(from: old, to: nil)
        }
    }

    /// Marks a collection as changed because its contents are.
    func touchCollection(_ id: CollectionID) throws {
        guard touchedCollections.insert(id).inserted, let record = try collection(id) else { return }
        try connection.run("UPDATE collection SET since = \(sequence), modified_at = \(date) WHERE id = \(id)")
        if let subject = record.kind.subject { try log(subject, id, uuid: record.uuid, existed: true, exists: true) }
    }

    /// Updates the history, the outbox, the undo step and the parent folders after a collection is added, changed or
    /// deleted.
    private func didChange(from old: CollectionRecord?, to new: CollectionRecord?) throws {
        hasChanges = true
        guard let record = new ?? old, let subject = record.kind.subject else { return }
        try log(subject, record.id, uuid: record.uuid, existed: old != nil, exists: new != nil)
        try addToOutbox(record.uuid, isAsset: false)
        try recordForUndo(from: old, to: new)
        if old?.parent != new?.parent || old?.position != new?.position {
            for case let parent? in [old?.parent, new?.parent] { try touchCollection(parent) }
        }
    }
}
