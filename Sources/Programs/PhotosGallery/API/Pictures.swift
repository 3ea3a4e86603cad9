import Photos

/// Thumbnails and larger pictures, in forms that any browser shows.
final class Pictures: @unchecked Sendable {
    private struct Thumbnail {
        let version: String
        let response: PreparedResponse
    }

    private static let jpegQuality = 0.86
    /// A draft is soon replaced by a better thumbnail under the same URL.
    private static let draftCaching = "private, max-age=300"

    private let manager = PHImageManager()
    private let lock = NSLock()
    /// Cached thumbnails by path, in two generations. When the newer is full it replaces the older, which drops the
    /// unused ones.
    private var thumbnails = (newer: [String: Thumbnail](), older: [String: Thumbnail]())
    private var newerBytes = 0

    /// The thumbnail in memory for this path and version, if any. Nothing is checked in the library, so only its
    /// owner, who may see every asset, is served from here.
    func cachedThumbnail(for request: Request) -> Response? {
        guard request.caller.ownsLibrary else { return nil }
        guard let known = lock.withLock({ thumbnails.newer[request.path] ?? thumbnails.older[request.path] }),
            known.version == request["v"]
        else { return nil }
        return Response(known.response)
    }

    func clearThumbnailCache() {
        lock.withLock {
            thumbnails = ([:], [:])
            newerBytes = 0
        }
    }

    /// Answers with an asset's thumbnail, and keeps it in memory if the request's URL has the current version.
    func thumbnail(of asset: PHAsset, for request: Request) throws -> Response {
        // The version is read last: if an edit comes between, the picture is then not cached under the old one.
        let thumbnail = try manager.thumbnail(for: asset)
        let shown = try PHAssetResource.assetResource(for: asset, version: .current)
        let isCurrent = request["v"] == shown.tag
        let response = Response(
            .bytes(thumbnail.data), type: thumbnail.contentType == .png ? "image/png" : "image/jpeg",
            caching: thumbnail.isDraft && isCurrent ? Self.draftCaching : shown.caching(for: request))
        // Another account can stop sharing an asset at any moment, and the way to this cache does not ask.
        guard isCurrent, asset.sourceType != .typeCloudShared else { return response }
        let prepared = PreparedResponse(response)
        lock.withLock {
            if newerBytes > Limits.thumbnailCacheBytes / 2 {
                thumbnails = ([:], thumbnails.newer)
                newerBytes = 0
            }
            thumbnails.newer[request.path] = Thumbnail(version: shown.tag, response: prepared)
            newerBytes += thumbnail.data.count
        }
        return Response(prepared)
    }

    /// Answers with a picture that fits the requested size, as a JPEG, or a PNG if it is transparent.
    ///
    /// It has its source's wide colour and gain map, and the browser shows as much of them as its screen can.
    func image(of asset: PHAsset, for request: Request) throws -> Response {
        let side = try request.number("size", in: 1...Limits.imageSide) ?? 2048
        let options = PHImageRequestOptions()
        options.resizeMode = .exact
        options.preferHDR = true
        options.targetHDRHeadroom = 0
        // Someone who flicks through photos leaves many requests behind.
        let image = try manager.requestImageAndWait(
            for: asset, targetSize: CGSize(width: side, height: side), contentMode: .aspectFit, options: options,
            while: { !request.isAbandoned })
        let isOpaque = [.none, .noneSkipLast, .noneSkipFirst].contains(image.cgImage?.alphaInfo ?? .none)
        guard let data = isOpaque ? image.jpegData(compressionQuality: Self.jpegQuality) : image.pngData() else {
            throw HTTPError(500, "cannot encode \(asset.filename)")
        }
        let caching = try PHAssetResource.assetResource(for: asset, version: .current).caching(for: request)
        return Response(.bytes(data), type: isOpaque ? "image/jpeg" : "image/png", caching: caching)
    }
}
