import Foundation
import PhotosCatalog
import PhotosCore

// What the owner decides about people. All of it goes into the catalog, and so it syncs, exports and can be undone.
extension Transaction {
    /// Returns a person's album. A group of faces gets one now, with its assets as members.
    package func album(for person: PersonSummary) throws -> CollectionRecord {
        if let known = try collections(uuids: [person.uuid]).first { return known }
        guard person.album == nil else { throw PhotoError(.notFound, "the person is no longer in the library") }
        let album = try insertPerson(uuid: isKnownAsDeleted(person.uuid) ? UUID().uuidString : person.uuid)
        let remaining = try person.assets.reversed().filter { try asset($0) != nil }
        try add(remaining, to: album, faces: person.faces)
        return album
    }

    /// Returns the person who has a name, in any letter case, and makes one if nobody has.
    package func person(named name: String) throws -> CollectionRecord {
        try namesake(name) ?? insertPerson(name: name)
    }

    /// Gives a person a name. If another has it already, the two become one. Returns the person who has it then.
    package func rename(_ person: CollectionRecord, to name: String) throws -> CollectionID {
        if let other = try namesake(name), other.id != person.id {
            try merge(person, into: other)
            return other.id
        }
        try updateCollection(person.id) { $0.title = name }
        for member in try members(of: person.id) { try updateAsset(member) { $0.retag(person.title, as: name) } }
        return person.id
    }

    /// Gives one person all that has been said of another, and deletes that one. A person without a name takes the
    /// other's.
    package func merge(_ other: CollectionRecord, into kept: CollectionRecord) throws {
        guard other.id != kept.id else { return }
        let name = try collection(kept.id)?.title ?? other.title
        let arrivals = try members(of: other.id)
        try append(arrivals, toAlbum: kept.id)
        var affected = arrivals
        try scanAssetsWithPeople { asset in
            if asset.personDecisions.contains(where: { $0.person == other.uuid }) { affected.append(asset.id) }
        }
        for id in affected.withoutRepeats {
            let isMember = try position(of: id, inAlbum: kept.id) != nil
            try updateAsset(id) { asset in
                for place in asset.personDecisions.indices where asset.personDecisions[place].person == other.uuid {
                    asset.personDecisions[place].person = kept.uuid
                }
                asset.personDecisions.removeAll { $0.person == kept.uuid && $0.isPresent != isMember }
                asset.retag(other.title, as: name)
            }
        }
        try deleteCollection(other.id)
        try updateCollection(kept.id) { $0.title = name }
    }

    /// Says that a person is in some assets.
    ///
    /// - Parameter faces: Where the face is, for the assets where that is known.
    package func add(_ assets: [AssetID], to person: CollectionRecord, faces: [AssetID: PictureRegion]) throws {
        try append(assets, toAlbum: person.id)
        for id in assets {
            try updateAsset(id) { asset in
                asset.personDecisions.removeAll { $0.person == person.uuid }
                guard let face = faces[id] else { return }
                asset.personDecisions.append(PersonDecision(person: person.uuid, isPresent: true, face: face))
            }
        }
        try touchPerson(person.id)
    }

    /// Says that a person is not in some assets, so that no model puts them back.
    package func remove(_ assets: [AssetID], from person: CollectionRecord, faces: [AssetID: PictureRegion]) throws {
        for id in assets {
            try remove(id, fromAlbum: person.id)
            try updateAsset(id) { asset in
                let face = faces[id] ?? asset.personDecisions.first { $0.person == person.uuid }?.face
                asset.personDecisions.removeAll { $0.person == person.uuid }
                asset.personDecisions.append(PersonDecision(person: person.uuid, isPresent: false, face: face))
                asset.retag(person.title, as: nil)
            }
        }
        try setRecognizedAssets(Set(recognizedAssets(of: person.id)).subtracting(assets), of: person.id)
        try touchPerson(person.id)
    }

    private func namesake(_ name: String) throws -> CollectionRecord? {
        try personAlbums().first { $0.title?.lowercased() == name.lowercased() }
    }

    package func insertPerson(uuid: String = UUID().uuidString, name: String? = nil) throws -> CollectionRecord {
        try insert(CollectionRecord(uuid: uuid, kind: .album, subtype: CollectionRecord.personAlbum, title: name))
    }
}

extension AssetRecord {
    /// Changes a name in the tags that came with the file, which an export writes out again. Nil removes the tag.
    fileprivate mutating func retag(_ old: String?, as new: String?) {
        people = people.compactMap { tag in
            tag.name == old ? new.flatMap { PersonTag(name: $0, region: tag.region) } : tag
        }
    }
}
