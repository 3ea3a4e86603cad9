import Photos
import PhotosAnalysis
import PhotosCatalog
import PhotosCore
import PhotosEngine

// Each of these is one change that `undoLastChange` takes back. Each returns the identifier of the person that it
// leaves.
extension PHPhotoLibrary {
    /// The most characters in a person's name.
    private static let longestName = 200

    /// Gives a person a name. If someone has it already, the two become one person.
    @discardableResult
    public func rename(_ person: Person, to name: String) throws -> Person.ID {
        try changePeople { try $0.rename($0.album(for: person.summary), to: Self.checked(name)) }
    }

    /// Makes one person of several. The first is kept, and takes another's name if it has none.
    @discardableResult
    public func merge(_ people: [Person]) throws -> Person.ID {
        try changePeople { transaction in
            let albums = try people.withoutRepeats(of: \.id).map { try transaction.album(for: $0.summary) }
            guard albums.count > 1 else { throw PhotoError(.changeNotSupported, "a merge needs two different people") }
            for other in albums.dropFirst() { try transaction.merge(other, into: albums[0]) }
            return albums[0].id
        }
    }

    /// Hides a person, or shows them again. Their photos are not hidden.
    @discardableResult
    public func setHidden(_ isHidden: Bool, of person: Person) throws -> Person.ID {
        try changePeople { transaction in
            let album = try transaction.album(for: person.summary)
            try transaction.updateCollection(album.id) { $0.isHidden = isHidden }
            return album.id
        }
    }

    /// Says that a person is in some assets.
    @discardableResult
    public func add(_ assets: [PHAsset], to person: Person) throws -> Person.ID {
        try changePeople { transaction in
            let album = try transaction.album(for: person.summary)
            try transaction.add(transaction.ids(of: assets), to: album, faces: person.summary.faces)
            return album.id
        }
    }

    /// Says that the person with a name is in some assets, and makes that person if there is none.
    @discardableResult
    public func add(_ assets: [PHAsset], toPersonNamed name: String) throws -> Person.ID {
        try changePeople { transaction in
            let album = try transaction.person(named: Self.checked(name))
            try transaction.add(transaction.ids(of: assets), to: album, faces: [:])
            return album.id
        }
    }

    /// Says whose one face is. If it was taken for another person's, it leaves that one.
    @discardableResult
    public func name(_ face: Face, as name: String) throws -> Person.ID {
        try changePeople { transaction in
            let album = try transaction.person(named: Self.checked(name))
            let asset = try transaction.ids(of: [face.asset])[0]
            let region = face.region.flatMap {
                PictureRegion(x: $0.minX, y: $0.minY, width: $0.width, height: $0.height)
            }
            if let former = face.person?.summary, former.album != nil, former.uuid != album.uuid {
                try transaction.remove([asset], from: transaction.album(for: former), faces: former.faces)
            }
            try transaction.add([asset], to: album, faces: region.map { [asset: $0] } ?? [:])
            return album.id
        }
    }

    /// Says that a person is not in some assets. No model puts them back.
    @discardableResult
    public func remove(_ assets: [PHAsset], from person: Person) throws -> Person.ID {
        try changePeople { try $0.takeOut(assets, from: person).id }
    }

    /// Moves some of a person's assets to someone else: the person with a name, or with nil a new one without.
    ///
    /// - Returns: The identifier of that other person.
    @discardableResult
    public func split(_ assets: [PHAsset], from person: Person, toPersonNamed name: String?) throws -> Person.ID {
        try changePeople { transaction in
            let other = try name.map { try transaction.person(named: Self.checked($0)) } ?? transaction.insertPerson()
            _ = try transaction.takeOut(assets, from: person)
            try transaction.add(transaction.ids(of: assets), to: other, faces: person.summary.faces)
            return other.id
        }
    }

    private func changePeople(_ change: (Transaction) throws -> CollectionID) throws -> Person.ID {
        let uuid = try asOwner { library in
            try library.write { transaction in
                var person = CollectionID()
                try transaction.recordUndoStep { person = try change(transaction) }
                return try transaction.collection(person)?.uuid ?? ""
            }
        }
        try refreshPeople()
        return LocalIdentifier.of(.album, uuid)
    }

    private static func checked(_ name: String) throws -> String {
        let trimmed = name.trimmingCharacters(in: .whitespacesAndNewlines).precomposedStringWithCanonicalMapping
        guard (1...longestName).contains(trimmed.count), trimmed.rangeOfCharacter(from: .newlines) == nil else {
            throw PhotoError(.changeNotSupported, "a name must be one line of 1 to \(longestName) characters")
        }
        return trimmed
    }
}

extension Transaction {
    fileprivate func ids(of assets: [PHAsset]) throws -> [AssetID] {
        try assets.map { wanted in
            guard let asset = try asset(uuid: wanted.record.uuid) else {
                throw PhotoError(.notFound, "\(wanted.record.filename) is no longer in the library")
            }
            return asset.id
        }
    }

    /// Takes assets from a person. The rest become members, so that the person does not follow the faces that have
    /// left.
    fileprivate func takeOut(_ assets: [PHAsset], from person: Person) throws -> CollectionRecord {
        let album = try album(for: person.summary)
        let leaving = try ids(of: assets)
        if try members(of: album.id).allSatisfy(Set(leaving).contains) {
            try add(recognizedAssets(of: album.id), to: album, faces: person.summary.faces)
        }
        try remove(leaving, from: album, faces: person.summary.faces)
        return album
    }
}
