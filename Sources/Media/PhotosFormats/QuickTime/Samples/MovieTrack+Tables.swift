extension MovieTrack {
    /// The track's `stbl` box, where each sample is a chunk that starts at the matching offset.
    func sampleTables(offsets: [Int]) -> [UInt8] {
        .box(
            "stbl", .box("stsd", .words(0, 1), sampleEntry), table("stts", runs(of: \.duration)), presentationOffsets,
            syncSamples, table("stsc", chunkLayout), sizes,
            .box("co64", .words(0, offsets.count), offsets.flatMap([UInt8].long)))
    }

    private func table(_ type: FourCC, _ rows: [[Int]]) -> [UInt8] {
        .box(type, .words(0, rows.count), rows.joined().flatMap { [UInt8].words($0) })
    }

    /// A count and a value for each stretch of samples that have the same value.
    private func runs(of value: (Sample) -> Int) -> [[Int]] {
        samples.reduce(into: []) { rows, sample in
            if rows.last?[1] != value(sample) { rows.append([0, value(sample)]) }
            rows[rows.count - 1][0] += sample.count
        }
    }

    private var presentationOffsets: [UInt8] {
        samples.allSatisfy { $0.presentationOffset == 0 } ? [] : table("ctts", runs(of: \.presentationOffset))
    }

    private var syncSamples: [UInt8] {
        samples.allSatisfy(\.isSync)
            ? [] : table("stss", samples.indices.filter { samples[$0].isSync }.map { [$0 + 1] })
    }

    /// The chunks at which the number of samples in a chunk changes.
    private var chunkLayout: [[Int]] {
        samples.indices.filter { $0 == 0 || samples[$0].count != samples[$0 - 1].count }
            .map { [$0 + 1, samples[$0].count, 1] }
    }

    private var sizes: [UInt8] {
        let sizes = samples.map { $0.range.count / $0.count }
        let count = samples.reduce(0) { $0 + $1.count }
        if let size = sizes.first, size > 0, sizes.allSatisfy({ $0 == size }) {
            return .box("stsz", .words(0, size, count))
        }
        let each = zip(sizes, samples).flatMap { repeatElement([UInt8].words($0), count: $1.count).joined() }
        return .box("stsz", .words(0, 0, count), each)
    }
}
