import Photos
import PhotosManagement

/// The pictures and files of one of a link's assets. Unless the link allows originals, none of them states a place.
struct GuestMedia {
    private let services: Services
    private let site: Site
    private let request: Request
    private let asset: PHAsset
    private let allowsOriginals: Bool

    /// Throws unless the link shows the asset now. No cache is asked before this.
    init(_ services: Services, _ input: Route.Input) throws {
        let scope = try LinkScope(for: input.request.caller)
        self.services = services
        site = input.site
        request = input.request
        allowsOriginals = scope.link.allowsOriginals
        asset = try input.site.guestLookups.take { try scope.asset(input.id) }
    }

    func details() throws -> Response { try Response(json: GuestAsset(asset)) }

    /// Thumbnails and images are encoded from pixels, and have no metadata.
    func thumbnail() throws -> Response {
        try site.guestLookups.take { try services.pictures.thumbnail(of: asset, for: request) }
    }

    func image() throws -> Response { try render { try services.pictures.image(of: asset, for: request) } }

    func file() throws -> Response {
        guard asset.mediaType == .image else { return try video() }
        if allowsOriginals { return try render { try Originals.file(of: asset, for: request) } }
        try refuseEarlierVersions()
        let data = try render { try JPEGConversion(omittingLocation: true).data(of: asset) { !request.isAbandoned } }
        return try Response(
            attachment: .bytes(data), named: "\(asset.stem).jpg", type: "image/jpeg",
            tag: "\(data.count)-\(asset.modificationDate?.timeIntervalSince1970 ?? 0)", caching: "no-store",
            for: request)
    }

    func video() throws -> Response {
        if allowsOriginals { return try Originals.video(of: asset, in: services.library, for: request) }
        try refuseEarlierVersions()
        try requireShownMovie()
        return try services.videoCopies.placelessVideo(of: asset, for: request)
    }

    func convertedVideo() throws -> Response {
        try requireShownMovie()
        return try services.videoCopies.placelessConvertedCopy(of: asset).response(for: request, namedAfter: asset)
    }

    func convert() throws -> Response {
        try requireShownMovie()
        return try services.videoCopies.convert(asset, among: services.guestJobs)
    }

    func stream(_ answer: (StreamRequests) throws -> Response) throws -> Response {
        try requireShownMovie()
        return try site.guestConversions.take { try answer(StreamRequests(services, of: asset, for: request)) }
    }

    func download() throws -> Response { try Originals.download(asset, among: services.guestJobs) }

    /// An original would show what an edit has cropped away.
    private func refuseEarlierVersions() throws {
        guard [nil, "current"].contains(request["of"]) else { throw HTTPError(403, "this link gives no originals") }
    }

    /// A Live Photo that has been edited into a still keeps its movie, which shows what the edit took out.
    private func requireShownMovie() throws {
        guard asset.mediaType != .image || GuestAsset(asset).flags.contains("live") else {
            throw HTTPError(404, "\(asset.filename) has no video")
        }
    }

    private func render<Result>(_ body: () throws -> Result) throws -> Result {
        try site.guestRenders.take {
            guard !request.isAbandoned else { throw HTTPError(409, "the request was given up") }
            return try body()
        }
    }
}

extension JPEGConversion {
    /// Converts the asset as it looks now, and downloads its file if need be.
    init(omittingLocation: Bool) {
        self.init()
        omitsLocation = omittingLocation
        isNetworkAccessAllowed = true
    }
}
