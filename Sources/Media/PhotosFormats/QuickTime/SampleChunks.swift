/// Reads from a track's tables where its samples lie.
enum SampleChunks {
    /// Returns one range for each run of samples, counted from the start of the movie. `tables` are the boxes of
    /// `stbl`.
    static func ranges(in tables: [Box]) throws -> [Range<Int>] {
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
        var ranges: [Range<Int>] = []
        var sampleCount = 0
        for chunk in 0..<(try offsets.u32()) {
            sampleCount = sampleCounts[chunk + 1] ?? sampleCount
            let start = try offsets.unsigned(tables["stco"] == nil ? 8 : 4)
            // The limit keeps a damaged table from overflowing the sum.
            let length =
                try commonSize > 0
                ? commonSize * min(sampleCount, 1 << 24)
                : (0..<sampleCount).reduce(0) { sum, _ in try sum + sizes.u32() }
            ranges.append(start..<start + length)
        }
        return ranges
    }
}
