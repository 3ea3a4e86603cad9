import PhotosCatalog
import PhotosCore

/// Works out whose each face is, from the groups of faces and from what has been said of the photos.
///
/// The groups know nothing of names, and the statements nothing of vectors. Only this joins the two, and it stores
/// nothing, so an undo, a sync or a new model needs no repair.
struct FaceNaming {
    typealias Face = FaceGroups.Face

    /// The person of each face that has one.
    private(set) var people: [Face: CollectionID] = [:]

    private let index: FaceIndex
    private let statements: [FileKey: PhotoStatements]
    /// The faces that a statement has pointed at. Nothing that is worked out overrules these.
    private var pointedAt: Set<Face> = []
    /// The faces that the owner has taken from a person.
    private var refused: Set<Face> = []

    /// A region and a face are the same one if they overlap this much. Photo managers draw their boxes differently.
    private static let leastOverlap = 0.2
    /// Statements must be about one in this many faces to count against others, or for a person's second group.
    private static let leastShare = 5

    init(_ index: FaceIndex, statements: [FileKey: PhotoStatements]) {
        self.index = index
        self.statements = statements
        followRegions()
        matchPeopleWithoutRegions()
        spreadThroughGroups()
    }

    private func group(of face: Face) -> Face { index.groups.groups[Int(face)] }
    private func hasFace(_ person: CollectionID, in file: FileKey) -> Bool {
        index.faces(in: file).contains { people[$0] == person }
    }

    private mutating func followRegions() {
        for (file, stated) in statements {
            for (person, region) in stated.regions {
                let overlaps = index.faces(in: file).map { (index.records[Int($0)].region.overlap(with: region), $0) }
                guard let (overlap, face) = overlaps.max(by: <), overlap >= Self.leastOverlap else { continue }
                if stated.absent.contains(person) {
                    refused.insert(face)
                } else if pointedAt.insert(face).inserted {
                    people[face] = person
                }
            }
        }
    }

    /// Where only a name is known, the person's face is the one whose group is in most of that person's photos. If two
    /// are in as many, as with a couple who are never apart, nothing is guessed.
    private mutating func matchPeopleWithoutRegions() {
        var sightings: [CollectionID: [Face: Int]] = [:]
        for (file, stated) in statements {
            for person in stated.present {
                let isPlaced = hasFace(person, in: file)
                for face in index.faces(in: file) where people[face] == (isPlaced ? person : nil) {
                    sightings[person, default: [:]][group(of: face), default: 0] += 1
                }
            }
        }
        for (file, stated) in statements {
            var unplaced = stated.present.filter { !hasFace($0, in: file) }
            while let (person, face) = surestMatch(of: unplaced, in: file, sightings: sightings) {
                people[face] = person
                unplaced.remove(person)
            }
        }
    }

    /// The person and the free face that have been seen together most often, unless either has an equal rival.
    private func surestMatch(of unplaced: Set<CollectionID>, in file: FileKey, sightings: [CollectionID: [Face: Int]])
        -> (CollectionID, Face)?
    {
        let free = index.faces(in: file).filter { people[$0] == nil }
        let pairs = unplaced.flatMap { person in
            free.map { (count: sightings[person]?[group(of: $0)] ?? 0, person: person, face: $0) }
        }
        let surest = pairs.sorted(by: >).first { pair in
            !pairs.contains {
                $0 != pair && $0.count >= pair.count && ($0.person == pair.person || $0.face == pair.face)
            }
        }
        return surest.map { ($0.person, $0.face) }
    }

    /// Gives the rest of each group to the person whose faces are in it.
    private mutating func spreadThroughGroups() {
        var known: [Face: [CollectionID: [Face]]] = [:]
        for (face, person) in people { known[group(of: face), default: [:]][person, default: []].append(face) }
        var mostInAGroup: [CollectionID: Int] = [:]
        for (person, faces) in known.values.joined() {
            mostInAGroup[person] = max(mostInAGroup[person] ?? 0, faces.count)
        }

        for (group, facesByPerson) in known.sorted(by: { $0.key < $1.key }) {
            let members = index.groups.members(of: group)
            // A person who was tagged with their back turned has been matched with somebody else's face. That must
            // not make all of that one's photos theirs.
            let claims = facesByPerson.filter { person, faces in
                faces.contains(where: pointedAt.contains) || faces.count == mostInAGroup[person]
                    || faces.count * Self.leastShare >= members.count
            }
            for (person, faces) in facesByPerson where claims[person] == nil {
                for face in faces where !refused.contains(face) { people[face] = nil }
            }
            divide(members, among: claims)
        }
    }

    /// Gives each free face to the nearest of those who claim its group. The faces that the owner has refused claim it
    /// too, for nobody, so a person who was split in two stays so as photos arrive.
    private mutating func divide(_ members: [Face], among claims: [CollectionID: [Face]]) {
        var rivals: [(person: CollectionID?, faces: [Face])] = claims.sorted { $0.key < $1.key }.map { ($0, $1) }
        // One refused face is too little to go by: the owner may only have disliked that photo.
        let unwanted = members.filter { refused.contains($0) && people[$0] == nil }
        if unwanted.count > 1 { rivals.append((nil, unwanted)) }
        let most = rivals.map(\.faces.count).max() ?? 0
        rivals.removeAll { $0.faces.isEmpty || $0.faces.count * Self.leastShare < most }
        guard !rivals.isEmpty else { return }

        let free = members.filter { people[$0] == nil && !refused.contains($0) }
        let nearest =
            rivals.count == 1 ? free.map { _ in 0 } : index.groups.nearestSet(to: free, among: rivals.map(\.faces))
        for (face, rival) in zip(free, nearest) {
            let file = index.records[Int(face)].file
            guard let person = rivals[rival].person, statements[file]?.absent.contains(person) != true,
                !hasFace(person, in: file)
            else { continue }
            people[face] = person
        }
    }
}
