import Foundation
import PhotosCore

/// One run of FFmpeg, which gives some segments of a stream in order. One thread at a time may use it.
final class Conversion {
    /// Far more than a segment has. If one track stops in a damaged file, the other would otherwise fill the memory.
    private static let mostBytesForSegment = 64 << 20

    private let plan: StreamPlan
    private let ffmpeg: CodecPipe
    private var reader = FLVReader()
    private var frames: [FragmentedMP4.Sample] = []
    private var soundBlocks: [FragmentedMP4.Sample] = []
    private var surplusBlocks: Int
    private var videoConfiguration: [UInt8]?
    /// The segments that are still to come.
    private(set) var remaining: Range<Int>

    init(of source: File, plan: StreamPlan, segments: Range<Int>) throws {
        self.plan = plan
        remaining = segments
        surplusBlocks = plan.surplusBlocks(before: segments)
        ffmpeg = try CodecPipe(
            plan.arguments(for: segments) + ["pipe:1"], file: source, furtherInputs: plan.colorTables(),
            isDecoding: true)
    }

    /// The stream's header. It is complete once a segment has been made.
    var header: Data { FragmentedMP4.header(for: plan, videoConfiguration: videoConfiguration) }

    /// Waits for the first of the remaining segments.
    func nextSegment(while shouldContinue: () -> Bool) throws(ExportError) -> Data {
        let grid = plan.grid
        let index = remaining.lowerBound
        let wantedFrames = plan.hasVideo ? grid.frames(in: index..<index + 1) : 0..<0
        let wantedBlocks = plan.hasSound ? grid.soundBlocks(in: index..<index + 1) : 0..<0
        var byteCount = 0
        while frames.count < wantedFrames.count || soundBlocks.count < wantedBlocks.count {
            guard byteCount < Self.mostBytesForSegment, let bytes = try ffmpeg.read(while: shouldContinue) else {
                let time = String(format: "%.0f", grid.seconds(of: remaining).lowerBound)
                let causes = ["it cannot be decoded at \(time) seconds", ffmpeg.complaints].filter { !$0.isEmpty }
                throw ExportError(.damagedSource, causes.joined(separator: ": "))
            }
            byteCount += bytes.count
            for packet in reader.read(bytes) { take(packet) }
        }
        let runs = [
            FragmentedMP4.Run(
                track: .video, start: wantedFrames.lowerBound * grid.ticksPerFrame, sampleLength: grid.ticksPerFrame,
                samples: Array(frames.prefix(wantedFrames.count))),
            FragmentedMP4.Run(
                track: .sound, start: wantedBlocks.lowerBound * SegmentGrid.ticksPerBlock,
                sampleLength: SegmentGrid.ticksPerBlock, samples: Array(soundBlocks.prefix(wantedBlocks.count))),
        ]
        frames.removeFirst(wantedFrames.count)
        soundBlocks.removeFirst(wantedBlocks.count)
        remaining.removeFirst()
        return FragmentedMP4.segment(numbered: index, runs: runs.filter { !$0.samples.isEmpty }, end: grid.totalTicks)
    }

    private func take(_ packet: FLVReader.Packet) {
        switch packet {
        case .videoConfiguration(let bytes): videoConfiguration = bytes
        case .frame(let bytes, let isKey): frames.append(FragmentedMP4.Sample(bytes: bytes, isKey: isKey))
        case .soundBlock where surplusBlocks > 0: surplusBlocks -= 1
        case .soundBlock(let bytes): soundBlocks.append(FragmentedMP4.Sample(bytes: bytes, isKey: true))
        }
    }
}
