import Photos

extension Route {
    static let video: [Route] = [
        Route("GET", "assets/:id/stream") { try streamRequests($0, $1).summary() },
        Route("GET", "assets/:id/stream/playlist.m3u8") { try streamRequests($0, $1).playlist() },
        Route("GET", "assets/:id/stream/header.mp4") { try streamRequests($0, $1).header() },
        Route("GET", "assets/:id/stream/segment.m4s") { try streamRequests($0, $1).segment() },
        Route("GET", "assets/:id/frames") { try VideoFrames.times(of: .named($1.id), for: $1.request) },
        Route("GET", "assets/:id/frame") { try VideoFrames.picture(of: .named($1.id), for: $1.request) },
    ]

    private static func streamRequests(_ services: Services, _ input: Input) throws -> StreamRequests {
        StreamRequests(services, of: try .named(input.id), for: input.request)
    }
}
