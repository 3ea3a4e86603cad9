import Photos

extension Route {
    /// All the code that answers a guest. A route is here under the name that ``AccessRules`` knows it by, in place of
    /// the owner's route of that name.
    static let forGuests: [Route] =
        visits + uploads + [
            Route("GET", "assets") { try GuestListings($1).assets() },
            Route("GET", "days") { try GuestListings($1).days() },
            Route("GET", "albums") { try GuestListings($1).albums() },
            Route("GET", "albums/:id") { try GuestListings($1).album() },
            Route("GET", "archive") { try ArchiveRequests($0, $1).guestArchive() },
            Route("GET", "assets/:id") { try GuestMedia($0, $1).details() },
            Route("GET", "assets/:id/thumbnail") { try GuestMedia($0, $1).thumbnail() },
            Route("GET", "assets/:id/image") { try GuestMedia($0, $1).image() },
            Route("GET", "assets/:id/file") { try GuestMedia($0, $1).file() },
            Route("GET", "assets/:id/video") { try GuestMedia($0, $1).video() },
            Route("GET", "assets/:id/h264") { try GuestMedia($0, $1).convertedVideo() },
            Route("POST", "assets/:id/h264") { try GuestMedia($0, $1).convert() },
            Route("GET", "assets/:id/stream") { try GuestMedia($0, $1).stream { try $0.summary() } },
            Route("GET", "assets/:id/stream/playlist.m3u8") { try GuestMedia($0, $1).stream { try $0.playlist() } },
            Route("GET", "assets/:id/stream/header.mp4") { try GuestMedia($0, $1).stream { try $0.header() } },
            Route("GET", "assets/:id/stream/segment.m4s") { try GuestMedia($0, $1).stream { try $0.segment() } },
            Route("POST", "assets/:id/download") { try GuestMedia($0, $1).download() },
        ]
}
