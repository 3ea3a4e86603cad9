import Foundation
import PhotosCore
import PhotosCoreGraphics
import PhotosImaging

/// A track of a composition.
open class AVCompositionTrack: AVAssetTrack, @unchecked Sendable {}

/// A row of stretches from other tracks, with gaps where nothing was put.
///
/// As on Apple's systems, a video's own rotation is not taken along: set ``preferredTransform``.
open class AVMutableCompositionTrack: AVCompositionTrack, @unchecked Sendable {
    /// One stretch of the row.
    struct Piece {
        /// Nil for a gap.
        var source: Facts?
        /// In the source.
        var range: CMTimeRange
        /// In the composition.
        var duration: CMTime

        init(gap duration: CMTime) {
            range = CMTimeRange(start: .zero, duration: duration)
            self.duration = duration
        }

        /// The time in the source that lies `offset` into the piece.
        func sourceTime(after offset: CMTime) -> CMTime {
            let speed = range.duration.seconds / duration.seconds
            return range.start + (speed == 1 ? offset : CMTimeMultiplyByFloat64(offset, multiplier: speed))
        }
    }

    private(set) var pieces: [Piece] = []
    private var transform = CGAffineTransform.identity

    /// Only turns by quarters and flips count.
    open override var preferredTransform: CGAffineTransform {
        get { transform }
        set { transform = newValue }
    }

    open override var timeRange: CMTimeRange {
        CMTimeRange(start: .zero, duration: pieces.map(\.duration).reduce(.zero, +))
    }
    /// That of the first piece. Others are fitted into it.
    open override var naturalSize: CGSize { CGSize(firstSource?.stream.size ?? .zero) }
    open override var nominalFrameRate: Float { Float(firstSource?.stream.frameRate ?? 0) }
    open override var isDecodable: Bool { firstSource != nil }
    open override var formatDescriptions: [Any] { pieces.compactMap(\.source?.format) }

    /// Inserts a stretch of another track. What came from `startTime` on moves back, and an invalid time means the end.
    open func insertTimeRange(_ timeRange: CMTimeRange, of track: AVAssetTrack, at startTime: CMTime) throws {
        guard track.mediaType == mediaType, track.isDecodable else {
            throw AVError(
                .invalidSourceMedia, "only a decodable track of the type \(mediaType.rawValue) can be inserted")
        }
        let range = timeRange.intersection(track.timeRange)
        guard range.isValid, !range.isEmpty, !startTime.isValid || startTime.isNumeric && startTime >= .zero else {
            throw AVError(.invalidSourceMedia, "the time range holds nothing of the track, or the start is no time")
        }
        var whole = Piece(gap: track.timeRange.duration)
        whole.source = track.facts
        var inserted = (track as? AVMutableCompositionTrack)?.pieces ?? [whole]
        let indexes = Self.split(&inserted, around: range)
        let start = startTime.isValid ? startTime : self.timeRange.end
        if start > self.timeRange.end { pieces.append(Piece(gap: start - self.timeRange.end)) }
        let index = Self.split(&pieces, at: start)
        pieces.insert(contentsOf: inserted[indexes], at: index)
    }

    /// Inserts a gap. A track cannot end in one.
    open func insertEmptyTimeRange(_ timeRange: CMTimeRange) {
        guard timeRange.duration.isNumeric, timeRange.duration > .zero, self.timeRange.containsTime(timeRange.start)
        else {
            return
        }
        let index = Self.split(&pieces, at: timeRange.start)
        pieces.insert(Piece(gap: timeRange.duration), at: index)
    }

    open func removeTimeRange(_ timeRange: CMTimeRange) {
        guard timeRange.isValid else { return }
        let indexes = Self.split(&pieces, around: timeRange)
        pieces.removeSubrange(indexes)
    }

    /// Makes a stretch play faster or slower. Sound keeps its pitch.
    open func scaleTimeRange(_ timeRange: CMTimeRange, toDuration duration: CMTime) {
        let factor = duration.seconds / timeRange.duration.seconds
        guard timeRange.isValid, factor.isFinite, factor > 0 else { return }
        for index in Self.split(&pieces, around: timeRange) {
            pieces[index].duration = CMTimeMultiplyByFloat64(pieces[index].duration, multiplier: factor)
        }
        pieces.removeAll { $0.duration == .zero }
    }

    /// Frames a second in the piece that shows the most.
    var highestFrameRate: Double {
        pieces.map { ($0.source?.stream.frameRate ?? 0) * $0.range.duration.seconds / $0.duration.seconds }.max() ?? 0
    }

    var firstSource: Facts? { pieces.lazy.compactMap(\.source).first }

    /// The one of the eight orientations that is nearest to the transform.
    var orientation: Orientation {
        let likeness = { (orientation: Orientation) -> CGFloat in
            let other = CGAffineTransform(uprighting: .zero, orientation)
            return other.a * self.transform.a + other.b * self.transform.b + other.c * self.transform.c
                + other.d * self.transform.d
        }
        return (1...8).compactMap(Orientation.init).max { likeness($0) < likeness($1) } ?? .up
    }

    func copy(for composition: AVAsset) -> AVMutableCompositionTrack {
        let copy = AVMutableCompositionTrack(facts, of: composition)
        copy.pieces = pieces
        copy.transform = transform
        return copy
    }

    /// The asset and the time in it that show at a time of the track. Nil in a gap. Past the end, the last piece shows.
    func source(at time: CMTime) -> (asset: AVAsset, seconds: Double)? {
        var offset = max(time, .zero)
        for (index, piece) in pieces.enumerated() {
            if offset < piece.duration || index == pieces.count - 1 {
                return piece.source?.source.map { ($0, piece.sourceTime(after: min(offset, piece.duration)).seconds) }
            }
            offset = offset - piece.duration
        }
        return nil
    }

    func clips() throws -> [Timeline.Clip] {
        try pieces.map { piece in
            var clip = Timeline.Clip(length: piece.duration.seconds)
            clip.file = try piece.source?.source?.openFile()
            clip.place = piece.source?.place ?? 0
            clip.start = piece.range.start.seconds
            clip.sourceLength = piece.range.duration.seconds
            clip.hdrCurve = piece.source?.stream.hdrCurve
            return clip
        }
    }

    /// Cuts pieces so that some of them make up just this range, and returns their indexes.
    private static func split(_ pieces: inout [Piece], around range: CMTimeRange) -> Range<Int> {
        let start = split(&pieces, at: range.start)
        return start..<split(&pieces, at: range.end)
    }

    /// Cuts the piece that lies across a time, and returns the index of the first piece from then on.
    private static func split(_ pieces: inout [Piece], at time: CMTime) -> Int {
        var offset = time
        for (index, piece) in pieces.enumerated() {
            if offset <= .zero { return index }
            if offset < piece.duration {
                let cut = piece.sourceTime(after: offset)
                var second = piece
                second.range = CMTimeRange(start: cut, end: piece.range.end)
                second.duration = piece.duration - offset
                pieces[index].range = CMTimeRange(start: piece.range.start, end: cut)
                pieces[index].duration = offset
                pieces.insert(second, at: index + 1)
                return index + 1
            }
            offset = offset - piece.duration
        }
        return pieces.count
    }
}
