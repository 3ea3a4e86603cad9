import Foundation
import PhotosCore

/// When the frames of a video are shown. FFmpeg lists them from the container, without decoding any.
struct FrameList {
    struct Frame {
        /// Seconds from the start of the movie.
        let time: Double
        let decodeTime: Double
        let isKey: Bool
        /// An edit list leaves it out.
        let isHidden: Bool
    }

    /// Ten hours at a hundred frames a second.
    private static let mostFrames = 3_600_000
    private static let keyFlag = 1
    private static let discardFlag = 4

    /// In the order in which they are shown.
    private(set) var frames: [Frame] = []
    /// Units in a second, in the source's time stamps.
    private(set) var timescale = 1
    private var secondsPerUnit = 1.0

    /// Lists the frames of the plan's first video track, from a key frame near `start` until `end`.
    init(
        of source: File, plan: ExportPlan, from start: Double = 0, to end: Double? = nil, exporter: VideoExporter,
        while shouldContinue: () -> Bool
    ) throws(ExportError) {
        // The sound is listed too, because in some formats the first of the chosen tracks decides where time starts.
        var words = ExportPlan.inputArguments + ExportPlan.input(seekingTo: start) + plan.mapArguments
        if let end { words += ["-to", ExportPlan.text(end)] }
        words += ["-c", "copy", "-f", "framecrc", "pipe:1"]
        let ffmpeg = try CodecPipe(words, file: source, isDecoding: true, exporter: exporter)
        var unfinishedLine: [UInt8] = []
        while let bytes = try ffmpeg.read(while: shouldContinue) {
            var lines = (unfinishedLine + bytes).split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            unfinishedLine = Array(lines.removeLast().prefix(4096))
            for line in lines { read(line) }
            guard frames.count <= Self.mostFrames else {
                throw ExportError(.unsupported, "it has more than \(Self.mostFrames) frames")
            }
        }
        frames.sort { $0.time < $1.time }
    }

    /// The times of the frames that a player shows.
    var shownTimes: [Double] { frames.filter { !$0.isHidden }.map(\.time) }

    /// Takes in a line such as `#tb 0: 1/600`, or `0, 580, 680, 20, 18, 0x33a40787, F=0x0`. That is a packet's track,
    /// its two times, its length, size and checksum, and its flags unless it is a plain key frame.
    private mutating func read(_ line: ArraySlice<UInt8>) {
        let separators = [UInt8](" ,/".utf8)
        let fields = line.split(whereSeparator: separators.contains).map { String(decoding: $0, as: UTF8.self) }
        if fields.count == 4, fields[0] == "#tb", fields[1] == "0:", let numerator = Int32(fields[2]),
            let denominator = Int32(fields[3]), numerator > 0, denominator > 0
        {
            timescale = Int(denominator)
            secondsPerUnit = Double(numerator) / Double(denominator)
        }
        guard fields.count >= 6, fields[0] == "0" else { return }
        // FFmpeg writes the least number for a time that the container does not give.
        let times = fields[1...2].compactMap { Int($0) }.filter { $0 != .min }.map { Double($0) * secondsPerUnit }
        guard let decodeTime = times.first, let time = times.last else { return }
        let flags = fields.first { $0.hasPrefix("F=0x") }.flatMap { Int($0.dropFirst(4), radix: 16) } ?? Self.keyFlag
        frames.append(
            Frame(
                time: time, decodeTime: decodeTime, isKey: flags & Self.keyFlag != 0,
                isHidden: flags & Self.discardFlag != 0))
    }
}

extension VideoExporter {
    /// Returns the time in seconds at which each frame of a video starts to show, in order.
    package func frameTimes(of source: File, probe: MediaProbe, while shouldContinue: () -> Bool) throws -> [Double] {
        let plan = try ExportPlan(ExportSettings(.video(.h264, box: nil, rateFactor: 0), in: .mov), for: probe)
        return try FrameList(of: source, plan: plan, exporter: self, while: shouldContinue).shownTimes
    }
}
