import Photos

/// The single frames of a video, for the trimmer.
enum VideoFrames {
    private struct Times: Encodable {
        let times: [Double]
        let duration: Double
    }

    private static let jpegQuality = 0.85

    /// Answers with the time at which each frame starts.
    static func times(of asset: PHAsset, for request: Request) throws -> Response {
        let times = try movie(of: asset).frameTimes { !request.isAbandoned }
        request.restartIdleTime()
        // Microseconds are fine enough, and keep the answer short.
        return try Response(json: Times(times: times.map { ($0 * 1e6).rounded() / 1e6 }, duration: asset.duration))
    }

    /// Answers with a JPEG of the frame that is on show at the requested time.
    static func picture(of asset: PHAsset, for request: Request) throws -> Response {
        let generator = AVAssetImageGenerator(asset: try movie(of: asset))
        guard let seconds = request["time"].flatMap(Double.init), (0...max(0, asset.duration)).contains(seconds) else {
            throw HTTPError(400, "time must be a number of seconds from 0 to \(asset.duration)")
        }
        let side = try request.number("size", in: 1...Limits.imageSide) ?? 2048
        generator.appliesPreferredTrackTransform = true
        generator.maximumSize = CGSize(width: side, height: side)
        let frame = try generator.copyCGImage(at: CMTime(seconds: seconds, preferredTimescale: 90_000), actualTime: nil)
        guard let data = UIImage(cgImage: frame).jpegData(compressionQuality: jpegQuality) else {
            throw HTTPError(500, "cannot encode a frame of \(asset.filename)")
        }
        let caching = try Originals.movieResource(of: asset, isCurrent: true).caching(for: request)
        return Response(.bytes(data), type: "image/jpeg", caching: caching)
    }

    private static func movie(of asset: PHAsset) throws -> AVURLAsset {
        guard asset.mediaType == .video else { throw HTTPError(422, "\(asset.filename) is not a video") }
        return try Originals.movie(of: asset, isCurrent: true)
    }
}
