import Foundation
import PhotosCore
import PhotosEngine

/// A whole image file in memory.
struct ImageData: Sendable {
    /// For a video's poster, which has no file of its own.
    private static let posterQuality = 90

    let bytes: Data
    let contentType: String
    let orientation: Orientation
    private(set) var path: FilePath?

    init(
        of media: AssetMedia, version: AssetFiles.Version, allowsNetwork: Bool, withPath: Bool, isCancelled: () -> Bool
    ) throws {
        let resource = try media.picture(version)
        let files = media.renditions.resourceFiles
        if media.files.video(version) == resource {
            let poster = try media.renditions.render(RenditionRequest(resource, .full, allowsNetwork: allowsNetwork))
            bytes = try poster.pixels.jpegData(quality: Self.posterQuality)
            contentType = UTType.jpeg.identifier
            orientation = .up
        } else {
            var data = Data()
            let file = try files.open(resource, allowsNetwork: allowsNetwork)
            data.reserveCapacity(resource.blob?.byteCount ?? 0)
            try file.stream(checking: resource.blob?.hash, isCancelled: isCancelled) { data.append(contentsOf: $0) }
            bytes = data
            contentType = resource.contentType
            orientation = resource.orientation
        }
        if withPath { path = try files.namedPath(of: resource, allowsNetwork: allowsNetwork) }
    }
}

extension PHImageManager {
    /// Reads the data on the calling thread or on one of ours, as `options` say.
    func requestData(
        for asset: PHAsset, options: PHImageRequestOptions?, withPath: Bool,
        handler: @escaping (Delivery<ImageData>) -> Void
    ) -> PHImageRequestID {
        let id = RequestTable.nextID()
        let media = Result { () throws(PhotoError) in try AssetMedia(asset) }
        let version = AssetFiles.Version(options?.version ?? .current)
        let allowsNetwork = options?.isNetworkAccessAllowed == true
        let read: @Sendable (() -> Bool) -> Result<ImageData, PhotoError> = { isCancelled in
            do {
                return .success(
                    try ImageData(
                        of: media.get(), version: version, allowsNetwork: allowsNetwork, withPath: withPath,
                        isCancelled: isCancelled))
            } catch {
                return .failure(PhotoError(error))
            }
        }
        let handler = asset.library.binding(handler)
        let cloud = CloudFetch(isAllowed: allowsNetwork, for: asset, id: id, handler: options?.progressHandler)
        // If these are missing, the read that follows reports the error.
        let found = try? media.get()
        let wanted = [try? media.get().picture(version)].compactMap(\.self)
        if options?.isSynchronous == true {
            let fetched = Result { () throws(PhotoError) in
                if let found { try cloud?.wait(for: wanted, from: found.renditions.resourceFiles) }
            }
            let result = withExtendedLifetime(cloud) { fetched.flatMap { read { false } } }
            handler(Delivery(id: id, result: result))
        } else {
            let pending = requests.open(id, on: callbackQueue, handler: handler)
            pending.download(wanted, of: found, with: cloud) {
                PriorityExecutor.reading.run {
                    if !pending.isCancelled { pending.finish(read { pending.isCancelled }) }
                }
            }
        }
        return id
    }
}
