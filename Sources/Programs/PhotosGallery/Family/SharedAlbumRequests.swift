import Photos
import PhotosManagement

/// Lists, makes and changes the albums that an account shares with others.
struct SharedAlbumRequests {
    private struct Summary: Encodable {
        let id: String
        let title: String
        let creator: String
        let mine: Bool
        let timeline: Bool
        /// Without the creator.
        let members: [String]
        /// The album in the caller's library. Nil for their own timeline.
        let album: String?
    }

    private let library: PHPhotoLibrary
    private let input: Route.Input
    private let account: Account.ID
    private var site: Site { input.site }

    init(_ services: Services, _ input: Route.Input) throws {
        library = services.library
        self.input = input
        account = try input.account
    }

    func list() throws -> Response {
        try Response(json: ["albums": site.household.sharedAlbums(of: account).map(summary)])
    }

    func create() throws -> Response {
        let fields = try Fields(input.body, known: "title", "members", "timeline", "album", "add")
        let isTimeline = try fields.bool("timeline") ?? false
        let source = try fields.text("album").map(PHCollection.album)
        let listed = source.map {
            PHAsset.fetchAssets(in: $0, options: nil).objects.filter { $0.canPerform(.properties) }
        }
        let assets = try (listed ?? []) + ownAssets(in: fields)
        guard !isTimeline || assets.isEmpty else { throw HTTPError(400, "a timeline has all your photos already") }
        let usualTitle = isTimeline ? "Timeline of \(site.household.records.name(of: account))" : source?.localizedTitle
        let album = try site.household.addSharedAlbum(
            titled: fields.text("title") ?? usualTitle ?? "", by: account, members: fields.texts("members") ?? [],
            isTimeline: isTimeline)
        try contribute(assets, to: album)
        return try Response(json: summary(of: album), status: 201)
    }

    func change() throws -> Response {
        let album = try site.household.sharedAlbum(input.id, of: account)
        let fields = try Fields(input.body, known: "title", "members", "add", "remove")
        let added = try ownAssets(in: fields)
        let removed = try fields.ids("remove").map(PHAsset.named) ?? []
        guard !album.isTimeline || (added + removed).isEmpty else { throw HTTPError(409, "a timeline fills itself") }
        let origins = removed.map { SharedAlbum.origin(of: $0) ?? (account, $0.id) }
        guard album.creator == account || origins.allSatisfy({ $0.contributor == account }) else {
            throw HTTPError(403, "only the person who made the album can take out the photos of others")
        }
        let title = try fields.text("title")
        let members = try fields.texts("members")
        if title != nil || members != nil {
            try site.household.changeSharedAlbum(album.id, by: account, title: title, members: members)
        }
        for (contributor, own) in Dictionary(grouping: origins, by: \.contributor) {
            guard let side = album.sides[contributor] else { continue }
            try SharedAlbum(id: side, in: site.libraries.services(of: contributor).library)
                .withdraw(assetsWithIdentifiers: own.map(\.identifier))
        }
        try contribute(added, to: album)
        return Response(status: 204)
    }

    func leave() throws -> Response {
        try site.household.leaveSharedAlbum(site.household.sharedAlbum(input.id, of: account).id, as: account)
        site.sharedAlbums.followHousehold()
        return Response(status: 204)
    }

    private func ownAssets(in fields: Fields) throws -> [PHAsset] {
        let assets = try fields.ids("add").map(PHAsset.named) ?? []
        if let other = assets.first(where: { !$0.canPerform(.properties) }) {
            throw HTTPError(409, "\(other.filename) is shared or synced, and only your own photos can be added")
        }
        return assets
    }

    /// Adds assets, and brings the first of them to the other members before the request is answered.
    private func contribute(_ assets: [PHAsset], to album: FamilyAlbum) throws {
        site.sharedAlbums.followHousehold()
        if let side = album.sides[account], !assets.isEmpty {
            try SharedAlbum(id: side, in: library).contribute(assets)
        }
        site.sharedAlbums.refresh(album.id)
    }

    private func summary(of album: FamilyAlbum) -> Summary {
        let records = site.household.records
        return Summary(
            id: album.id, title: album.title, creator: records.name(of: album.creator), mine: album.creator == account,
            timeline: album.isTimeline,
            members: album.sides.keys.filter { $0 != album.creator }.map(records.name).sorted(),
            album: album.sides[account]?.uuidString)
    }
}
