/// Tells which bytes of a QuickTime or MP4 file a decoder needs for a stretch of time.
package struct SampleLocator: Sendable {
    private let tracks: [Track]

    /// Reads only the movie's index. Throws for a movie whose index does not tell, such as a fragmented one, or one
    /// whose edit list joins several stretches.
    package init(_ source: ByteSource) throws {
        let movie = try QuickTimeFile(source)
        guard let header = movie.movieBoxes["mvhd"], movie.movieBoxes["mvex"] == nil else {
            throw FormatError("the movie is fragmented")
        }
        let timescale = try QuickTimeTrackDetails.timescale(in: header)
        let media = movie.movieBoxes.all("trak").filter { ((try? QuickTimeTrack($0))?.mediaType ?? .unknown) != .unknown }
        tracks = try media.map { try Track($0, movieTimescale: timescale) }
    }

    /// Returns the bytes of the samples that are decoded in these seconds, from the key frame before them.
    package func byteRanges(for seconds: ClosedRange<Double>) -> [Range<Int>] {
        // A reader goes back in every track to the time of the video's key frame.
        let start = tracks.map { $0.time(ofSample: $0.keySample(before: seconds.lowerBound)) }.min() ?? 0
        return tracks.flatMap { track in
            let first = track.keySample(before: start)
            let last = track.sample(at: seconds.upperBound)
            return track.chunks.filter { $0.samples.upperBound > first && $0.samples.lowerBound <= last }.map(\.bytes)
        }
    }
}

private struct Track: Sendable {
    /// Samples that follow each other and all have one length.
    struct Run {
        let firstSample: Int
        let count: Int
        /// Seconds on the movie's timeline.
        let start: Double
        let sampleLength: Double
    }

    let chunks: [SampleChunks.Chunk]
    private var runs: [Run] = []
    /// Nil when every sample can be decoded alone.
    private var keySamples: [Int]?

    init(_ box: Box, movieTimescale: Int) throws {
        let boxes = box.children()
        let media = boxes["mdia"]?.children() ?? []
        let tables = media["minf"]?.children()["stbl"]?.children() ?? []
        let timescale = try media["mdhd"].map(QuickTimeTrackDetails.timescale) ?? 0
        guard timescale > 0, movieTimescale > 0, var lengths = try tables["stts"]?.reader() else {
            throw FormatError("a track does not say when its samples play")
        }
        let edits = try QuickTimeEdit.list(in: boxes)
        let stretches = edits.compactMap(\.mediaTime)
        guard stretches.count <= 1 else { throw FormatError("a track joins several stretches") }
        chunks = try SampleChunks.chunks(in: tables)

        let pause = edits.prefix { $0.mediaTime == nil }.reduce(0.0) { $0 + Double($1.duration.value) }
        var time = pause / Double(movieTimescale) - Double(stretches.first ?? 0) / Double(timescale)
        var sample = 0
        try lengths.skip(4)
        for _ in 0..<(try lengths.u32()) {
            let count = try lengths.u32()
            let length = Double(try lengths.u32()) / Double(timescale)
            runs.append(Run(firstSample: sample, count: count, start: time, sampleLength: length))
            sample += count
            time += Double(count) * length
        }
        guard var keys = try tables["stss"]?.reader() else { return }
        try keys.skip(4)
        let count = min(try keys.u32(), keys.remaining / 4)
        keySamples = try (0..<count).map { _ in try keys.u32() - 1 }
    }

    /// The last sample that is decoded by a time, or else the first.
    func sample(at time: Double) -> Int {
        guard let run = runs.last(where: { $0.start <= time }), run.sampleLength > 0 else { return 0 }
        let steps = min((time - run.start) / run.sampleLength, Double(max(0, run.count - 1)))
        return run.firstSample + Int(steps)
    }

    func time(ofSample sample: Int) -> Double {
        guard let run = runs.last(where: { $0.firstSample <= sample }) else { return 0 }
        // The middle of the sample, so that rounding cannot lead back to the one before it.
        return run.start + (Double(sample - run.firstSample) + 0.5) * run.sampleLength
    }

    /// The last key sample that is decoded by a time, or else the first sample.
    func keySample(before time: Double) -> Int {
        let sample = sample(at: time)
        guard let keySamples else { return sample }
        return keySamples.last { $0 <= sample } ?? 0
    }
}
