import Foundation

extension Transaction {
    /// Takes a step back, and drops it from the list. A value that has changed again since then is left as it is.
    ///
    /// - Returns: How many assets, albums and folders were not reverted in full, because they have changed again or
    ///   have been purged.
    package func undo(_ step: UndoStep) throws -> Int {
        var undoing = try Undoing(step: step, transaction: self)
        try undoing.restoreDeletedCollections()
        try undoing.revertCollections()
        try undoing.revertAssets()
        try undoing.revertMembers()
        try undoing.removeCreatedCollections()
        try forgetUndoSteps(where: "sequence = \(step.sequence)")
        return undoing.skippedAssets.count + undoing.skippedCollections.count
    }
}

/// Reverts the changes of one undo step, and collects the objects that could not be reverted in full.
private struct Undoing {
    let step: UndoStep
    let transaction: Transaction
    private let before: [CollectionID: CollectionRecord]
    private let after: [CollectionID: CollectionRecord]
    private(set) var skippedAssets: Set<AssetID> = []
    private(set) var skippedCollections: Set<CollectionID> = []

    private var connection: Connection { transaction.connection }

    init(step: UndoStep, transaction: Transaction) throws {
        self.step = step
        self.transaction = transaction
        before = try transaction.collections(in: step, after: false)
        after = try transaction.collections(in: step, after: true)
    }

    mutating func revertAssets() throws {
        for change in try transaction.changes(to: .asset, in: step.sequence) {
            guard let present = try transaction.asset(change.id) else {
                skippedAssets.insert(change.id)
                continue
            }
            guard let old = try transaction.asset(change.id, at: step.sequence - 1),
                let new = try transaction.asset(change.id, at: step.sequence)
            else { continue }
            try revert(UndoableField.allCases, of: present, from: new, to: old)
            var successor = try transaction.successor(of: present.id)
            while let next = successor {
                try revert(UndoableField.allCases.filter { $0 != .deletion }, of: next, from: new, to: old)
                successor = try transaction.successor(of: next.id)
            }
        }
    }

    /// Sets each field back to its value in `old`, unless it has changed again since `new`.
    private mutating func revert(
        _ fields: [UndoableField], of present: AssetRecord, from new: AssetRecord, to old: AssetRecord
    ) throws {
        let changed = fields.filter { $0.differs(old, new) && $0.differs(old, present) }
        let revertible = changed.filter { !$0.differs(new, present) }
        if revertible.count < changed.count { skippedAssets.insert(present.id) }
        try transaction.updateAsset(present.id) { [date = transaction.date] asset in
            for field in revertible { field.copy(from: old, to: &asset, at: date) }
        }
    }

    /// Puts back the album memberships that the step changed, and skips those that have changed again since.
    mutating func revertMembers() throws {
        let members = try connection.all(
            """
            SELECT album_id, object_id FROM change
            WHERE sequence = \(step.sequence) AND subject = \(ChangeSubject.membership.rawValue)
            """
        ) { (album: $0.int(), asset: $0.int()) }
        for (album, asset) in members {
            let old = try position(of: asset, inAlbum: album, at: step.sequence - 1)
            let new = try position(of: asset, inAlbum: album, at: step.sequence)
            let present = try transaction.position(of: asset, inAlbum: album)
            guard present != old else { continue }
            if present == new, try transaction.asset(asset) != nil, try transaction.collection(album) != nil {
                try transaction.setPosition(old, of: asset, inAlbum: album)
            } else {
                skippedAssets.insert(asset)
            }
        }
    }

    /// Inserts the collections that the step deleted. Each gets its old row number, because earlier steps refer to it
    /// by that number.
    func restoreDeletedCollections() throws {
        let deleted = before.values.filter { after[$0.id] == nil }.sorted { $0.id < $1.id }
        for var record in deleted {
            // Other devices treat an album's deletion as final, so the restored album needs a new identifier.
            if try transaction.hasRemote.get() { record.uuid = UUID().uuidString }
            if let parent = record.parent, before[parent] == nil || after[parent] != nil,
                try transaction.collection(parent) == nil
            {
                record.parent = nil
            }
            try transaction.reinsert(record)
        }
    }

    /// Puts back the titles, covers and places that the step changed, and skips those that have changed again since.
    mutating func revertCollections() throws {
        for (id, old) in before.sorted(by: { $0.key < $1.key }) {
            guard let new = after[id] else { continue }
            guard let present = try transaction.collection(id) else {
                skippedCollections.insert(id)
                continue
            }
            var reverted = present
            if present.title == new.title { reverted.title = old.title }
            if present.isHidden == new.isHidden { reverted.isHidden = old.isHidden }
            if present.cover == new.cover { reverted.cover = old.cover }
            if present.parent == new.parent, present.position == new.position, try canHold(id, folder: old.parent) {
                reverted.parent = old.parent
                reverted.position = old.position
            }
            let isTitleLeft = old.title != new.title && reverted.title != old.title
            let isCoverLeft = old.cover != new.cover && reverted.cover != old.cover
            let isPlaceLeft = old.parent != new.parent && reverted.parent != old.parent
            if isTitleLeft || isCoverLeft || isPlaceLeft { skippedCollections.insert(id) }
            try transaction.updateCollection(id) { $0 = reverted }
        }
    }

    /// Deletes the collections that the step created, if they are empty. One that has been filled in another way, as by
    /// an import, stays.
    mutating func removeCreatedCollections() throws {
        var remaining = Set(after.keys.filter { before[$0] == nil })
        // A folder becomes empty only when the new collections in it have gone.
        while case let empty = try remaining.filter(isEmpty), !empty.isEmpty {
            for id in empty { try transaction.deleteCollection(id) }
            remaining.subtract(empty)
        }
        skippedCollections.formUnion(remaining)
    }

    /// Returns whether a collection has neither assets nor children.
    private func isEmpty(_ id: CollectionID) throws -> Bool {
        try transaction.lastPosition(inAlbum: id) == nil && transaction.children(of: id).isEmpty
    }

    /// Whether the folder still exists, and has not been moved into the collection since.
    private func canHold(_ id: CollectionID, folder: CollectionID?) throws -> Bool {
        var next = folder
        while let above = next {
            guard above != id, let record = try transaction.collection(above) else { return false }
            next = record.parent
        }
        return true
    }

    private func position(of asset: AssetID, inAlbum album: CollectionID, at sequence: Int) throws -> Position? {
        let key: SQL = "album_id = \(album) AND asset_id = \(asset) AND since <= \(sequence)"
        return try connection.first(
            """
            SELECT position FROM member WHERE \(key)
            UNION ALL SELECT position FROM past_member WHERE \(key) AND until > \(sequence)
            """
        ) { Position($0.bytes()) }
    }
}
