import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

/// Someone who is in a library's photos: a person with an album, or a group of faces of which nothing has been said.
package struct PersonSummary: Sendable {
    package let uuid: String
    /// Nil for a group of faces.
    package let album: CollectionRecord?
    /// The person's assets that are neither hidden nor deleted, the newest first.
    package fileprivate(set) var assets: [AssetID] = []
    /// Where the face is, in the assets where that is known.
    package fileprivate(set) var faces: [AssetID: PictureRegion] = [:]
    /// The asset with the best face.
    package fileprivate(set) var cover: AssetID?
    fileprivate var coverQuality = -1.0

    fileprivate init(uuid: String, album: CollectionRecord?) {
        self.uuid = uuid
        self.album = album
    }
}

/// The people of one library, worked out on demand and kept until something that they depend on changes.
package final class People: LibraryPart {
    /// What a list of people was made from.
    private struct Basis: Equatable {
        let faces: ReadingMark
        let pictures: Int
        let people: [Int]
    }

    private struct State {
        let index = FaceIndex()
        var known: (basis: Basis, people: [PersonSummary])?
        /// What the recognized assets in the catalog were made from.
        var storedBasis: Basis?
    }

    /// A face that is in one photo alone is mostly a stranger's.
    private static let leastAssetsInGroup = 2

    private let catalog: Catalog
    private let results: AnalysisResults
    private let pictures: PictureIndex
    private let state = Locked(State())

    package init(library: Library) throws {
        catalog = library.catalog
        results = try library.analysisResults()
        pictures = try library.pictureIndex()
    }

    /// Everyone who has an album, also with no visible asset, and then the groups of faces.
    package func all() throws -> [PersonSummary] { try state.withLock { try list(&$0).people } }

    /// Where the faces in an asset are, from left to right.
    package func faces(in asset: AssetID) throws -> [PictureRegion] {
        guard let file = try catalog.read(pictures.current).pictures[asset]?.file else { return [] }
        return try state.withLock { state in
            try results[.faces].useIfPresent(state.index.refresh)
            return state.index.faces(in: file).map { state.index.records[Int($0)].region }.sorted { $0.x < $1.x }
        }
    }

    /// Only one program at a time may call it for a library.
    package func groupNewFaces() throws {
        try state.withLock { state in _ = try results[.faces].useIfPresent(state.index.groupNewFaces) }
    }

    /// Tells the catalog in which assets each person is recognized, so that fetches and searches find them.
    package func storeRecognizedAssets(in library: Library) throws {
        guard library.readOnlyReason == nil, try !catalog.read({ try $0.peopleRevision()[0] == 0 }) else { return }
        try state.withLock { state in
            let (basis, people) = try list(&state)
            guard basis != state.storedBasis else { return }
            let revision: [Int]? = try library.write { transaction in
                // The owner may have decided something meanwhile, which the next call will know of.
                guard try transaction.peopleRevision() == basis.people else { return nil }
                for person in people {
                    guard let album = person.album else { continue }
                    try transaction.setRecognizedAssets(album.isHidden ? [] : Set(person.assets), of: album.id)
                }
                return try transaction.peopleRevision()
            }
            guard let revision else { return }
            let stored = Basis(faces: basis.faces, pictures: basis.pictures, people: revision)
            state.storedBasis = stored
            state.known = (stored, people)
        }
    }

    private func list(_ state: inout State) throws -> (basis: Basis, people: [PersonSummary]) {
        try results[.faces].useIfPresent(state.index.refresh)
        let known = try catalog.read { [state] reader in
            let pictures = try pictures.current(in: reader)
            let basis = Basis(faces: state.index.mark, pictures: pictures.version, people: try reader.peopleRevision())
            if let known = state.known, known.basis == basis { return known }
            return (basis: basis, people: try Self.summaries(state.index, pictures: pictures.pictures, in: reader))
        }
        state.known = known
        return known
    }

    private static func summaries(_ index: FaceIndex, pictures: [AssetID: AssetPicture], in reader: CatalogReader)
        throws
        -> [PersonSummary]
    {
        let albums = try reader.personAlbums()
        var memberships: [AssetID: [CollectionID]] = [:]
        for album in albums {
            for asset in try reader.members(of: album.id) { memberships[asset, default: []].append(album.id) }
        }
        let statements = try PhotoStatements.all(
            about: albums, memberships: memberships, pictures: pictures, in: reader)
        let naming = FaceNaming(index, statements: statements)
        var people = Dictionary(uniqueKeysWithValues: albums.map { ($0.id, PersonSummary(uuid: $0.uuid, album: $0)) })
        var unnamed: [FaceIndex.Face: [(asset: AssetID, face: FaceIndex.Record)]] = [:]

        let shown = pictures.lazy.filter { asset, picture in
            picture.isVisible && (memberships[asset] != nil || !index.faces(in: picture.file).isEmpty)
        }
        for (asset, picture) in shown.sorted(by: { ($0.value.takenAt, $0.key) > ($1.value.takenAt, $1.key) }) {
            for face in index.faces(in: picture.file) {
                let record = index.records[Int(face)]
                if let person = naming.people[face] {
                    people[person]?.add(asset, face: record)
                } else if record.isDistinct {
                    unnamed[index.groups.groups[Int(face)], default: []].append((asset, record))
                }
            }
            for person in memberships[asset] ?? [] { people[person]?.add(asset, face: nil) }
        }

        let takenUUIDs = Set(albums.map(\.uuid))
        let groups = try unnamed.filter { $1.count >= leastAssetsInGroup }.map { group, sightings in
            var summary = PersonSummary(uuid: try uuid(of: index.records[Int(group)], avoiding: takenUUIDs), album: nil)
            for (asset, face) in sightings { summary.add(asset, face: face) }
            return summary
        }
        return albums.compactMap { people[$0.id] } + groups.sorted { $0.uuid < $1.uuid }
    }

    /// A group is known by its first face, so it keeps its identifier as it grows, and when it is given a name.
    private static func uuid(of first: FaceIndex.Record, avoiding taken: Set<String>) throws -> String {
        var uuid = try String.uuid(derivedFrom: "face \(first.file.bits) \(first.id.number)")
        while taken.contains(uuid) { uuid = try .uuid(derivedFrom: uuid) }
        return uuid
    }
}

extension PersonSummary {
    /// Adds an asset, unless it was the last to be added. A cover that an import has chosen wins over any other.
    fileprivate mutating func add(_ asset: AssetID, face: FaceIndex.Record?) {
        guard assets.last != asset else { return }
        assets.append(asset)
        faces[asset] = face?.region
        let quality = face.map { asset == album?.cover ? .infinity : $0.quality } ?? 0
        guard quality > coverQuality else { return }
        cover = asset
        coverQuality = quality
    }
}

extension Library {
    package func people() throws -> People { try part() }
}
