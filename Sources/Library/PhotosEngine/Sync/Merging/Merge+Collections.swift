import Foundation
import PhotosCatalog

private struct SyncedKind: Codable {
    var kind: Int
    var subtype: Int
}

private struct SyncedSlot: Codable {
    var parent: String?
    var position: Data?
}

// Albums and folders are few, so all of them have their rows updated whenever one changes.
extension Merge {
    /// Copies this device's changes to an album or a folder into its state.
    func captureCollection(_ uuid: String) throws {
        guard let clocks = try takeFromOutbox(uuid, isAsset: false), uuid != PhotoStream.uuid else { return }
        let known = try transaction.state(kind: SyncObject.collectionKind, uuid: uuid)
        var state = known ?? ObjectState(kind: SyncObject.collectionKind, uuid: uuid)
        /// Sets a field in the state, if the collection is new or the field has changed here.
        func set(_ field: Field, to value: some Encodable) throws {
            if known == nil || clocks[field] != nil {
                try state.set(field, to: value, clock: clocks[field] ?? 0, by: device)
            }
        }
        if let record = try transaction.collections(uuids: [uuid]).first {
            let parent = try record.parent.flatMap(transaction.collection)?.uuid
            try set(Field.kind, to: SyncedKind(kind: record.kind.rawValue, subtype: record.subtype))
            try set(Field.title, to: record.title)
            if record.isPerson { try set(Field.hidden, to: record.isHidden) }
            try set(
                Field.place, to: SyncedSlot(parent: parent, position: record.position.map { Data($0.bytes) }))
            try set(Field.cover, to: record.cover.flatMap { try transaction.asset($0) }?.uuid)
        } else {
            try state.set(Field.deleted, to: true, by: device)
        }
        try transaction.save(state, isUnsent: true)
        hasStaleCollections = true
    }

    func updateCollectionRows() throws {
        hasStaleCollections = false
        var existingCollections = [(state: ObjectState, record: CollectionRecord)]()
        var deletedCollections = [CollectionID]()
        for state in try collectionStates() {
            // An import must not make it again, even if this device never had it.
            if state.registers[Field.deleted] != nil { try transaction.noteDeletedCollection(state.uuid) }
            guard let form: SyncedKind = state[Field.kind], let kind = CollectionKind(rawValue: form.kind),
                kind == .album || kind == .folder
            else { continue }
            let existing = try transaction.collections(uuids: [state.uuid]).first
            guard existing?.kind ?? kind == kind else { continue }
            if state.registers[Field.deleted] != nil {
                if let existing { deletedCollections.append(existing.id) }
            } else if let existing {
                existingCollections.append((state, existing))
            } else {
                let record = CollectionRecord(uuid: state.uuid, kind: kind, subtype: form.subtype)
                existingCollections.append((state, try transaction.insert(record)))
                stale += try transaction.takeEarlyMembers(ofAlbum: state.uuid)
            }
        }
        let folders = Dictionary(
            existingCollections.filter { $0.record.kind == .folder }.map { ($0.state.uuid, $0.record.id) }
        ) {
            $1
        }
        let parents = Self.parents(of: existingCollections.map(\.state)) { folders[$0] != nil }
        for (state, record) in existingCollections {
            let position = state[Field.place, as: SyncedSlot.self]?.position
            try transaction.updateCollection(record.id) {
                $0.title = state[Field.title]
                $0.isHidden = state[Field.hidden] ?? false
                if state[Field.cover, as: String.self] == nil { $0.cover = nil }
                $0.parent = parents[state.uuid].flatMap { folders[$0] }
                $0.position = position.flatMap { Position(checking: Array($0)) } ?? $0.position
            }
        }
        // Deletions come last, since deleting a folder also deletes whatever is still in it.
        for id in deletedCollections { try transaction.deleteCollection(id) }
    }

    /// Sets each album's cover from its state. It is a separate pass, since a cover's asset may arrive after its album,
    /// or be merged into another.
    func updateCovers() throws {
        for state in try collectionStates() {
            guard let uuid: String = state[Field.cover], let album = try transaction.albumID(uuid: state.uuid)
            else { continue }
            let cover = try transaction.asset(uuid: uuid)
            try transaction.updateCollection(album) { $0.cover = cover?.id }
        }
    }

    private func collectionStates() throws -> [ObjectState] {
        try transaction.collectionSyncStates().map(ObjectState.init(line:)).filter { $0.uuid != PhotoStream.uuid }
    }

    /// The folder of each collection. One whose folder was deleted goes to the top level. When devices have moved
    /// folders into each other, so does the one that was moved last.
    private static func parents(of states: [ObjectState], isFolder: (String) -> Bool) -> [String: String] {
        let moves = states.compactMap { state in state.registers[Field.place].map { ($0, state.uuid) } }
        var parents: [String: String] = [:]
        for (register, uuid) in moves.sorted(by: <) {
            guard let parent = register.decoded(as: SyncedSlot.self)?.parent, isFolder(parent),
                !sequence(first: parent, next: { parents[$0] }).contains(uuid)
            else { continue }
            parents[uuid] = parent
        }
        return parents
    }
}

extension ObjectState {
    /// Whether it is the album of a person who has not been merged into another.
    var isLivingPerson: Bool {
        kind == SyncObject.collectionKind && registers[.deleted] == nil
            && self[.kind, as: SyncedKind.self]?.subtype == CollectionRecord.personAlbum
    }
}
