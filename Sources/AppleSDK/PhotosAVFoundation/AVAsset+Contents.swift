import Foundation
import PhotosCore
import PhotosFormats
import PhotosImaging

extension AVAsset {
    /// What an asset's file holds.
    struct Contents {
        var duration = CMTime.zero
        var tracks: [AVAssetTrack] = []
        var metadata: [AVMetadataItem] = []
        /// When the header says that the file was made.
        var headerDate: AVMetadataItem?
    }

    /// An asset that stays as this one is now. Only a mutable composition needs a copy for that.
    var snapshot: AVAsset { (self as? AVMutableComposition)?.copy() as? AVAsset ?? self }
}

extension AVAsset.Contents {
    /// Reads an ordinary movie from its header, which takes a fraction of the time that a worker needs to start. Any
    /// other file goes to a worker.
    init(of file: File, in asset: AVAsset) throws {
        let bytes = try ByteSource(file)
        let movie = FileFormat.detect(bytes)?.isQuickTime == true ? try? QuickTimeFile(bytes) : nil
        var facts = movie.flatMap(Self.tracks) ?? []
        var seconds = movie?.duration
        var created = movie?.creationDate?.clock.instant(offset: 0)
        metadata = movie?.metadata.sorted { $0.key < $1.key }.map { AVMetadataItem(quickTimeKey: $0, text: $1) } ?? []
        if facts.isEmpty {
            let probe = try WorkerPool.shared.probe(.file(file))
            guard !probe.tracks.isEmpty else { throw ImagingError(.undecodable, "\(file.path) has no video or sound") }
            facts = probe.tracks.map { AVAssetTrack.Facts(stream: $0, format: CMFormatDescription($0)) }
            seconds = probe.duration
            created = probe.creationTime
            if movie == nil {
                metadata = probe.tags.sorted { $0.key < $1.key }.compactMap(AVMetadataItem.init(commonTag:text:))
            }
        }
        duration = CMTime(probed: seconds)
        headerDate = created.flatMap { AVMetadataItem(commonTag: "creationDate", text: $0.formatted(.iso8601)) }
        // The tracks cannot hold the asset itself, which holds them.
        let reopener = AVURLAsset(url: file.path.url)
        tracks = facts.indices.map { index in
            var track = facts[index]
            track.place = facts[..<index].count { $0.stream.kind == track.stream.kind }
            track.source = reopener
            return AVAssetTrack(track, of: asset)
        }
    }

    /// Nil for a movie that only a worker can judge: one that is cut short, fragmented, or in a rare codec.
    private static func tracks(of movie: QuickTimeFile) -> [AVAssetTrack.Facts]? {
        guard let seconds = movie.duration, !movie.isTruncated,
            movie.tracks.contains(where: { $0.mediaType != .unknown })
        else { return nil }
        // An iPhone's spatial audio, which FFmpeg cannot decode, always lies beside a track that it can.
        let spatialAudio: FourCC = "apac"
        var all: [AVAssetTrack.Facts] = []
        for (stored, details) in zip(movie.tracks, movie.trackDetails()) {
            let code = stored.codec ?? stored.handler
            let name = MediaProbe.codecs[code]
            let isMedia = stored.mediaType != .unknown
            guard !isMedia || stored.sampleCount > 0 && (name != nil || code == spatialAudio) else { return nil }
            let kinds: [FourCC: MediaProbe.Track.Kind] = [
                "vide": .video, "soun": .audio, "sbtl": .subtitle, "text": .subtitle,
            ]
            var stream = MediaProbe.Track(
                kind: kinds[stored.handler] ?? .other, index: all.count, codec: name ?? code.description)
            stream.isDecodable = name != nil
            stream.duration = details.duration ?? seconds
            stream.bitRate = details.bitRate
            if stream.kind == .video {
                stream.size = stored.size
                stream.orientation = stored.matrix.orientation
                stream.frameRate = stored.frameRate
                stream.transferCode = details.transferCode
                stream.matrixCode = details.matrixCode
            }
            all.append(
                AVAssetTrack.Facts(
                    stream: stream, format: CMFormatDescription(stored.handler, code, details),
                    timescale: CMTimeScale(clamping: details.timescale), byteCount: details.byteCount))
        }
        return all
    }
}
