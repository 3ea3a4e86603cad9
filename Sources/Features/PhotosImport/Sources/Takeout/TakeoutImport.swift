import Foundation
import PhotosCatalog
import PhotosCore
import PhotosExport

/// Imports all the parts of Google Takeouts that one run came upon.
struct TakeoutImport {
    let pipeline: ImportPipeline

    /// Indexes the parts, imports their shots, and then makes the albums and applies the XMP files.
    func run(_ parts: [TakeoutPart]) throws {
        for gap in TakeoutPart.missing(among: parts, files: pipeline.library.files) { pipeline.report(gap) }
        let index = TakeoutIndex(parts, pipeline: pipeline)
        let folders = index.folders
        guard !pipeline.isCancelled else { return }
        let recognizesYears = folders.contains { TakeoutPlan.isYear($0.name) }
        let plans = folders.enumerated().map { TakeoutPlan($1, index: $0, recognizesYears: recognizesYears) }
        for leftover in plans.flatMap(\.leftovers) { pipeline.report(leftover) }

        var members = [Int: [AssetID]]()
        var people = [String: [AssetID]]()
        var xmpFiles = TakeoutXMP(folders)
        let reader = pipeline.reader
        try pipeline.importShots(
            from: TakeoutFeed(plans.flatMap(\.shots), parts: parts, reader: reader),
            read: { [unchecked = index.uncheckedParts] unpackedShot in
                (
                    shot: TakeoutShotReader(unpackedShot, uncheckedParts: unchecked, reader: reader).shot,
                    context: unpackedShot.shot
                )
            },
            committed: { (shot: TakeoutShot, outcomes: [FileOutcome]) in
                for (member, outcome) in zip(shot.members, outcomes) {
                    if [.imported, .duplicate].contains(outcome.outcome) {
                        xmpFiles.claim(for: member, in: shot.folder, asset: outcome.asset?.id)
                    }
                    guard let id = outcome.asset?.id else { continue }
                    if plans[shot.folder].albumTitle != nil { members[shot.folder, default: []].append(id) }
                    for name in member.sidecar?.people ?? [] { people[name, default: []].append(id) }
                }
            })

        let albums = plans.indices.filter {
            plans[$0].albumTitle != nil && (members[$0] != nil || !plans[$0].albumFiles.isEmpty)
        }
        .sorted { folders[$0].name < folders[$1].name }
        .map { (folder: folders[$0].name, title: plans[$0].albumTitle ?? "", members: members[$0] ?? []) }
        try pipeline.add(pipeline.library.read { try collections(albums, people: people, in: $0) })
        guard !pipeline.isCancelled else { return }
        try xmpFiles.apply(pipeline)
        reportAlbumFiles(of: plans)
    }

    private func reportAlbumFiles(of plans: [TakeoutPlan]) {
        for plan in plans {
            for file in plan.albumFiles {
                pipeline.report(
                    plan.albumTitle.map { FileOutcome(file.path, .sidecar, "it describes the album \($0)") }
                        ?? .routine(file.path, .skipped, "it describes a year or a day, which makes no album"))
            }
        }
    }

    /// The albums and people of the Takeouts. An album joins one of the same title that the library has, unless its
    /// folder has a counter, which marks the second of two Google albums with one title.
    private func collections(
        _ albums: [(folder: String, title: String, members: [AssetID])], people: [String: [AssetID]],
        in catalog: CatalogReader
    ) throws -> [DescribedCollection] {
        // A Takeout does not have the order of an album.
        func oldestFirst(_ ids: [AssetID]) throws -> [String] {
            try Set(ids).compactMap {
                try catalog.asset($0).map { ($0.captureDate?.instant ?? .distantPast, $0.id, $0.uuid) }
            }
            .sorted(by: <).map(\.2)
        }
        let ids = try albums.map { try String.uuid(derivedFrom: "Takeout album \($0.folder)") }
        let existing = try catalog.collections(of: .album)
        let ours = Set(ids)
        let made = Set(existing.map(\.uuid))
        let namesakes = Dictionary(
            grouping: existing.filter { $0.parent == nil && !ours.contains($0.uuid) }, by: \.title)
        func namesake(_ title: String, subtype: Int) -> String? {
            namesakes[title]?.first { $0.subtype == subtype }?.uuid
        }

        let regular = try zip(albums, ids).map { album, id in
            let mayShare = !made.contains(id) && TakeoutName(album.folder + ".").counter.isEmpty
            return DescribedCollection(
                id: (mayShare ? namesake(album.title, subtype: CollectionRecord.regularAlbum) : nil) ?? id,
                title: album.title,
                assets: try oldestFirst(album.members))
        }
        return try regular
            + people.sorted { $0.key < $1.key }.map { name, ids in
                DescribedCollection(
                    id: try namesake(name, subtype: AlbumSubtype.syncedFaces.rawValue)
                        ?? .uuid(derivedFrom: "person \(name)"),
                    subtype: AlbumSubtype.syncedFaces.rawValue, title: name, assets: try oldestFirst(ids))
            }
    }
}
