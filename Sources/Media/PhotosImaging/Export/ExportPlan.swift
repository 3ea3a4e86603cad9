import Foundation
import PhotosCore
import PhotosFormats

/// The tracks and the stretch of time that an export takes from its source. Making one checks that it can be done.
package struct ExportPlan: Sendable {
    let settings: ExportSettings
    let probe: MediaProbe
    package let video: [MediaProbe.Track]
    let audio: [MediaProbe.Track]
    /// In seconds, and nil when neither the source nor the range has an end.
    let length: Double?
    /// The middle part of each stored frame that is meant to be seen, as in a Live Photo's movie.
    private(set) var aperture: PixelSize?
    /// Where the time range falls among the frames. Nil for a whole video, and for sound alone.
    var cut: FrameCut?

    package init(_ settings: ExportSettings, for probe: MediaProbe) throws(ExportError) {
        self.settings = settings
        self.probe = probe
        let wantsVideo = settings.encoding != .soundOnly && settings.container != .m4a
        video = wantsVideo ? try Self.tracks(.video, of: probe, for: settings) : []
        audio = try Self.tracks(.audio, of: probe, for: settings)
        let end = min(settings.range.upperBound, probe.duration ?? .infinity)
        length = end.isFinite ? end - settings.range.lowerBound : nil
        try checkTracks()
        try checkRangeAndCrop()
    }

    /// The same for a file that is at hand, whose header may say that only a part of each frame is meant to be seen.
    package init(_ settings: ExportSettings, for probe: MediaProbe, reading file: File) throws {
        try self.init(settings, for: probe)
        let bytes = try ByteSource(file)
        guard let track = video.first, FileFormat.detect(bytes)?.isQuickTime == true else { return }
        aperture = QuickTimeFile.visibleSize(in: bytes, trackIndex: track.index, frameSize: track.size)
    }

    var endsEarly: Bool { settings.range.upperBound < probe.duration ?? .infinity }

    var isPartial: Bool { settings.range.lowerBound > 0 || endsEarly }

    /// Returns the tracks of one kind to export. Tracks that FFmpeg does not know, such as an iPhone's spatial audio,
    /// can be neither decoded nor copied.
    private static func tracks(_ kind: MediaProbe.Track.Kind, of probe: MediaProbe, for settings: ExportSettings)
        throws(ExportError) -> [MediaProbe.Track]
    {
        let all = probe.tracks.filter { $0.kind == kind }
        let usable = all.filter(\.isDecodable)
        if let first = all.first, usable.isEmpty {
            throw ExportError(.noDecoder, "FFmpeg has no decoder for its \(kind) (\(first.codec))")
        }
        if settings.encoding == .passthrough { return usable }
        // The probe's size is that of the track that posters show.
        let shown = usable.first { $0.orientation.upright($0.size) == probe.size }
        return [shown ?? usable.first].compactMap(\.self)
    }

    /// Throws if the chosen tracks cannot be exported with these settings.
    private func checkTracks() throws(ExportError) {
        switch settings.encoding {
        case .video where settings.container == .m4a: throw ExportError(.unsupported, "M4A cannot hold video")
        case .video where video.isEmpty: throw ExportError(.unsupported, "it has no video")
        case .soundOnly where settings.container != .m4a: throw ExportError(.unsupported, "this preset writes only M4A")
        case _ where video.isEmpty && audio.isEmpty: throw ExportError(.unsupported, "it has no sound")
        case .passthrough:
            if settings.changesFrames { throw ExportError(.unsupported, "passthrough cannot crop or turn a video") }
            guard let misfit = (video + audio).first(where: { !settings.container.holds($0.codec) }) else { return }
            let name = "\(settings.container)".uppercased()
            throw ExportError(
                .unsupported, "\(name) cannot hold its \(misfit.codec) track as it is: choose another type or preset")
        case .video, .soundOnly: break
        }
    }

    private func checkRangeAndCrop() throws(ExportError) {
        guard settings.range.lowerBound >= 0, length ?? 1 > 0 else {
            let lasting = probe.duration.map { " of its \($0) seconds" } ?? ""
            throw ExportError(.unsupported, "the time range holds none\(lasting)")
        }
        // A little beyond the edge, for the rounding of a caller's arithmetic.
        let picture = CGRect(x: 0, y: 0, width: 1, height: 1).insetBy(dx: -1e-6, dy: -1e-6)
        guard let crop = settings.crop else { return }
        guard crop.size.width > 0, crop.size.height > 0, picture.contains(crop.origin),
            picture.contains(CGPoint(x: crop.maxX, y: crop.maxY))
        else { throw ExportError(.unsupported, "the crop is empty, or lies outside the picture") }
    }
}

extension ExportSettings.Container {
    /// Whether a stream of this codec can be copied into the container.
    fileprivate func holds(_ codec: String) -> Bool {
        let apple = ["h264", "hevc", "mpeg4", "aac", "alac", "ac3", "eac3"]
        let open = ["av1", "vp9", "opus", "flac"]
        let older = ["mp3", "mp2", "mjpeg", "mpeg1video", "mpeg2video"]
        let quickTime = [
            "prores", "dvvideo", "h263", "svq1", "svq3", "qtrle", "png", "dnxhd", "adpcm_ima_qt",
        ]
        return switch self {
        case .m4a, .m4v: apple.contains(codec) && codec != "eac3"
        case .mp4: (apple + open + older).contains(codec)
        case .mov:
            (apple + older + quickTime).contains(codec)
                || codec.hasPrefix("pcm_") && !["pcm_bluray", "pcm_dvd"].contains(codec)
        }
    }
}
