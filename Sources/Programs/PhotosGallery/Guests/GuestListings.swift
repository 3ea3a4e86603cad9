import Photos

/// All that a guest is told of an asset. It has no place, people, keywords, albums or text from the picture, and a
/// field that ``AssetSummary`` gains does not appear here.
struct GuestAsset: Encodable {
    let id: String
    let mediaType: String
    let filename: String
    let width: Int
    let height: Int
    let duration: Double
    let creationDate: String?
    let dateGuessed: Bool
    let undated: Bool
    let caption: String?
    let flags: [String]
    let version: String?

    init(_ asset: PHAsset) {
        let summary = AssetSummary(asset)
        id = summary.id
        mediaType = summary.mediaType
        filename = summary.filename
        width = summary.width
        height = summary.height
        duration = summary.duration
        creationDate = summary.creationDate
        dateGuessed = summary.dateGuessed
        undated = summary.undated
        caption = summary.caption
        flags = summary.flags.filter(["live", "cloud"].contains)
        version = summary.version
    }
}

/// A link's album and its pages of assets, in the forms of the owner's routes. A guest has no snapshots, since one
/// would go on showing what has left the album.
struct GuestListings {
    private struct AssetPage: Encodable {
        let total: Int
        let offset: Int
        var assets: [GuestAsset]?
        var ids: [String]?
    }

    private struct Album: Encodable {
        let id: String
        let kind = "album"
        let title: String
        let count: Int
        let cover: [String: String]?
    }

    private struct AlbumPage: Encodable {
        let total = 1
        let offset = 0
        let albums: [Album]
    }

    private let input: Route.Input
    private let scope: LinkScope
    private var request: Request { input.request }

    init(_ input: Route.Input) throws {
        self.input = input
        scope = try LinkScope(for: input.request.caller)
        try scope.checkQuery(of: input.request)
    }

    func assets() throws -> Response {
        try input.site.guestLookups.take {
            let assets = try scope.assets()
            let wantsIDs = request["only"] == "ids"
            let range = try request.page(of: assets.count, atMost: wantsIDs ? Limits.ids : Limits.assetsInPage)
            var page = AssetPage(total: assets.count, offset: range.lowerBound)
            if wantsIDs {
                page.ids = range.map { assets[$0].id }
            } else {
                page.assets = range.map { .init(assets[$0]) }
            }
            return try Response(json: page)
        }
    }

    func days() throws -> Response {
        try input.site.guestLookups.take { try Listings.days(of: scope.assets(), for: request) }
    }

    func albums() throws -> Response { try Response(json: AlbumPage(albums: [summary()])) }

    func album() throws -> Response {
        guard input.id.uppercased() == scope.albumID.uppercased() else { throw HTTPError.notFound }
        return try Response(json: summary())
    }

    private func summary() throws -> Album {
        try input.site.guestLookups.take {
            let assets = try scope.assets()
            let keyAsset = try scope.album().flatMap { PHAsset.fetchKeyAssets(in: $0, options: nil)?.firstObject }
            let cover = (keyAsset.flatMap { try? scope.asset($0.id) } ?? assets.firstObject).map(GuestAsset.init)
            return Album(
                id: scope.albumID, title: try scope.title(), count: assets.count,
                cover: cover.flatMap { asset in asset.version.map { ["id": asset.id, "version": $0] } })
        }
    }
}
