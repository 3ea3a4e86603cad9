import Photos

/// Lists, makes and revokes an account's links.
struct LinkRequests {
    private struct Summary: Encodable {
        let id: String
        let token: String
        let path: String
        let album: String?
        let title: String
        let created: Date
        let expires: Date?
        let expired: Bool
        let password: Bool
        let originals: Bool
        let quota: Int?
        let uploaded: Int

        init(_ link: ShareLink) {
            id = link.id
            token = link.token
            path = link.path
            album = link.album
            title = link.album.flatMap { try? PHCollection.named($0).localizedTitle } ?? link.title
            created = link.createdAt
            expires = link.expiresAt
            expired = link.hasExpired
            password = link.hasPassword
            originals = link.allowsOriginals
            quota = link.uploadQuota
            uploaded = link.uploadedBytes
        }
    }

    private let input: Route.Input
    private var household: Household { input.site.household }

    init(_ input: Route.Input) { self.input = input }

    func list() throws -> Response {
        try Response(json: ["links": household.links(of: input.account).map(Summary.init)])
    }

    func create() throws -> Response {
        let fields = try Fields(input.body, known: "album", "ids", "title", "expires", "password", "originals", "quota")
        let subject: ShareLink.Subject
        switch (try fields.text("album"), try fields.ids("ids")) {
        case (let album?, nil): subject = .album(try PHCollection.album(album))
        case (nil, let ids?): subject = .assets(try PHAsset.named(ids), title: try fields.text("title") ?? "Photos")
        default: throw HTTPError(400, "give album or else ids")
        }
        var options = ShareLink.Options()
        options.expiresAt = try fields.text("expires").map { text in
            guard let date = PHLocalDate(text) else {
                throw HTTPError(400, "expires must be like 2025-08-17T19:30:00Z")
            }
            return date.resolved(in: .current).date
        }
        options.password = try fields.text("password")
        options.allowsOriginals = try fields.bool("originals") ?? false
        options.uploadQuota = try fields.number("quota")
        return try Response(
            json: Summary(household.addLink(to: subject, of: input.account, options: options)), status: 201)
    }

    func revoke() throws -> Response {
        try household.revokeLink(input.id, of: input.account)
        return Response(status: 204)
    }
}
