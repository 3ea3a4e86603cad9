/// Reads from a track's tables where its samples lie.
enum SampleChunks {
    /// A run of samples that lie side by side.
    struct Chunk {
        /// Counted from the start of the movie.
        let bytes: Range<Int>
        /// The samples' numbers, from zero.
        let samples: Range<Int>
    }

    /// Returns one range of bytes for each run of samples. `tables` are the boxes of `stbl`.
    static func ranges(in tables: [Box]) throws -> [Range<Int>] { try chunks(in: tables).map(\.bytes) }

    static func chunks(in tables: [Box]) throws -> [Chunk] {
        guard var offsets = try (tables["stco"] ?? tables["co64"])?.reader(), var sizes = try tables["stsz"]?.reader(),
            var layout = try tables["stsc"]?.reader()
        else { throw FormatError("a track does not say where its samples are") }
        try offsets.skip(4)
        try sizes.skip(4)
        try layout.skip(4)
        let commonSize = try sizes.u32()
        try sizes.skip(4)

        // An entry holds from its chunk until that of the next entry.
        var sampleCounts: [Int: Int] = [:]
        for _ in 0..<(try layout.u32()) {
            let firstChunk = try layout.u32()
            sampleCounts[firstChunk] = try layout.u32()
            try layout.skip(4)
        }
        var chunks: [Chunk] = []
        var sampleCount = 0
        for chunk in 0..<(try offsets.u32()) {
            sampleCount = sampleCounts[chunk + 1] ?? sampleCount
            let start = try offsets.unsigned(tables["stco"] == nil ? 8 : 4)
            // The limit keeps a damaged table from overflowing the sum.
            let length =
                try commonSize > 0
                ? commonSize * min(sampleCount, 1 << 24)
                : (0..<sampleCount).reduce(0) { sum, _ in try sum + sizes.u32() }
            let firstSample = chunks.last?.samples.upperBound ?? 0
            chunks.append(Chunk(bytes: start..<start + length, samples: firstSample..<firstSample + sampleCount))
        }
        return chunks
    }
}
