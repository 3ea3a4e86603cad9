import Foundation
import PhotosCore

/// Decodes one track of a file from start to end. Use it from one thread at a time.
package final class TrackDecoder {
    /// Frames' times count in these ticks a second.
    package static let timescale = 90_000

    private let pipe: CodecPipe
    private let expectedSeconds: Double?
    /// Of the frames that FFmpeg has announced and that have not been read.
    private var times: [Int] = []

    /// The frames as they are stored, not turned, and with HDR tone-mapped.
    ///
    /// - Parameters:
    ///   - place: The track's place among the file's video tracks.
    ///   - aperture: The middle part of each frame that is meant to be seen.
    package convenience init(
        video track: MediaProbe.Track, place: Int, of file: File, aperture: PixelSize?, as format: RawVideo,
        range: Range<Double>, ticket: WorkTicket
    ) throws {
        var filters = ["trim" + Self.limits(of: range)]
        filters += track.firstFilters
        if let aperture { filters.append(aperture.apertureFilter) }
        if track.isHDR { filters += ColorTable.toneMappingFilters(input: 0) }
        filters += ["scale=\(format.size.width):\(format.size.height):flags=accurate_rnd+full_chroma_int+bicubic"]
        // Raw frames carry no times, so FFmpeg prints each. It does so only for a frame that has some metadata.
        filters += [
            "format=\(format.pixelFormat)", "settb=1/\(Self.timescale)", "metadata=add:key=frame:value=1",
            #"metadata=print:key=frame:direct=1:file='pipe\:2'"#,
        ]
        let output = ["-map", "0:V:\(place)", "-vf", filters.joined(separator: ","), "-fps_mode", "passthrough"]
        let timing = ["-enc_time_base:v", "1:\(Self.timescale)"]
        try self.init(output + timing + ["-f", "rawvideo"], file: file, track: track, range: range, ticket: ticket)
        pipe.takeLine = { [unowned self] line in
            guard let match = line.prefixMatch(of: /frame:\d+\s+pts:(-?\d+)/), let time = Int(match.1) else {
                return false
            }
            times.append(time)
            return true
        }
    }

    /// The sound from the start of `range`, with silence for any time before the track starts.
    ///
    /// - Parameter place: The track's place among the file's sound tracks.
    package convenience init(
        sound track: MediaProbe.Track, place: Int, of file: File, as format: RawSound, volume: Float = 1,
        range: Range<Double>, ticket: WorkTicket
    ) throws {
        let end = min(range.upperBound, track.duration ?? .infinity)
        let limits = Self.limits(of: min(range.lowerBound, end)..<end)
        let filters = "aresample=async=1:first_pts=0,atrim\(limits),volume=\(volume)"
        let output = ["-map", "0:a:\(place)", "-af", filters] + format.arguments
        try self.init(output, file: file, track: track, range: range, ticket: ticket)
    }

    private init(_ output: [String], file: File, track: MediaProbe.Track, range: Range<Double>, ticket: WorkTicket)
        throws
    {
        let input = ExportPlan.inputArguments + ["-noautorotate", "-i", "file:/proc/self/fd/0"]
        let tables = try track.hdrCurve.map { [try ColorTable.toneMapping($0).file] } ?? []
        pipe = try CodecPipe(
            input + output + ["pipe:1"], file: file, furtherInputs: tables, isDecoding: true, ticket: ticket)
        expectedSeconds = track.duration.flatMap { range.lowerBound < $0 ? min($0, range.upperBound) : nil }
    }

    /// Fills a buffer with the next frame, and returns its time. Nil after the last frame.
    package func readFrame(into buffer: UnsafeMutableRawBufferPointer) throws -> Int? {
        guard try pipe.read(into: buffer) == buffer.count else {
            try pipe.finish(expecting: expectedSeconds)
            return nil
        }
        guard !times.isEmpty else { throw ExportError(.damagedSource, "a frame has no time") }
        return times.removeFirst()
    }

    /// The next sound, of at most `byteCount` bytes. Nil after the last.
    package func readSound(byteCount: Int) throws -> Data? {
        var bytes = Data(count: byteCount)
        let count = try bytes.withUnsafeMutableBytes { try pipe.read(into: $0) }
        guard count == 0 else { return bytes.prefix(count) }
        try pipe.finish(expecting: expectedSeconds)
        return nil
    }

    /// The arguments of a filter that keeps a range of seconds.
    private static func limits(of range: Range<Double>) -> String {
        "=start=\(ExportPlan.text(range.lowerBound))"
            + (range.upperBound.isFinite ? ":end=\(ExportPlan.text(range.upperBound))" : "")
    }
}
