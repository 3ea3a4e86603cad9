import Photos

extension Route {
    /// The routes for signing in, sharing, uploading, downloading and backing up.
    static let family = entrances + visits + uploads + downloads + webDAV + accounts + sharing

    private static let entrances: [Route] = [
        Route(
            "GET", "/*",
            handler: .withoutLibrary { input in
                let page = try input.site.webFiles.response(to: input.request)
                guard case .browser(let account) = input.request.caller else { return page }
                return page.allowingMapTiles(of: try input.site.libraries.services(of: account).library)
            }),
        Route(
            "GET", "/static/*",
            handler: .withoutLibrary {
                try $0.site.webFiles.response(with: String($0.request.path.dropFirst("/static".count)), to: $0.request)
            }),
        Route(
            "GET", "/sign-in",
            handler: .withoutLibrary { try $0.site.webFiles.response(with: "/sign-in.html", to: $0.request) }),
        Route("POST", "sign-in", handler: .withoutLibrary { try AccountRequests($0).signIn() }),
        Route("GET", "/s/:id", handler: .withoutLibrary { try LinkVisit($0).page() }),
    ]

    static let visits: [Route] = [
        Route("GET", "link", handler: .withoutLibrary { try LinkVisit($0).summary() }),
        Route("POST", "link/unlock", handler: .withoutLibrary { try LinkVisit($0).unlock() }),
    ]

    static let uploads: [Route] = [
        Route("POST", "uploads", handler: .streaming { try Upload($1.request, at: UploadDesk($0, $1)) }),
        Route("OPTIONS", "tus", handler: .withoutLibrary { _ in ResumableUploads.abilities }),
        Route("POST", "tus") { try ResumableUploads($0, $1).create() },
        Route("GET", "tus/:id") { try ResumableUploads($0, $1).status() },
        Route("PATCH", "tus/:id", handler: .streaming { try ResumableUploads($0, $1).append() }),
        Route("DELETE", "tus/:id") { try ResumableUploads($0, $1).cancel() },
    ]

    private static let downloads: [Route] = [
        Route("POST", "uploads/known") { try UploadDesk($0, $1).knownFiles($1.body) },
        Route("GET", "archive") { try ArchiveRequests($0, $1).ownArchive() },
        Route("POST", "archive") { try ArchiveRequests($0, $1).prepare() },
    ]

    private static let webDAV: [Route] = [
        Route("OPTIONS", "/dav/*", handler: .withoutLibrary { _ in WebDAV.abilities }),
        Route("PROPFIND", "/dav/*", handler: .streaming { try WebDAV($0, $1).list() }),
        Route("GET", "/dav/*") { try WebDAV($0, $1).get() },
        Route("PUT", "/dav/*", handler: .streaming { try WebDAV($0, $1).put() }),
        Route("MKCOL", "/dav/*") { try WebDAV($0, $1).makeFolder() },
        Route("MOVE", "/dav/*") { try WebDAV($0, $1).move() },
        Route("DELETE", "/dav/*") { try WebDAV($0, $1).delete() },
    ]

    private static let accounts: [Route] = [
        Route("GET", "account", handler: .withoutLibrary { try AccountRequests($0).summary() }),
        Route("POST", "account/password", handler: .withoutLibrary { try AccountRequests($0).changeOwnPassword() }),
        Route("POST", "sign-out", handler: .withoutLibrary { try AccountRequests($0).signOut() }),
        Route("DELETE", "sign-ins/:id", handler: .withoutLibrary { try AccountRequests($0).endSignIn() }),
        Route("POST", "users", handler: .withoutLibrary { try AccountRequests($0).addUser() }),
        Route("PATCH", "users/:id", handler: .withoutLibrary { try AccountRequests($0).setUsersPassword() }),
        Route("DELETE", "users/:id", handler: .withoutLibrary { try AccountRequests($0).removeUser() }),
    ]

    private static let sharing: [Route] = [
        Route("GET", "links") { try LinkRequests($1).list() },
        Route("POST", "links") { try LinkRequests($1).create() },
        Route("DELETE", "links/:id") { try LinkRequests($1).revoke() },
        Route("GET", "devices") { try DeviceRequests($0, $1).list() },
        Route("POST", "devices") { try DeviceRequests($0, $1).add() },
        Route("DELETE", "devices/:id") { try DeviceRequests($0, $1).revoke() },
        Route("GET", "shared-albums") { try SharedAlbumRequests($0, $1).list() },
        Route("POST", "shared-albums") { try SharedAlbumRequests($0, $1).create() },
        Route("PATCH", "shared-albums/:id") { try SharedAlbumRequests($0, $1).change() },
        Route("DELETE", "shared-albums/:id") { try SharedAlbumRequests($0, $1).leave() },
        Route("POST", "qr-code", handler: .withoutLibrary { try QRCode.response(to: $0.body) }),
    ]
}
