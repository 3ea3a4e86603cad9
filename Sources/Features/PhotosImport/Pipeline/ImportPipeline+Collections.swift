import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosExport

extension ImportPipeline {
    /// Makes the collections that the library lacks, and adds the members that it has. Nothing is moved or removed.
    ///
    /// - Parameter restoring: Whether to bring back the collections and members that a person removed here.
    func add(_ collections: [DescribedCollection], restoring: Bool = false) throws {
        guard !options.isDryRun else { return }
        var made = [String: CollectionID]()
        var rest = Self.parentsFirst(collections)[...]
        while !rest.isEmpty {
            try library.write { transaction in
                // A transaction takes only so many rows, so that other writers get their turn.
                var budget = 5000
                while budget > 0, let collection = rest.popFirst() {
                    let parent = collection.parent.flatMap { made[$0] }
                    made[collection.id] = try transaction.add(collection, in: parent, restoring: restoring)
                    budget -= 1 + collection.assets.count
                }
            }
        }
    }

    /// Orders collections so that each folder comes before its children. Siblings keep their order. Folders that
    /// contain each other end up at the top level.
    private static func parentsFirst(_ collections: [DescribedCollection]) -> [DescribedCollection] {
        let folders = Set(collections.filter(\.isFolder).map(\.id))
        var children = Dictionary(grouping: collections) { $0.parent.flatMap { folders.contains($0) ? $0 : nil } }
        var ordered = children.removeValue(forKey: nil) ?? []
        var next = 0
        while next < ordered.count {
            ordered += children.removeValue(forKey: ordered[next].id) ?? []
            next += 1
        }
        return ordered + collections.filter { children[$0.parent] != nil }
    }
}

extension Transaction {
    /// Makes a collection if the library lacks it, and fills an album. Returns the row of a folder, for its children.
    fileprivate func add(_ described: DescribedCollection, in parent: CollectionID?, restoring: Bool) throws
        -> CollectionID?
    {
        var uuid = described.id
        var known = CollectionRecord?.none
        while true {
            known = try collections(uuids: [uuid]).first
            if try !restoring && known == nil && wasCollectionDeleted(uuid) { return nil }
            if try known.map({ $0.kind == described.kind }) ?? !isKnownAsDeleted(uuid) { break }
            uuid = try .uuid(derivedFrom: uuid)
        }
        var new = CollectionRecord(uuid: uuid, kind: described.kind, subtype: described.subtype, title: described.title)
        new.parent = parent
        let record = try known ?? insert(new)
        guard !described.isFolder else { return record.id }
        try addMembers(of: described, to: record, restoring: restoring)
        return nil
    }

    /// Adds the described assets that the album lacks, and sets its cover if it has none. An interrupted import may
    /// have added some members already. Each of the others goes before the one that follows it in the source, so that
    /// the order comes out the same.
    private func addMembers(of described: DescribedCollection, to record: CollectionRecord, restoring: Bool) throws {
        var unplaced = [AssetID]()
        var seen = Set<AssetID>()
        for member in described.assets {
            guard let found = try asset(describedAs: member).known, !seen.contains(found.id) else { continue }
            let id = found.id
            let isMember = try position(of: id, inAlbum: record.id) != nil
            if try !isMember && !restoring && wasRemoved(found, from: record) { continue }
            seen.insert(id)
            if !isMember {
                unplaced.append(id)
            } else if !unplaced.isEmpty {
                try place(unplaced, inAlbum: record.id, before: id)
                unplaced = []
            }
        }
        try append(unplaced, toAlbum: record.id)
        if record.cover == nil, let cover = try described.cover.flatMap({ try asset(describedAs: $0).known }),
            seen.contains(cover.id)
        {
            try updateCollection(record.id) { $0.cover = cover.id }
        }
    }
}

extension CatalogReader {
    /// The UUID that a source's asset has in this library, and its record if it is here. It is the source's own UUID,
    /// unless other devices know that as one of something deleted. Then another is derived from it.
    func asset(describedAs described: String) throws -> (uuid: String, known: AssetRecord?) {
        var uuid = described
        while true {
            let known = try asset(uuid: uuid)
            if try known != nil || !isKnownAsDeleted(uuid) { return (uuid, known) }
            uuid = try .uuid(derivedFrom: uuid)
        }
    }
}
