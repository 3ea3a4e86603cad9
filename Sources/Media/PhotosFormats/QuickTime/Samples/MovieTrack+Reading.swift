import PhotosCore

extension MovieTrack {
    /// Over a day of video. It keeps a damaged table from taking all memory.
    private static let mostSamples = 1 << 22
    /// It keeps the sums of a damaged edit list from overflowing.
    private static let mostTicks = 1 << 50
    /// A run of uncompressed sound is cut into pieces of this many samples.
    private static let longestRun = 1 << 14

    /// Reads the tables of one track. `index` counts the tracks in the order of the file.
    package init(in source: ByteSource, index: Int) throws {
        let top = Box.list(in: source)
        guard top["moof"] == nil else { throw FormatError("the samples of a fragmented movie cannot be listed") }
        let movie = top["moov"]?.children() ?? []
        guard let box = movie.all("trak").dropFirst(index).first else {
            throw FormatError("it is not a QuickTime or MP4 file with that track")
        }
        let header = try QuickTimeTrack(box)
        let media = box.children()["mdia"]?.children() ?? []
        let tables = media["minf"]?.children()["stbl"]?.children() ?? []
        let entries = tables["stsd"]?.children(from: 8) ?? []
        guard entries.count == 1 else { throw FormatError("the track has no format, or changes it midway") }
        let timescale = try Self.timescale(in: media["mdhd"])
        self.init(
            handler: header.handler, sampleEntry: .box(entries[0].type, entries[0].payload.contents),
            timescale: timescale,
            samples: try Self.soundRuns(in: tables, entry: entries[0]) ?? Self.samples(in: tables),
            edit: Edit(delay: 0, start: 0, duration: 0), source: source)
        size = header.size
        matrix = header.matrix
        guard samples.allSatisfy({ $0.range.upperBound <= source.count }) else { throw FormatError.truncated }
        edit = try readEdit(QuickTimeEdit.list(in: box.children()), movieTimescale: Self.timescale(in: movie["mvhd"]))
    }

    private static func timescale(in header: Box?) throws -> Int {
        guard let timescale = try header.map(QuickTimeTrackDetails.timescale), (1...Int(Int32.max)).contains(timescale)
        else { throw FormatError("a header has no timescale") }
        return timescale
    }

    /// Reads a table whose rows have `columns` numbers of 32 bits.
    private static func rows(of box: Box?, columns: Int) throws -> [[Int]] {
        guard var reader = try box?.reader() else { return [] }
        try reader.skip(4)
        let count = try reader.u32()
        guard count <= reader.remaining / (4 * columns) else { throw FormatError.truncated }
        return try (0..<count).map { _ in try (0..<columns).map { _ in try reader.u32() } }
    }

    /// Expands a table of counts and values to one value for each sample.
    private static func expanded(_ box: Box?, count: Int) throws -> [Int] {
        var values: [Int] = []
        for row in try rows(of: box, columns: 2) {
            values += repeatElement(row[1], count: min(row[0], count - values.count))
        }
        return values + repeatElement(0, count: count - values.count)
    }

    private static func samples(in tables: [Box]) throws -> [Sample] {
        guard var sizes = try tables["stsz"]?.reader() else {
            throw FormatError("a track has no sizes for its samples")
        }
        try sizes.skip(4)
        let commonSize = try sizes.u32()
        let count = try sizes.u32()
        guard count <= mostSamples else { throw FormatError("a track has more than \(mostSamples) samples") }
        let durations = try expanded(tables["stts"], count: count)
        let offsets = try expanded(tables["ctts"], count: count)
        let syncNumbers = try tables["stss"].map { Set(try rows(of: $0, columns: 1).joined()) }
        var samples: [Sample] = []
        for chunk in try SampleChunks.chunks(in: tables) {
            var start = chunk.bytes.lowerBound
            for _ in 0..<min(chunk.samples.count, count - samples.count) {
                let end = try start + (commonSize > 0 ? commonSize : sizes.u32())
                var sample = Sample(range: start..<end, duration: durations[samples.count])
                sample.presentationOffset = Int(Int32(truncatingIfNeeded: offsets[samples.count]))
                sample.isSync = syncNumbers?.contains(samples.count + 1) ?? true
                samples.append(sample)
                start = end
            }
        }
        return samples
    }

    /// The samples of uncompressed sound, which are too many to list one by one. Nil for any other track.
    private static func soundRuns(in tables: [Box], entry: Box) throws -> [Sample]? {
        let uncompressed: [FourCC] = ["lpcm", "sowt", "twos", "raw ", "in24", "in32", "fl32", "fl64"]
        guard uncompressed.contains(entry.type), tables["stss"] == nil, var sizes = try tables["stsz"]?.reader(upTo: 8),
            try rows(of: tables["stts"], columns: 2).allSatisfy({ $0[1] == 1 })
        else { return nil }
        try sizes.skip(4)
        var size = try sizes.u32()
        // The oldest files give a size of 1, and leave the true one to the channels and bits of the format.
        if size == 1 {
            var format = try entry.payload.reader(at: 16, upTo: 4)
            size = try format.u16() * format.u16() / 8
        }
        guard (1...1024).contains(size) else { return nil }
        var runs: [Sample] = []
        for chunk in try SampleChunks.chunks(in: tables) {
            for first in stride(from: 0, to: chunk.samples.count, by: longestRun) {
                guard runs.count < mostSamples else { throw FormatError("a track has too much sound") }
                let count = min(longestRun, chunk.samples.count - first)
                var run = Sample(
                    range: chunk.bytes.lowerBound + first * size..<chunk.bytes.lowerBound + (first + count) * size,
                    duration: 1)
                run.count = count
                runs.append(run)
            }
        }
        return runs
    }

    private func readEdit(_ entries: [QuickTimeEdit], movieTimescale: Int) throws -> Edit {
        var delay = 0
        var shown: [Edit] = []
        for entry in entries {
            let ticks = Double(entry.duration.value) * Double(timescale) / Double(movieTimescale)
            let duration = Int(min(ticks.rounded(), Double(Self.mostTicks)))
            if let start = entry.mediaTime {
                shown.append(Edit(delay: delay, start: min(start, Self.mostTicks), duration: duration))
            }
            delay = min(delay + duration, Self.mostTicks)
        }
        guard shown.count <= 1 else { throw FormatError("the track is cut together from several parts") }
        return shown.first ?? Edit(delay: 0, start: 0, duration: mediaDuration)
    }
}
