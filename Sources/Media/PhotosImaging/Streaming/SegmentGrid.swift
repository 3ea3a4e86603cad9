import Foundation

/// Which frames and which blocks of sound belong to each segment of a stream.
///
/// Both come at a steady rate and are counted from the start of the movie. So segments of different conversions join
/// without a gap or an overlap, and sound and picture cannot drift apart.
struct SegmentGrid: Sendable {
    /// Ticks in a second. It is a whole multiple of every usual frame rate, and of the sample rate.
    static let timescale = 240_000
    static let sampleRate = 48_000
    /// AAC codes this many samples at a time.
    static let samplesPerBlock = 1024
    static let ticksPerBlock = samplesPerBlock * timescale / sampleRate

    let ticksPerFrame: Int
    /// About a second's worth, which is what a viewer waits for at the start and after a seek.
    let framesPerSegment: Int
    let totalTicks: Int
    let segmentCount: Int

    /// - Parameter frameRate: The source's average. Frames are repeated or dropped to reach 24 to 60 a second.
    init(duration: Double, frameRate: Double?) {
        var rate = min(max(frameRate ?? 30, 0.1), 10_000)
        rate *= (23.5 / rate).rounded(.up)
        rate /= (rate / 60.5).rounded(.up)
        ticksPerFrame = Int((Double(Self.timescale) / rate).rounded())
        framesPerSegment = Int(rate.rounded())
        totalTicks = max(1, Int((duration * Double(Self.timescale)).rounded()))
        // A short rest joins the last segment.
        let ticksPerSegment = ticksPerFrame * framesPerSegment
        segmentCount = max(1, (totalTicks + ticksPerSegment / 2) / ticksPerSegment)
    }

    var duration: Double { Self.seconds(totalTicks) }
    var segmentDuration: Double { Self.seconds(ticksPerFrame * framesPerSegment) }

    static func seconds(_ ticks: Int) -> Double { Double(ticks) / Double(timescale) }

    func frames(in segments: Range<Int>) -> Range<Int> { units(lasting: ticksPerFrame, in: segments) }

    func soundBlocks(in segments: Range<Int>) -> Range<Int> { units(lasting: Self.ticksPerBlock, in: segments) }

    func seconds(of segments: Range<Int>) -> ClosedRange<Double> {
        Self.seconds(start(of: segments.lowerBound))...Self.seconds(start(of: segments.upperBound))
    }

    private func start(of segment: Int) -> Int {
        segment == segmentCount ? totalTicks : segment * framesPerSegment * ticksPerFrame
    }

    /// A unit that spans two segments belongs to the later one, so that a segment can play from its very start.
    private func units(lasting ticks: Int, in segments: Range<Int>) -> Range<Int> {
        let isLast = segments.upperBound == segmentCount
        let end = start(of: segments.upperBound) + (isLast ? ticks - 1 : 0)
        return start(of: segments.lowerBound) / ticks..<end / ticks
    }
}
