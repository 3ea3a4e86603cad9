import Photos
import PhotosManagement

/// An asset's own files, byte for byte.
enum Originals {
    /// Answers with the version of an asset's file that the request asks for, downloading it if need be.
    static func file(of asset: PHAsset, for request: Request) throws -> Response {
        guard asset.mediaType == .image else { return try wholeVideo(of: asset, for: request) }
        let options = PHImageRequestOptions()
        options.version = try version(in: request)
        options.isSynchronous = true
        options.isNetworkAccessAllowed = true
        var data = Data?.none
        var failure = (any Error)?.none
        PHImageManager.default().requestImageDataAndOrientation(for: asset, options: options) {
            data = $0
            failure = $3?[PHImageErrorKey] as? any Error
        }
        guard let data else { throw failure ?? HTTPError(500, "cannot read \(asset.filename)") }
        let resource = try PHAssetResource.assetResource(for: asset, version: options.version)
        return try response(.bytes(data), of: resource, in: asset, for: request)
    }

    /// Answers with the file of a video, a sound, or a Live Photo's movie. With `progressive`, a file that is only in
    /// the remote is sent while it downloads.
    static func video(of asset: PHAsset, in library: PHPhotoLibrary, for request: Request) throws -> Response {
        guard [nil, "true", "false"].contains(request["progressive"]) else {
            throw HTTPError(400, "progressive must be true or false")
        }
        let resource = try movieResource(of: asset, isCurrent: version(in: request) == .current)
        guard request["progressive"] == "true", resource.location == .remote else {
            return try wholeVideo(of: asset, for: request)
        }
        let reader = try ResourceReader(resource, in: library)
        let body = Response.Body.pieces(0..<reader.byteCount) { wanted in
            defer { request.restartIdleTime() }
            return try reader.read(at: wanted.lowerBound, upTo: wanted.count) { !request.isAbandoned }
        }
        // These bytes have not been checked against the file's hash, so no browser may keep them.
        return try Response(
            attachment: body, named: name(of: resource, in: asset), type: resource.contentType.preferredMIMEType,
            tag: resource.tag, caching: "no-store", for: request)
    }

    private static func wholeVideo(of asset: PHAsset, for request: Request) throws -> Response {
        let isCurrent = try version(in: request) == .current
        let resource = try movieResource(of: asset, isCurrent: isCurrent)
        return try response(
            .init(fileAt: movie(of: asset, isCurrent: isCurrent).url), of: resource, in: asset, for: request)
    }

    static func movieResource(of asset: PHAsset, isCurrent: Bool) throws -> PHAssetResource {
        let resources = PHAssetResource.assetResources(for: asset)
        let types: [PHAssetResourceType] =
            (isCurrent ? [.fullSizeVideo, .fullSizePairedVideo] : []) + [.video, .pairedVideo, .audio]
        guard let found = types.lazy.compactMap({ type in resources.first { $0.type == type } }).first else {
            throw HTTPError(404, "\(asset.filename) has no video")
        }
        return found
    }

    static func movie(of asset: PHAsset, isCurrent: Bool) throws -> AVURLAsset {
        let options = PHVideoRequestOptions()
        options.version = isCurrent ? .current : .original
        options.isNetworkAccessAllowed = true
        let found = try PHImageManager.default().requestAVAssetAndWait(forVideo: asset, options: options)
        guard let movie = found as? AVURLAsset else { throw HTTPError(500, "cannot read \(asset.filename)") }
        return movie
    }

    /// Brings all of an asset's files from the remote, since an edit or a revert needs more than the one shown.
    static func download(_ asset: PHAsset, among jobs: Jobs) throws -> Response {
        let remote = PHAssetResource.assetResources(for: asset).filter { $0.location == .remote }
        return try jobs.progress(of: "download \(asset.id)", isDone: remote.isEmpty) { job in
            let sizes = remote.map { Double(max(1, $0.dataSize ?? 1)) }
            for (number, resource) in remote.enumerated() {
                let before = sizes[..<number].reduce(0, +)
                let total = sizes.reduce(0, +)
                try fetch(resource, for: job) { job.progress = (before + $0 * sizes[number]) / total }
            }
        }
    }

    /// The file name to offer for a resource. An edit's render has the same name in every asset, so it is named after
    /// its original.
    static func name(of resource: PHAssetResource, in asset: PHAsset) -> String {
        guard [.fullSizePhoto, .fullSizeVideo, .fullSizePairedVideo].contains(resource.type) else {
            return resource.originalFilename
        }
        return "\(asset.stem)-edited.\(resource.originalFilename.split(separator: ".").last ?? "")"
    }

    /// Downloads a resource into the library, for as long as the job is wanted.
    private static func fetch(_ resource: PHAssetResource, for job: Job, progress: @escaping (Double) -> Void) throws {
        let manager = PHAssetResourceManager.default()
        let options = PHAssetResourceRequestOptions()
        options.isNetworkAccessAllowed = true
        options.progressHandler = progress
        try manager.requestDataAndWait(
            for: resource, options: options, while: { job.isWanted }, dataReceivedHandler: { _ in })
    }

    private static func version(in request: Request) throws -> PHImageRequestOptionsVersion {
        switch request["of"] {
        case nil, "current": .current
        case "original": .unadjusted
        case "raw": .original
        default: throw HTTPError(400, "of must be current, original or raw")
        }
    }

    private static func response(
        _ body: Response.Body, of resource: PHAssetResource, in asset: PHAsset, for request: Request
    ) throws -> Response {
        try Response(
            attachment: body, named: name(of: resource, in: asset), type: resource.contentType.preferredMIMEType,
            tag: resource.tag, caching: resource.caching(for: request), for: request)
    }
}
