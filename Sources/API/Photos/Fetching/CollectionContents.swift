import PhotosCatalog
import PhotosCore

struct CollectionContents: FetchContents {
    let fetch: CollectionFetch
    let objects: [PHCollection]

    var count: Int { objects.count }
    var wantsEdits: Bool { fetch.criteria.wantsEdits }

    func object(at index: Int) -> PHObject { objects[index] }
    func index(of object: PHObject) -> Int? { objects.firstIndex { $0 == object } }
    func contains(_ object: PHObject) -> Bool { index(of: object) != nil }
    func count(of type: MediaType) -> Int { 0 }

    func advanced(by change: PHChange) -> (contents: any FetchContents, edits: ListEdits?)? {
        // If the library cannot be read, no change is reported. An empty list would look as if everything had been
        // removed.
        guard change.library?.root == fetch.library.root, let after = fetch.objects() else { return nil }
        let versions = Dictionary(objects.map { ($0.record.uuid, $0.record.since) }) { $1 }
        let changed = Set(after.filter { versions[$0.record.uuid] != $0.record.since }.map(\.record.uuid))
        let edits = ListEdits(
            from: objects.map(\.record.uuid), to: after.map(\.record.uuid), isChanged: changed.contains)
        return edits?.isEmpty == true ? nil : (CollectionContents(fetch: fetch, objects: after), edits)
    }
}
