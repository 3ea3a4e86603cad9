import Foundation
import PhotosCore

/// Writes the header and the segments of a stream, in the form that Media Source Extensions and HLS take.
///
/// It is given nothing but coded frames and sound, so no date, place or other metadata can reach a stream. It is used
/// in place of FFmpeg's muxer so that the grid alone decides each sample's segment and time.
enum FragmentedMP4 {
    struct Sample {
        let bytes: [UInt8]
        let isKey: Bool
    }

    /// The samples of one track in one segment. Times are in the grid's ticks.
    struct Run {
        let track: Track
        let start: Int
        let sampleLength: Int
        let samples: [Sample]
    }

    /// The raw value is the track's number in the file.
    enum Track: Int {
        case video = 1
        case sound = 2

        /// Browsers expect a track of sound to count its samples.
        fileprivate var timescale: Int { self == .video ? SegmentGrid.timescale : SegmentGrid.sampleRate }

        fileprivate func units(_ ticks: Int) -> Int { ticks / (SegmentGrid.timescale / timescale) }
    }

    private static let identityMatrix = words(0x10000, 0, 0, 0, 0x10000, 0, 0, 0, 0x4000_0000)

    /// - Parameter videoConfiguration: H.264's parameter sets. Nil for a stream without video.
    static func header(for plan: StreamPlan, videoConfiguration: [UInt8]?) -> Data {
        var tracks: [(track: Track, description: [UInt8])] = []
        if let videoConfiguration { tracks.append((.video, videoDescription(plan.size, videoConfiguration))) }
        if plan.hasSound { tracks.append((.sound, soundDescription)) }
        // The times, the timescale, the duration, the normal speed and volume, the matrix, and the next track's number.
        let movieHeader = box(
            "mvhd", words(0, 0, 0, SegmentGrid.timescale, 0, 0x10000, 0x100_0000, 0, 0), identityMatrix, zeros(24),
            words(3))
        let duration = box("mehd", words(0x100_0000), long(plan.grid.totalTicks))
        let defaults = tracks.flatMap { box("trex", words(0, $0.track.rawValue, 1, 0, 0, 0)) }
        let trackBoxes = tracks.flatMap { trackBox($0.track, size: plan.size, description: $0.description) }
        let brands = box("ftyp", Array("iso6".utf8), words(0), Array("iso6isommp41".utf8))
        return Data(brands + box("moov", movieHeader, trackBoxes, box("mvex", duration, defaults)))
    }

    /// - Parameter end: When the stream ends. A sample that would last beyond it is cut short.
    static func segment(numbered index: Int, runs: [Run], end: Int) -> Data {
        func fragmentBox(dataAt firstOffset: Int) -> [UInt8] {
            var offset = firstOffset
            var tracks: [UInt8] = []
            for run in runs {
                tracks += trackFragment(run, dataAt: offset, end: end)
                offset += run.samples.reduce(0) { $0 + $1.bytes.count }
            }
            return box("moof", box("mfhd", words(0, index + 1)), tracks)
        }
        var media: [UInt8] = []
        for sample in runs.flatMap(\.samples) { media += sample.bytes }
        // The samples follow this box and the header of the next.
        let fragment = fragmentBox(dataAt: fragmentBox(dataAt: 0).count + 8)
        return Data(fragment + box("mdat", media))
    }

    private static func trackFragment(_ run: Run, dataAt offset: Int, end: Int) -> [UInt8] {
        let offsetsCountFromFragment = 0x20000
        let hasOffsetLengthsSizesAndFlags = 0x701
        let keyFlags = 0x200_0000
        let dependentFlags = 0x101_0000
        var entries: [UInt8] = []
        for (number, sample) in run.samples.enumerated() {
            let ticks = min(run.sampleLength, end - run.start - number * run.sampleLength)
            let flags = sample.isKey ? keyFlags : dependentFlags
            entries += words(max(1, run.track.units(ticks)), sample.bytes.count, flags)
        }
        return box(
            "traf", box("tfhd", words(offsetsCountFromFragment, run.track.rawValue)),
            box("tfdt", words(0x100_0000), long(run.track.units(run.start))),
            box("trun", words(hasOffsetLengthsSizesAndFlags, run.samples.count, offset), entries))
    }

    private static func trackBox(_ track: Track, size: PixelSize, description: [UInt8]) -> [UInt8] {
        let isVideo = track == .video
        let isEnabledAndInMovie = 3
        let undeterminedLanguage = 0x55C4_0000
        let volume = isVideo ? 0 : 0x100_0000
        let header = box(
            "tkhd", words(isEnabledAndInMovie, 0, 0, track.rawValue, 0, 0, 0, 0, 0, volume), identityMatrix,
            isVideo ? words(size.width << 16, size.height << 16) : zeros(8))
        // The samples are all in the segments, so these tables are empty.
        let tables = box(
            "stbl", box("stsd", words(0, 1), description), box("stts", zeros(8)), box("stsc", zeros(8)),
            box("stsz", zeros(12)), box("stco", zeros(8)))
        let dataIsInThisFile = box("dinf", box("dref", words(0, 1), box("url ", words(1))))
        let kindHeader = isVideo ? box("vmhd", words(1, 0, 0)) : box("smhd", zeros(8))
        let media = box(
            "mdia", box("mdhd", words(0, 0, 0, track.timescale, 0, undeterminedLanguage)),
            box("hdlr", zeros(8), Array((isVideo ? "vide" : "soun").utf8), zeros(13)),
            box("minf", kindHeader, dataIsInThisFile, tables))
        return box("trak", header, media)
    }

    private static func videoDescription(_ size: PixelSize, _ configuration: [UInt8]) -> [UInt8] {
        let dotsPerInch = 72 << 16
        // One frame in a sample, no name of a compressor, 24 bits, and no palette.
        let layout: [UInt8] = [0, 1] + zeros(32) + [0, 24, 0xFF, 0xFF]
        return box(
            "avc1", words(0, 1), zeros(16), words(size.width << 16 | size.height, dotsPerInch, dotsPerInch, 0), layout,
            box("avcC", configuration))
    }

    private static var soundDescription: [UInt8] {
        func descriptor(_ tag: UInt8, _ body: [UInt8]) -> [UInt8] { [tag, UInt8(body.count)] + body }
        let stereoLowComplexityAt48kHz = descriptor(5, [0x11, 0x90])
        // MPEG-4 audio, with no stated buffer size or bit rates.
        let decoder = descriptor(4, [0x40, 0x15] + zeros(11) + stereoLowComplexityAt48kHz)
        let stream = descriptor(3, zeros(3) + decoder + descriptor(6, [2]))
        let twoChannelsOf16Bits = 2 << 16 | 16
        return box(
            "mp4a", words(0, 1, 0, 0, twoChannelsOf16Bits, 0, SegmentGrid.sampleRate << 16),
            box("esds", words(0), stream))
    }

    private static func box(_ type: String, _ parts: [UInt8]...) -> [UInt8] {
        var bytes = words(8 + parts.reduce(0) { $0 + $1.count }) + Array(type.utf8)
        for part in parts { bytes += part }
        return bytes
    }

    /// Writes each number in four bytes, the highest first.
    private static func words(_ numbers: Int...) -> [UInt8] {
        numbers.flatMap { number in withUnsafeBytes(of: UInt32(truncatingIfNeeded: number).bigEndian, Array.init) }
    }

    private static func long(_ number: Int) -> [UInt8] { words(number >> 32, number) }

    private static func zeros(_ count: Int) -> [UInt8] { [UInt8](repeating: 0, count: count) }
}
