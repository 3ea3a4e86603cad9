import PhotosCatalog

/// A library's albums and folders, as an export names and records them.
struct ExportedAlbums {
    private let all: [CollectionRecord]
    private let byID: [CollectionID?: CollectionRecord]

    init(_ reader: CatalogReader) throws {
        let stored = try reader.collections(of: .folder) + reader.collections(of: .album)
        // The photo stream is left out, because each library fills its own.
        let kept = stored.filter { $0.isUserMade || ($0.kind == .album && $0.subtype != PhotoStream.subtype) }
        all = kept.sorted { ($0.position?.bytes ?? []).lexicographicallyPrecedes($1.position?.bytes ?? []) }
        byID = Dictionary(kept.map { ($0.id, $0) }) { first, _ in first }
    }

    /// The paths of the person's own albums that contain an asset. A path is the titles of the album's folders and then
    /// its own.
    func paths(containing asset: AssetID, in reader: CatalogReader) throws -> [[String]] {
        try reader.albums(containing: asset).filter(\.isUserMade).map {
            selfAndAncestors(of: $0).reversed().map { $0.title ?? "" }
        }
    }

    /// The albums and folders to list in the manifest: those that hold an exported asset, and the empty ones too once
    /// the export has the whole library.
    func collections(for manifest: ExportManifest, in reader: CatalogReader) throws -> [DescribedCollection] {
        var uuids = [AssetID: String]()
        var visible = 0
        for uuid in manifest.entries.keys {
            guard let asset = try reader.asset(uuid: uuid) else { continue }
            uuids[asset.id] = uuid
            if KindTest.visible.matches(asset.kind), asset.source == .userLibrary { visible += 1 }
        }
        let own = KindTest(with: .source(.userLibrary), without: KindTest.visible.mask)
        let isWhole = try visible == reader.assetCounts().filter { own.matches($0.kind) }.map(\.count).reduce(0, +)
        var members = [CollectionID: [String]]()
        var wanted = Set<CollectionID>()
        for record in all {
            members[record.id] = try reader.members(of: record.id).compactMap { uuids[$0] }
            if isWhole || members[record.id] != [] { wanted.formUnion(selfAndAncestors(of: record).map(\.id)) }
        }
        let present = all.filter { wanted.contains($0.id) }.map { record in
            DescribedCollection(
                id: record.uuid, isFolder: record.kind == .folder, subtype: record.subtype, title: record.title,
                parent: byID[record.parent]?.uuid, cover: record.cover.flatMap { uuids[$0] },
                assets: members[record.id] ?? [], isHidden: record.isHidden)
        }
        // The folder may also hold assets that this library does not have.
        let known = Set(all.map(\.uuid))
        let exported = Set(uuids.values)
        return present + manifest.collections.filter { !known.contains($0.id) && !exported.isSuperset(of: $0.assets) }
    }

    private func selfAndAncestors(of record: CollectionRecord) -> [CollectionRecord] {
        Array(sequence(first: record) { byID[$0.parent] }.prefix(all.count))
    }
}
