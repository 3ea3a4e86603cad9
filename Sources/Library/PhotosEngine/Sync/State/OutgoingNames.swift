import Foundation
import PhotosCatalog

/// Decides which names of albums and people go into a segment or a snapshot.
///
/// A person's name comes from their photos, so it must leave the remote with the last of them. A person who is in no
/// photo is therefore left out. In return, every entry of a photo takes its people along, so that a name is back in the
/// remote as soon as a photo has it again.
struct OutgoingNames {
    private let reader: CatalogReader
    /// Whether each person is in any photo, by their UUID.
    private let hasPhotos: [String: Bool]

    init(in reader: CatalogReader) throws {
        self.reader = reader
        hasPhotos = try reader.peopleAndWhetherTheyHaveMembers()
    }

    /// Returns the states of the people whom these states name, and who are not among them.
    func people(namedIn states: [ObjectState]) throws -> [ObjectState] {
        guard !hasPhotos.isEmpty else { return [] }
        let albums = Set(states.flatMap { $0.family(.album) }.map(\.name)).subtracting(states.map(\.uuid))
        return try albums.filter { hasPhotos[$0] == true }.sorted().compactMap {
            try reader.state(kind: SyncObject.collectionKind, uuid: $0)
        }
    }

    /// Returns a state as the remote may have it. Nil if it stays here.
    func entry(for state: ObjectState) -> ObjectState? {
        guard state.kind == SyncObject.collectionKind else { return state }
        guard state.registers[.deleted] != nil else { return hasPhotos[state.uuid] == false ? nil : state }
        // What was deleted never comes back.
        var entry = state
        entry.registers[.title] = nil
        return entry
    }
}
