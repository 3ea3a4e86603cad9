import Foundation
import PhotosCatalog

/// What a request for an album or a folder has collected.
struct CollectionChange {
    enum Target {
        case new(CollectionRecord)
        case existing(PHCollection)
        case topLevel
    }

    var target: Target
    private(set) var newTitle: String?
    private(set) var edits: [OrderEdit] = []

    init(creating kind: CollectionKind) {
        let subtype = kind == .album ? CollectionRecord.regularAlbum : CollectionRecord.regularFolder
        target = .new(CollectionRecord(kind: kind, subtype: subtype))
    }

    var title: String {
        if case .existing(let collection) = target {
            newTitle ?? collection.localizedTitle ?? ""
        } else {
            newTitle ?? ""
        }
    }

    var identifier: String? {
        switch target {
        case .new(let record): LocalIdentifier.of(record.kind, record.uuid)
        case .existing(let collection): collection.localIdentifier
        case .topLevel: nil
        }
    }

    mutating func rename(to title: String) {
        if case .topLevel = target { raise("The top level has no title") }
        require(.rename)
        newTitle = title
    }

    /// Queues a change to the collection's members. Raises if the collection does not allow that kind of change.
    mutating func add(_ edit: OrderEdit) {
        switch edit {
        case .append, .insert, .replace: require(.addContent)
        case .remove, .removeAt: require(.removeContent)
        case .move: require(.rearrangeContent)
        }
        edits.append(edit.checked())
    }

    /// Raises if the target is an existing collection that does not allow the operation.
    func require(_ operation: PHCollectionEditOperation) {
        if case .existing(let collection) = target { collection.require(operation) }
    }

    /// Inserts the collection's row if the request makes a new collection, and otherwise does nothing.
    func create(in context: ChangeContext) throws {
        guard case .new(var record) = target else { return }
        try context.requireFullAccess()
        record.title = newTitle
        try context.transaction.insert(record)
    }

    /// Applies the new title, if there is one, and returns the collection's row ID. Returns nil for the top level.
    func update(in context: ChangeContext) throws -> CollectionID? {
        try context.requireFullAccess()
        guard let id = try identifier.map(context.collection)?.id else { return nil }
        if let newTitle { try context.transaction.updateCollection(id) { $0.title = newTitle.composed } }
        return id
    }

    /// Deletes the collection. Deleting a folder also deletes the albums and folders in it.
    static func delete<Object: PHCollection>(_ collections: any NSFastEnumeration, of type: Object.Type) {
        let identifiers = collections.identifiers(of: type) { $0.require(.delete) }
        RemovalRequest.add { context in
            for identifier in identifiers {
                // It may have gone with a folder that this block deleted.
                if try context.transaction.hasDeleted(LocalIdentifier.uuid(in: identifier)) { continue }
                try context.transaction.deleteCollection(context.collection(identifier).id)
            }
        }
    }
}

extension PHCollection {
    /// Raises unless the collection allows the operation.
    fileprivate func require(_ operation: PHCollectionEditOperation) {
        guard !canPerform(operation) else { return }
        raise("The collection \(localIdentifier) does not allow the operation '\(operation)': ask canPerform first")
    }
}
