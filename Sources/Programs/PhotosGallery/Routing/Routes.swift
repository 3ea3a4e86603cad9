import Photos

extension Route {
    /// Every route. A `GET` route also answers `HEAD`. No route answers anyone until ``AccessRules`` has a rule for it.
    static let all = assets + media + video + albums + finding + places + library + family

    private static let assets: [Route] = [
        Route("GET", "assets") { try $0.listings.assets(for: $1.request) },
        Route("PATCH", "assets") { try $0.assetChanges.change($1.body) },
        Route("GET", "assets/:id") { try Response(json: AssetDetails(.named($1.id))) },
        Route("POST", "assets/:id/edit") { try $0.editRequests.edit(.named($1.id), $1.body, for: $1.request) },
        Route("GET", "assets/:id/editor") { try $0.editRequests.editor(for: .named($1.id), request: $1.request) },
        Route("GET", "days") { try $0.listings.days(for: $1.request) },
        Route("GET", "search") { try Response(json: SearchHelp(for: $1.request, in: $0.library)) },
        Route("POST", "purge") { try $0.assetChanges.purge($1.body) },
    ]

    private static let media: [Route] = [
        Route("GET", "assets/:id/thumbnail") { try $0.pictures.thumbnail(of: .named($1.id), for: $1.request) },
        Route("GET", "assets/:id/image") { try $0.pictures.image(of: .named($1.id), for: $1.request) },
        Route("GET", "assets/:id/file") { try Originals.file(of: .named($1.id), for: $1.request) },
        Route("GET", "assets/:id/video") { services, input in
            let asset = try PHAsset.named(input.id)
            if input.request["placeless"] != nil {
                return try services.videoCopies.placelessVideo(of: asset, for: input.request)
            }
            return try Originals.video(of: asset, in: services.library, for: input.request)
        },
        Route("GET", "assets/:id/h264") { try $0.videoCopies.copy(of: .named($1.id), for: $1.request) },
        Route("POST", "assets/:id/h264") { try $0.videoCopies.convert(.named($1.id), among: $0.jobs) },
        Route("POST", "assets/:id/download") { try Originals.download(.named($1.id), among: $0.jobs) },
    ]

    private static let albums: [Route] = [
        Route("GET", "albums") { try AlbumSummary.page(for: $1.request) },
        Route("POST", "albums") { try $0.albumChanges.create($1.body) },
        Route("GET", "albums/:id") { try Response(json: AlbumSummary(.named($1.id), withParent: true)) },
        Route("PATCH", "albums/:id") { try $0.albumChanges.change(.named($1.id), $1.body) },
        Route("DELETE", "albums/:id") { try $0.albumChanges.delete(.named($1.id)) },
        Route("GET", "groups") { _, _ in try AlbumGroup.list() },
    ]

    private static let finding: [Route] = [
        Route("GET", "people") { try PeopleRequests(library: $0.library).list(for: $1.request) },
        Route("POST", "people") { try PeopleRequests(library: $0.library).tag($1.body) },
        Route("GET", "people/:id") { try PeopleRequests(library: $0.library).show($1.id) },
        Route("PATCH", "people/:id") { try PeopleRequests(library: $0.library).change($1.id, $1.body) },
        Route("GET", "assets/:id/findings") { try PeopleRequests(library: $0.library).findings(in: .named($1.id)) },
        Route("GET", "assets/:id/face") { try FacePictures.face(in: .named($1.id), for: $1.request) },
        Route("GET", "analysis") { services, _ in try services.analysis.status() },
        Route("POST", "analysis/models") { services, _ in try services.analysis.installModels() },
    ]

    private static let library: [Route] = [
        Route("GET", "undo") { services, _ in try services.undoRequests.list() },
        Route("POST", "undo") { try $0.undoRequests.undo($1.body) },
        Route("GET", "duplicates") { try DuplicateRequests(library: $0.library).list(for: $1.request) },
        Route("POST", "duplicates") { try DuplicateRequests(library: $0.library).merge($1.body) },
        Route("GET", "remote") { services, _ in try Response(json: Backlog(of: services.library)) },
        Route("GET", "events") { $0.feed.events(for: $1.request, while: $1.admissionCheck) },
    ]
}
