import Foundation

/// The two files of a Live Photo that is being edited, and what ties them together.
struct LivePhotoSource: Sendable {
    /// The tag of Apple's maker note that holds the content identifier.
    static let identifierTag = "17"
    static let stillImageTime = AVMetadataIdentifier("mdta/com.apple.quicktime.still-image-time")

    let name: String
    /// As it is stored.
    let still: CIImage
    let orientation: CGImagePropertyOrientation
    let movie: AVAsset
    let videoTrack: AVAssetTrack
    let photoTime: CMTime
    /// A new one, if the two were paired only by their names.
    let contentIdentifier: String

    init?(_ input: PHContentEditingInput) {
        guard let stillURL = input.fullSizeImageURL, let still = CIImage(contentsOf: stillURL),
            let movie = input.livePhoto?.videoURL.map({ AVURLAsset(url: $0) }),
            let videoTrack = movie.tracks(withMediaType: .video).first
        else { return nil }
        name = stillURL.lastPathComponent
        self.still = still
        self.movie = movie
        self.videoTrack = videoTrack
        orientation = CGImagePropertyOrientation(rawValue: UInt32(clamping: input.fullSizeImageOrientation)) ?? .up
        let marked = movie.tracks(withMediaType: .metadata).lazy.compactMap { Self.markedTime(in: $0, of: movie) }.first
        photoTime =
            marked.flatMap { $0 < movie.duration ? $0 : nil }
            ?? CMTimeMultiplyByFloat64(movie.duration, multiplier: 0.5)
        let note = still.properties[kCGImagePropertyMakerAppleDictionary] as? [String: Any]
        let item = movie.metadata.first { $0.identifier == .quickTimeMetadataContentIdentifier }
        contentIdentifier = note?[Self.identifierTag] as? String ?? item?.stringValue ?? UUID().uuidString
    }

    /// The time of the still, if this is the track that marks it.
    private static func markedTime(in track: AVAssetTrack, of movie: AVAsset) -> CMTime? {
        guard let reader = try? AVAssetReader(asset: movie) else { return nil }
        let output = AVAssetReaderTrackOutput(track: track, outputSettings: nil)
        reader.add(output)
        reader.startReading()
        let group = AVAssetReaderOutputMetadataAdaptor(assetReaderTrackOutput: output).nextTimedMetadataGroup()
        return group?.items.contains { $0.identifier == stillImageTime } == true ? group?.timeRange.start : nil
    }
}
