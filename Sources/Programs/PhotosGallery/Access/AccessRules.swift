/// Who may use each route. This table is the only place that grants anything, and a route that it lacks answers nobody.
///
/// The ``Gatekeeper`` gives each request one ``Role``, and the ``Router`` applies this table before a route sees the
/// request. Three things then bound what a caller reaches:
///
/// 1. A route is handed one library, that of the caller's account. For a link or a device it is the library of the
///    account that made it. No ID, snapshot or cached picture of another library can be named.
/// 2. A guest is answered by ``Route/forGuests`` alone, never by the owner's code. Those routes get their assets from
///    ``LinkScope``, which asks the library anew at each request, and their JSON is ``GuestAsset``, which has no place.
/// 3. The routes that manage links, devices, sign-ins and shared albums go through ``Household``, whose every call
/// takes
///    the account and touches only what is that account's.
enum AccessRules {
    private static let anyone = Set(Role.allCases)
    /// The owner and each member, in a library of their own.
    private static let accounts: Set<Role> = [.owner, .member]
    private static let viewers = accounts.union([.guest])
    /// A guest also needs a link that takes uploads, and room in its quota: see ``UploadDesk``.
    private static let uploaders = accounts.union([.guest, .device])

    private static let table: [(roles: Set<Role>, routes: [String])] = [
        // The page's own files and the ways in, which hold nothing of a library.
        (anyone, ["GET /static/*", "GET /sign-in", "POST /api/sign-in", "GET /s/:id"]),
        (accounts.union([.browser]), ["GET /*"]),
        ([.guest, .lockedGuest], ["GET /api/link", "POST /api/link/unlock"]),

        // Looking. A guest sees only the link's assets.
        (
            viewers,
            [
                "GET /api/assets", "GET /api/assets/:id", "GET /api/days", "GET /api/albums", "GET /api/albums/:id",
                "GET /api/assets/:id/thumbnail", "GET /api/assets/:id/image", "GET /api/assets/:id/file",
                "GET /api/assets/:id/video", "GET /api/assets/:id/h264", "POST /api/assets/:id/h264",
                "POST /api/assets/:id/download", "GET /api/archive",
            ]
        ),

        // Playing a movie as it is converted. A stream holds no metadata.
        (
            viewers,
            [
                "GET /api/assets/:id/stream", "GET /api/assets/:id/stream/playlist.m3u8",
                "GET /api/assets/:id/stream/header.mp4", "GET /api/assets/:id/stream/segment.m4s",
            ]
        ),

        // The frames that a trim chooses among.
        (accounts, ["GET /api/assets/:id/frames", "GET /api/assets/:id/frame"]),

        // Adding.
        (
            uploaders,
            [
                "POST /api/uploads", "OPTIONS /api/tus", "POST /api/tus", "GET /api/tus/:id", "PATCH /api/tus/:id",
                "DELETE /api/tus/:id",
            ]
        ),
        (
            [.device],
            [
                "OPTIONS /dav/*", "PROPFIND /dav/*", "GET /dav/*", "PUT /dav/*", "MKCOL /dav/*", "MOVE /dav/*",
                "DELETE /dav/*",
            ]
        ),

        // Whatever tells of a whole library, or changes it.
        (
            accounts,
            [
                "GET /api/search", "GET /api/groups", "GET /api/events", "GET /api/duplicates", "POST /api/duplicates",
                "PATCH /api/assets", "POST /api/assets/:id/edit", "POST /api/purge", "POST /api/albums",
                "PATCH /api/albums/:id", "DELETE /api/albums/:id", "GET /api/undo", "POST /api/undo",
                "POST /api/uploads/known", "POST /api/archive", "GET /api/remote", "GET /api/assets/:id/editor",
            ]
        ),

        // Where the photos were taken.
        (
            accounts,
            [
                "GET /api/map", "GET /api/tiles", "GET /api/towns", "GET /api/places", "GET /api/trips",
                "GET /api/trips/:id",
            ]
        ),

        // People, and what is found in the pictures.
        (
            accounts,
            [
                "GET /api/people", "POST /api/people", "GET /api/people/:id", "PATCH /api/people/:id",
                "GET /api/assets/:id/findings", "GET /api/assets/:id/face", "GET /api/analysis",
            ]
        ),

        // An account's own links, devices, sign-ins and shared albums.
        (
            accounts,
            [
                "GET /api/links", "POST /api/links", "DELETE /api/links/:id", "GET /api/devices", "POST /api/devices",
                "DELETE /api/devices/:id", "GET /api/account", "POST /api/account/password", "POST /api/sign-out",
                "DELETE /api/sign-ins/:id", "GET /api/shared-albums", "POST /api/shared-albums",
                "PATCH /api/shared-albums/:id", "DELETE /api/shared-albums/:id", "POST /api/qr-code",
            ]
        ),

        // Other people's accounts, and what is installed on the machine.
        ([.owner], ["POST /api/users", "PATCH /api/users/:id", "DELETE /api/users/:id", "POST /api/analysis/models"]),
    ]

    private static let rolesByRoute = Dictionary(
        uniqueKeysWithValues: table.flatMap { rule in rule.routes.map { ($0, rule.roles) } })

    /// The roles that may use a route. Empty if it has no rule.
    static func roles(for route: Route) -> Set<Role> { rolesByRoute[route.name] ?? [] }
}
