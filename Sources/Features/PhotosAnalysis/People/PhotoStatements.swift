import PhotosCatalog
import PhotosCore

/// What imports and the owner have said of the people in one file.
struct PhotoStatements {
    /// The people who are in it.
    var present: Set<CollectionID> = []
    /// The people of whom the owner has said that they are not.
    var absent: Set<CollectionID> = []
    /// Where the face is that a statement was about, for those that say so.
    var regions: [(person: CollectionID, region: PictureRegion)] = []

    /// Reads the statements about every file that has any.
    ///
    /// - Parameter memberships: The people in whose albums each asset is.
    static func all(
        about people: [CollectionRecord], memberships: [AssetID: [CollectionID]], pictures: [AssetID: AssetPicture],
        in reader: CatalogReader
    ) throws -> [FileKey: PhotoStatements] {
        var statements: [FileKey: PhotoStatements] = [:]
        guard !people.isEmpty else { return statements }
        for (asset, present) in memberships {
            guard let file = pictures[asset]?.file else { continue }
            statements[file, default: PhotoStatements()].present.formUnion(present)
        }
        let byUUID = Dictionary(people.map { ($0.uuid, $0.id) }) { first, _ in first }
        let byName = Dictionary(grouping: people, by: \.title).mapValues { $0.map(\.id) }
        try reader.scanAssetsWithPeople { asset in
            guard let file = pictures[asset.id]?.file else { return }
            var stated = statements[file] ?? PhotoStatements()
            stated.add(asset.personDecisions, people: byUUID)
            // A tag's region is in the original's stored pixels, which an edit may have cropped or turned.
            if asset.adjustment == nil, asset.people.contains(where: { $0.region != nil }) {
                let orientation = try reader.analyzedResource(of: asset.id)?.orientation ?? .up
                stated.add(asset.people, storedWith: orientation, people: byName)
            }
            statements[file] = stated
        }
        return statements
    }

    private mutating func add(_ decisions: [PersonDecision], people: [String: CollectionID]) {
        for decision in decisions {
            guard let person = people[decision.person] else { continue }
            // A member of the album is present whatever an older decision says, as after a merge on another device.
            guard decision.isPresent == present.contains(person) else { continue }
            if !decision.isPresent { absent.insert(person) }
            if let face = decision.face { regions.append((person, face)) }
        }
    }

    private mutating func add(
        _ tags: [PersonTag], storedWith orientation: Orientation, people: [String?: [CollectionID]]
    ) {
        for tag in tags {
            guard let person = people[tag.name]?.first(where: present.contains),
                let region = tag.region?.upright(from: orientation)
            else { continue }
            regions.append((person, region))
        }
    }
}
