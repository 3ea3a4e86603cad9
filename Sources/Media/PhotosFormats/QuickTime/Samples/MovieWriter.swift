import Foundation
import PhotosCore

/// Writes a QuickTime movie from tracks whose samples lie elsewhere.
///
/// The index comes first and the tracks are interleaved, so the movie plays while it downloads.
package struct MovieWriter {
    /// Ticks in a second of the movie's own timeline.
    private static let timescale = 90_000
    private static let secondsFrom1904To1970 = 2_082_844_800.0

    private let tracks: [MovieTrack]
    private let metadata: [String: String]
    private let created: Int
    /// Each sample as a track's number and its own, in the order of the file.
    private let order: [(track: Int, sample: Int)]

    /// - Parameter metadata: Texts by their full key, such as `com.apple.quicktime.make`.
    package init(tracks: [MovieTrack], metadata: [String: String], created: Date) throws {
        for track in tracks {
            let seconds = Double(track.edit.delay + track.edit.duration) / Double(track.timescale)
            guard seconds * Double(Self.timescale) < Double(UInt32.max), track.mediaDuration < UInt32.max,
                track.edit.start < Int32.max
            else { throw FormatError("a track is too long: the limit is about 13 hours") }
        }
        self.tracks = tracks
        self.metadata = metadata
        self.created = Int(min(max(created.timeIntervalSince1970 + Self.secondsFrom1904To1970, 0), Double(UInt32.max)))
        var timed: [(second: Int, track: Int, sample: Int)] = []
        for (number, track) in tracks.enumerated() {
            var ticks = track.edit.delay
            for (index, sample) in track.samples.enumerated() {
                timed.append((ticks / track.timescale, number, index))
                ticks += sample.totalDuration
            }
        }
        order = timed.sorted(by: <).map { ($0.track, $0.sample) }
    }

    package func write(to file: File) throws {
        // The header's length does not depend on the offsets in it.
        let header = header(samplesAt: header(samplesAt: 0).count)
        try file.write(header, at: 0)
        var offset = header.count
        for (track, sample) in order {
            let bytes = try tracks[track].source.bytes(in: tracks[track].samples[sample].range)
            try file.write(bytes, at: offset)
            offset += bytes.count
        }
    }

    /// All that comes before the first sample.
    private func header(samplesAt start: Int) -> [UInt8] {
        var offsets = tracks.map { _ in [Int]() }
        var end = start
        for (track, sample) in order {
            offsets[track].append(end)
            end += tracks[track].samples[sample].range.count
        }
        let trackBoxes = tracks.indices.flatMap { trackBox(at: $0, offsets: offsets[$0]) }
        let longHeaderLength = 16
        return .joining(
            .box("ftyp", .code("qt  "), .words(0), .code("qt  ")), .box("moov", movieHeader, trackBoxes, metadataBox),
            .words(1), .code("mdat"), .long(longHeaderLength + end - start))
    }

    private var movieHeader: [UInt8] {
        let duration = tracks.map(movieDuration).max() ?? 0
        return .box(
            "mvhd", .words(0, created, created, Self.timescale, duration), .fixed(1), .shorts(0x100), .zeros(10),
            matrix(QuickTimeTrack.Matrix()), .zeros(24), .words(tracks.count + 1))
    }

    private var metadataBox: [UInt8] {
        guard !metadata.isEmpty else { return [] }
        let items = metadata.sorted { $0.key < $1.key }
        let utf8 = 1
        let values = items.enumerated().flatMap { index, item -> [UInt8] in
            .box(FourCC(rawValue: UInt32(index + 1)), .box("data", .words(utf8, 0), Array(item.value.utf8)))
        }
        return .box(
            "meta", .box("hdlr", .zeros(8), .code("mdta"), .zeros(14)),
            .box("keys", .words(0, items.count), items.flatMap { [UInt8].box("mdta", Array($0.key.utf8)) }),
            .box("ilst", values))
    }

    private func trackBox(at index: Int, offsets: [Int]) -> [UInt8] {
        let track = tracks[index]
        let enabledEverywhere = 0xF
        let header = [UInt8].box(
            "tkhd", .words(enabledEverywhere, created, created, index + 1, 0, movieDuration(of: track)), .zeros(12),
            .shorts(track.handler == "soun" ? 0x100 : 0, 0), matrix(track.matrix),
            .fixed(Double(track.size.width), Double(track.size.height)))
        let undeterminedLanguage = 0x55C4
        let media = [UInt8].box(
            "mdia",
            .box(
                "mdhd", .words(0, created, created, track.timescale, track.mediaDuration),
                .shorts(undeterminedLanguage, 0)),
            handlerBox("mhlr", track.handler),
            .box(
                "minf", mediaHeader(for: track.handler), handlerBox("dhlr", "alis"),
                .box("dinf", .box("dref", .words(0, 1), .box("alis", .words(1)))), track.sampleTables(offsets: offsets))
        )
        return .box("trak", header, editList(of: track), reference(from: track), media)
    }

    private func editList(of track: MovieTrack) -> [UInt8] {
        let delay = movieTicks(track.edit.delay, of: track)
        let normalRate = 0x10000
        let pause: [UInt8] = delay > 0 ? .words(delay, -1, normalRate) : []
        let shown = [UInt8].words(movieDuration(of: track) - delay, track.edit.start, normalRate)
        return .box("edts", .box("elst", .words(0, delay > 0 ? 2 : 1), pause, shown))
    }

    /// Says that a track of metadata describes the video, as an iPhone's do.
    private func reference(from track: MovieTrack) -> [UInt8] {
        guard track.handler == "meta", let video = tracks.firstIndex(where: { $0.handler == "vide" }) else { return [] }
        return .box("tref", .box("cdsc", .words(video + 1)))
    }

    private func handlerBox(_ role: FourCC, _ type: FourCC) -> [UInt8] {
        .box("hdlr", .words(0), .code(role), .code(type), .zeros(13))
    }

    private func mediaHeader(for handler: FourCC) -> [UInt8] {
        let ditherCopy = [UInt8].shorts(0x40, 0x8000, 0x8000, 0x8000)
        return switch handler {
        case "vide": .box("vmhd", .words(1), ditherCopy)
        case "soun": .box("smhd", .zeros(8))
        default: .box("gmhd", .box("gmin", .words(0), ditherCopy, .zeros(4)))
        }
    }

    private func matrix(_ matrix: QuickTimeTrack.Matrix) -> [UInt8] {
        .joining(.fixed(matrix.a, matrix.b, 0, matrix.c, matrix.d, 0, matrix.tx, matrix.ty), .words(0x4000_0000))
    }

    private func movieDuration(of track: MovieTrack) -> Int {
        movieTicks(track.edit.delay + track.edit.duration, of: track)
    }

    private func movieTicks(_ ticks: Int, of track: MovieTrack) -> Int {
        Int((Double(ticks) * Double(Self.timescale) / Double(track.timescale)).rounded())
    }
}
