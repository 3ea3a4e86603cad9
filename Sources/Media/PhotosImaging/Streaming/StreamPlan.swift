import Foundation
import PhotosCore
import PhotosFormats

/// How FFmpeg converts any stretch of a movie to the H.264 and AAC of a stream.
struct StreamPlan: Sendable {
    /// In seconds. A header that claims more is damaged, and its list of segments would be vast.
    private static let longestDuration = 48 * 3600.0
    /// The encoder of sound starts this many blocks early, so that it has settled where the first segment begins.
    private static let warmUpBlocks = 4

    let grid: SegmentGrid
    private let export: ExportPlan
    private let box: PixelSize
    /// An MPEG stream has no index, and FFmpeg counts its time from the first of the tracks that it reads.
    private let isMPEGStream: Bool

    init(for file: File, longestSide: Int) throws {
        let format = FileFormat.detect(try ByteSource(file))
        let probe = try WorkerPool.shared.probe(.file(file))
        guard let duration = probe.duration, duration <= Self.longestDuration else {
            throw ExportError(.unsupported, "it does not say how long it is, or lasts more than two days")
        }
        box = PixelSize(width: longestSide, height: longestSide * 9 / 16)
        let encoding: ExportSettings.Encoding = probe.hasVideo ? .video(.h264, box: box, rateFactor: 0) : .soundOnly
        export = try ExportPlan(ExportSettings(encoding, in: probe.hasVideo ? .mp4 : .m4a), for: probe, reading: file)
        grid = SegmentGrid(duration: duration, frameRate: export.video.first?.frameRate)
        isMPEGStream = format == .mts || format == .mpeg
    }

    var hasVideo: Bool { !export.video.isEmpty }
    var hasSound: Bool { !export.audio.isEmpty }

    /// High profile at level 4.2, which allows 1080p at 60 frames a second, and AAC-LC.
    var contentType: String {
        let codecs = (hasVideo ? ["avc1.64002a"] : []) + (hasSound ? ["mp4a.40.2"] : [])
        return "\(hasVideo ? "video" : "audio")/mp4; codecs=\"\(codecs.joined(separator: ", "))\""
    }

    /// The size of the frames as they are encoded.
    var size: PixelSize { hasVideo ? export.encodedSize(within: box) : .zero }

    /// How many blocks of sound come out before the first one of these segments. The encoder adds one of its own.
    func surplusBlocks(before segments: Range<Int>) -> Int { encodedBlocks(for: segments).surplus + 1 }

    /// FFmpeg writes FLV, which is little more than the coded frames in a row.
    func arguments(for segments: Range<Int>) -> [String] {
        let start = grid.seconds(of: segments).lowerBound
        var words = ExportPlan.inputArguments + ["-copyts", "-start_at_zero"]
        var soundInput = 0
        if hasVideo { words += Self.input(seekingTo: start - (isMPEGStream ? 5 : 0)) }
        if hasSound, !hasVideo || !isMPEGStream {
            // With an input of its own, sound that ends early is padded at once, and not after all of the video.
            words += (hasVideo ? ExportPlan.inputRestrictions : []) + Self.input(seekingTo: start - 0.5)
            soundInput = hasVideo ? 1 : 0
        }
        if let track = export.video.first {
            words += ["-map", export.specifier(of: track)] + videoArguments(for: segments)
        }
        if let track = export.audio.first {
            words += ["-map", export.specifier(of: track, inInput: soundInput)] + soundArguments(for: segments)
        }
        return words + ["-map_metadata", "-1", "-flush_packets", "1", "-flvflags", "no_duration_filesize", "-f", "flv"]
    }

    /// Returns the further inputs that ``arguments(for:)`` need.
    func colorTables() throws -> [File] { try export.colorTables() }

    private static func input(seekingTo time: Double) -> [String] {
        (time > 0 ? ["-noaccurate_seek", "-ss", ExportPlan.text(time)] : []) + ["-i", "file:/proc/self/fd/0"]
    }

    private func videoArguments(for segments: Range<Int>) -> [String] {
        let rate = "\(SegmentGrid.timescale)/\(grid.ticksPerFrame)"
        let start = ExportPlan.text(grid.seconds(of: segments).lowerBound)
        // The first filter puts the frames on the grid. The first and the last frame then fill any time that has none.
        let timing = [
            "fps=\(rate):eof_action=pass", "tpad=stop=-1:stop_mode=clone", "fps=\(rate):start_time=\(start)",
            "trim=end_frame=\(grid.frames(in: segments).count)", "setpts=N",
        ]
        var words = export.pictureArguments(box: box, timingFilters: timing) + ["-fps_mode", "passthrough"]
        // Without lookahead and B-frames, each frame comes out at once and in order.
        words += ["-c:v", "libx264", "-preset", "veryfast", "-tune", "zerolatency", "-profile:v", "high"]
        words += ["-level:v", "4.2", "-crf", "22", "-maxrate", "12M", "-bufsize", "12M", "-a53cc", "0"]
        return words + ["-x264-params", "keyint=\(grid.framesPerSegment):scenecut=0:stitchable=1"]
    }

    private func soundArguments(for segments: Range<Int>) -> [String] {
        let blocks = encodedBlocks(for: segments).all
        let firstSample = blocks.lowerBound * SegmentGrid.samplesPerBlock
        // The second resampler fills gaps with silence and drops overlaps, so each sample keeps its time.
        let filters = [
            "aresample=\(SegmentGrid.sampleRate)", "aformat=channel_layouts=stereo", "atrim=start_pts=\(firstSample)",
            "aresample=async=1:min_comp=0.00001:min_hard_comp=0.03:first_pts=\(firstSample)", "apad",
            "atrim=end_sample=\(blocks.count * SegmentGrid.samplesPerBlock)", "asetpts=N",
        ]
        return ["-af", filters.joined(separator: ","), "-c:a", "aac", "-b:a", "160k"]
    }

    /// The blocks of sound that go into the encoder, and how many of them lie before the segments. Blocks overlap, so
    /// the last one that is kept also needs what follows it.
    private func encodedBlocks(for segments: Range<Int>) -> (all: Range<Int>, surplus: Int) {
        let kept = grid.soundBlocks(in: segments)
        let surplus = min(Self.warmUpBlocks, kept.lowerBound)
        return (kept.lowerBound - surplus..<kept.upperBound + 2, surplus)
    }
}
