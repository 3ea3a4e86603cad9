import Foundation
import PhotosCore

/// Where a time range falls among a video's frames, and how FFmpeg keeps exactly the frames that show in it.
///
/// The first frame is the one on show at the start, which may have begun earlier, and the last is the one before the
/// end. A time of the result is always the source's time less the start, so a trim of a trim is exact too.
struct FrameCut: Sendable {
    /// An end of the range that is this close to the start of a frame means that start. People and clocks round.
    private static let tolerance = 0.001
    /// Less than the gap between any two frames, and more than any error of rounding.
    private static let slack = 0.0002

    let start: Double
    /// Nil when the range goes on to the end of the source.
    let end: Double?
    /// When the source ends, if that is known.
    private let sourceEnd: Double?
    /// When the first frame that is kept begins in the source.
    private let firstFrameTime: Double
    /// Where reading must begin for that frame to be decoded.
    let seekTime: Double
    /// Whether the video track goes on after the end.
    let endsInVideo: Bool
    private let timescale: Int

    fileprivate init(_ plan: ExportPlan, among list: FrameList, isIndexed: Bool) {
        let times = list.shownTimes
        func snapped(_ time: Double) -> Double { times.first { abs($0 - time) <= Self.tolerance } ?? time }
        let start = max(0, snapped(plan.settings.range.lowerBound))
        let end = plan.endsEarly ? max(snapped(plan.settings.range.upperBound), start + Self.tolerance) : nil
        let firstFrameTime = times.last { $0 <= start } ?? start
        let key = list.frames.last { $0.isKey && $0.time <= firstFrameTime }
        self.start = start
        self.end = end
        self.firstFrameTime = firstFrameTime
        sourceEnd = plan.probe.duration
        // Without an index, a seek can land a little late.
        seekTime = key.map { isIndexed ? $0.time + Self.slack : $0.decodeTime - 0.5 } ?? 0
        let videoEnd = plan.video[0].duration ?? plan.probe.duration ?? 0
        endsInVideo = end.map { end in end <= videoEnd || times.contains { $0 >= end } } ?? false
        timescale = list.timescale
    }

    var length: Double? { (end ?? sourceEnd).map { $0 - start } }

    var videoFilters: [String] {
        let ending = end.map { ":end=\(ExportPlan.text($0 - Self.slack))" } ?? ""
        return [
            "settb=1/90000", "trim=start=\(ExportPlan.text(firstFrameTime - Self.slack))\(ending)",
            "setpts='max(round(PTS-\(ExportPlan.text(start))/TB),0)'",
        ]
    }

    var soundFilters: [String] {
        let ending = end.map { ":end=\(ExportPlan.text($0))" } ?? ""
        return ["atrim=start=\(ExportPlan.text(start))\(ending)", "asetpts='round(PTS-\(ExportPlan.text(start))/TB)'"]
    }

    /// For a copy of the streams. The frames before the start get negative times, which FFmpeg hides with an edit list.
    var copyArguments: [String] {
        var words = ["-output_ts_offset", ExportPlan.text(-start)]
        if let end { words += ["-to", ExportPlan.text(end)] }
        guard firstFrameTime < start else { return words }
        // Many players drop a frame that begins before the edit does, so the first frame is moved to the start. That
        // needs finer time stamps, in which the others stay whole numbers.
        let finer = timescale * ((90_000 + timescale - 1) / timescale)
        // FFmpeg 4.4 ends the filter at any comma, so this does without functions of two arguments.
        let isFirst = "not(round((PTS*TB-\(ExportPlan.text(firstFrameTime)))/\(2 * Self.slack)))"
        let moving = "setts=dts=DTS:pts=PTS+\(isFirst)*(round(\(ExportPlan.text(start))/TB)-PTS)"
        return words + ["-time_base:v:0", "1:\(finer)", "-bsf:v:0", moving]
    }
}

extension VideoExporter {
    /// Finds the frames at the two ends of a plan's time range.
    func cut(_ source: File, as plan: ExportPlan, isIndexed: Bool, ticket: WorkTicket) throws -> FrameCut {
        let range = plan.settings.range
        // An index leads to the key frame before a time. Without one, the list must start early enough to meet it.
        let lead = isIndexed ? 1.0 : 30.0
        // Frames are stored out of order, so one that shows before a time can lie a little after it.
        let end = (plan.endsEarly ? range.upperBound : range.lowerBound) + 1
        let list = try FrameList(of: source, plan: plan, from: range.lowerBound - lead, to: end, exporter: self) {
            !ticket.isCancelled
        }
        return FrameCut(plan, among: list, isIndexed: isIndexed)
    }
}
