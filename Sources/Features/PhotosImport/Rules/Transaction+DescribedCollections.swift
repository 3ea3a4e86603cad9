import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine
import PhotosFolderExport

/// What a source's albums do to those that the library has already.
enum AlbumPolicy {
    /// They gain members. What a person removed here stays removed.
    case add
    /// They gain members, and get back what a person removed.
    case restore
    /// They follow the source in all that a person has not changed here. A member leaves only if it is among the assets
    /// that the source has described in this import, by their identifiers there.
    case update(describedAssets: Set<String>)

    fileprivate var restores: Bool { if case .restore = self { true } else { false } }
}

extension Transaction {
    /// An asset's imported value for an album, when it was an import that took the asset out.
    private static let leftInSource = "left"

    /// Makes a collection if the library lacks it, and fills an album. Returns the row of a folder, for its children.
    ///
    /// - Parameter describedAssets: The rows of the assets that `policy` names.
    func add(
        _ described: DescribedCollection, in parent: CollectionID?, as policy: AlbumPolicy,
        describedAssets: Set<AssetID>
    )
        throws -> CollectionID?
    {
        var uuid = described.id
        var known = CollectionRecord?.none
        while true {
            known = try collections(uuids: [uuid]).first
            if try !policy.restores && known == nil && wasCollectionDeleted(uuid) { return nil }
            if try known.map({ $0.kind == described.kind }) ?? !isKnownAsDeleted(uuid) { break }
            uuid = try .uuid(derivedFrom: uuid)
        }
        var new = CollectionRecord(uuid: uuid, kind: described.kind, subtype: described.subtype, title: described.title)
        new.parent = parent
        new.isHidden = new.isPerson && described.isHidden == true
        let record = try known ?? insert(new)
        let members = try described.assets.compactMap { try asset(describedAs: $0).known }.withoutRepeats
        let stated = ImportedAlbum(
            title: described.title, parent: parent,
            cover: try described.cover.flatMap { try asset(describedAs: $0).known?.id },
            members: Set(members.map(\.id)))
        if case .update = policy { try update(record, to: stated, describedAssets: describedAssets) }
        guard !described.isFolder else { return record.id }

        try add(members, to: record, restoring: policy.restores)
        if record.cover == nil, let cover = stated.cover, try position(of: cover, inAlbum: record.id) != nil {
            try updateCollection(record.id) { $0.cover = cover }
        }
        return nil
    }

    /// Adds the assets that the album lacks. An interrupted import may have added some members already. Each of the
    /// others goes before the one that follows it in the source, so that the order comes out the same.
    private func add(_ members: [AssetRecord], to album: CollectionRecord, restoring: Bool) throws {
        let field = Field.Family.album[album.uuid]
        var unplaced = [AssetID]()
        for member in members {
            guard try position(of: member.id, inAlbum: album.id) == nil else {
                if !unplaced.isEmpty { try place(unplaced, inAlbum: album.id, before: member.id) }
                unplaced = []
                continue
            }
            if try !restoring && wasRemoved(member, from: album) {
                guard try importedValue(of: field, in: member.id) == Self.leftInSource else { continue }
                try setImportedValue("", of: field, in: member.id)
            }
            unplaced.append(member.id)
        }
        try append(unplaced, toAlbum: album.id)
    }

    /// Makes the changes that the source has made since its last import, where the library is still as that left it.
    private func update(_ album: CollectionRecord, to stated: ImportedAlbum, describedAssets: Set<AssetID>) throws {
        let last = try importedAlbum(album.id)
        /// Whether a field of the album still has the value that an import gave it.
        func isAsImported<Value: Equatable>(_ field: Field, _ present: Value, _ imported: (ImportedAlbum) -> Value)
            throws
            -> Bool
        {
            try last.map { imported($0) == present } ?? !wasChanged(field, of: album)
        }
        if try isAsImported(.title, album.title, \.title) { try updateCollection(album.id) { $0.title = stated.title } }
        if let cover = stated.cover, try isAsImported(.cover, album.cover, \.cover) {
            try updateCollection(album.id) { $0.cover = cover }
        }
        if stated.parent != album.parent, try isAsImported(.place, album.parent, \.parent),
            try !isInside(stated.parent, album.id)
        {
            try place([album.id], inFolder: stated.parent, before: nil)
        }

        var remembered = stated
        for member in (last?.members ?? []).subtracting(stated.members).sorted() {
            guard describedAssets.contains(member) else {
                remembered.members.insert(member)
                continue
            }
            try removeForSource(member, from: album)
        }
        if remembered != last { try record(remembered, as: album.id) }
    }

    /// Takes an asset out of an album because its source has. Unlike a person's removal, a later import can undo it.
    func removeForSource(_ member: AssetID, from album: CollectionRecord) throws {
        guard try position(of: member, inAlbum: album.id) != nil else { return }
        try remove(member, fromAlbum: album.id)
        try setImportedValue(Self.leftInSource, of: Field.Family.album[album.uuid], in: member)
    }

    /// Whether a folder is another, or lies anywhere inside it. A person may have moved it there.
    private func isInside(_ folder: CollectionID?, _ outer: CollectionID) throws -> Bool {
        var current = folder
        while let id = current, id != outer { current = try collection(id)?.parent }
        return current != nil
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
