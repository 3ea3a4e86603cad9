import PhotosCore

/// What a player wants to know of a track, beyond what an import does.
package struct QuickTimeTrackDetails: Sendable {
    /// Seconds on the movie's own timeline, and so after any edits. Nil when the header does not say.
    package private(set) var duration: Double?
    /// Units in a second, in the track's media.
    package private(set) var timescale = 0
    /// The size of all its samples.
    package private(set) var byteCount = 0
    /// Bits a second, on average.
    package private(set) var bitRate = 0
    /// The size of a video's frames as they are stored.
    package private(set) var codedSize = PixelSize.zero
    /// The transfer curve's number in ITU-T H.273, if the track gives one.
    package private(set) var transferCode: Int?
    /// The same for the matrix.
    package private(set) var matrixCode: Int?
    package private(set) var sampleRate = 0.0
    package private(set) var channelCount = 0

    fileprivate init(_ box: Box, of track: QuickTimeTrack, movieTimescale: Int) {
        let boxes = box.children()
        let media = boxes["mdia"]?.children() ?? []
        let tables = media["minf"]?.children()["stbl"]?.children() ?? []
        try? readDuration(boxes["tkhd"], movieTimescale: movieTimescale)
        timescale = media["mdhd"].flatMap { try? Self.timescale(in: $0) } ?? 0
        byteCount = (try? SampleChunks.ranges(in: tables))?.reduce(0) { $0 &+ $1.count } ?? 0
        if let seconds = media["mdhd"].flatMap({ try? QuickTimeClock($0).duration }) {
            bitRate = Int(exactly: (Double(byteCount) * 8 / seconds).rounded()) ?? 0
        }
        guard let description = tables["stsd"]?.children(from: 8).first else { return }
        if track.mediaType == .video { try? readVideo(description) }
        if track.mediaType == .audio { try? readSound(description) }
    }

    /// Reads the timescale of a movie's or a track's media header.
    static func timescale(in header: Box) throws -> Int {
        var reader = try header.reader(upTo: 24)
        let dateWidth = try reader.versionAndFlags().version == 1 ? 8 : 4
        try reader.skip(2 * dateWidth)
        return try reader.u32()
    }

    private mutating func readDuration(_ header: Box?, movieTimescale: Int) throws {
        guard var reader = try header?.reader(upTo: 36), movieTimescale > 0 else { return }
        let width = try reader.versionAndFlags().version == 1 ? 8 : 4
        // Two dates, the track's number and a reserved word.
        try reader.skip(2 * width + 8)
        let ticks = try reader.bits(width)
        if ticks != 0, ticks != UInt32.max, ticks < 1 << 56 { duration = Double(ticks) / Double(movieTimescale) }
    }

    private mutating func readVideo(_ description: Box) throws {
        var sides = try description.payload.reader(at: 24, upTo: 4)
        codedSize = PixelSize(width: try sides.u16(), height: try sides.u16())
        let colors = description.children(from: QuickTimeTrack.videoDescriptionSize).all("colr")
        guard var codes = try colors.first(where: { $0.payload.has("ncl") })?.payload.reader(at: 6, upTo: 4) else {
            return
        }
        transferCode = try codes.u16()
        let unspecified = 2
        if case let matrix = try codes.u16(), matrix != unspecified { matrixCode = matrix }
    }

    private mutating func readSound(_ description: Box) throws {
        var reader = try description.payload.reader(at: 8, upTo: 36)
        if try reader.u16() == 2 {
            try reader.skip(22)
            sampleRate = Double(bitPattern: try reader.bits(8))
            channelCount = try reader.u32()
        } else {
            try reader.skip(6)
            channelCount = try reader.u16()
            try reader.skip(6)
            sampleRate = Double(try reader.u32()) / 65536
        }
    }
}

extension QuickTimeFile {
    /// The details of each of ``tracks``, in the same order. This reads the tables of the samples' sizes.
    package func trackDetails() -> [QuickTimeTrackDetails] {
        let timescale = movieBoxes["mvhd"].flatMap { try? QuickTimeTrackDetails.timescale(in: $0) } ?? 0
        let readable = movieBoxes.all("trak").lazy.compactMap { box in (try? QuickTimeTrack(box)).map { (box, $0) } }
        return readable.prefix(tracks.count).map { QuickTimeTrackDetails($0, of: $1, movieTimescale: timescale) }
    }
}
