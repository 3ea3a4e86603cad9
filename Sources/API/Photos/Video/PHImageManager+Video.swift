import Foundation
import PhotosCatalog
import PhotosCore
import PhotosEngine

extension PHImageManager {
    /// Requests an asset's video, sound or Live Photo movie. Each request has a queue of its own, because clients block
    /// on a semaphore for the result, and do work in the handler.
    func requestVideo(
        of asset: PHAsset, options: PHVideoRequestOptions?, handler: @escaping (Delivery<AVAsset>) -> Void
    )
        -> PHImageRequestID
    {
        let version: AssetFiles.Version = options?.version == .original ? .original : .current
        let allowsNetwork = options?.isNetworkAccessAllowed == true
        // As on an iPhone, where a client that casts every video to `AVURLAsset` fails on slow motion.
        let isComposed =
            version == .current && asset.library?.isStrict == true && asset.record.subtypes.contains(.highFrameRate)
        let media = Result { () throws(PhotoError) in try AssetMedia(asset) }
        let pending = requests.open(
            RequestTable.nextID(), on: DispatchQueue(label: "Photos.video"), handler: asset.library.binding(handler))
        let cloud = CloudFetch(isAllowed: allowsNetwork, for: asset, id: pending.id, handler: options?.progressHandler)
        pending.download([try? media.get().movie(version)].compactMap(\.self), of: try? media.get(), with: cloud) {
            PriorityExecutor.reading.run {
                guard !pending.isCancelled else { return }
                pending.finish(
                    Result { () throws(PhotoError) in
                        let media = try media.get()
                        let path = try media.renditions.resourceFiles.namedPath(
                            of: media.movie(version), allowsNetwork: allowsNetwork)
                        let movie = AVURLAsset(url: path.url)
                        return isComposed ? AVComposition(presenting: movie) : movie
                    })
            }
        }
        return pending.id
    }
}

extension AssetMedia {
    /// The resource to play: a video, a Live Photo's movie or a sound.
    fileprivate func movie(_ version: AssetFiles.Version) throws(PhotoError) -> ResourceRecord {
        guard let resource = files.video(version) ?? files.pairedVideo(version) ?? files[.audio] else {
            throw PhotoError(.notSupportedForAsset, "\(filename) has no video")
        }
        return resource
    }
}
