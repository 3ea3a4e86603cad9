/// The times in a movie's or a track's media header.
struct QuickTimeClock {
    let created: StatedDate?
    let duration: Double?

    init(_ box: Box) throws {
        var reader = try box.reader(upTo: 32)
        let width = try reader.versionAndFlags().version == 1 ? 8 : 4
        let stamp = Double(try reader.bits(width))
        let from1904To1970 = 2_082_844_800.0
        // No movie is older than 1970, so a smaller number is a Unix time written by mistake.
        created = StatedDate(unixTime: stamp >= from1904To1970 ? stamp - from1904To1970 : stamp)
        try reader.skip(width)
        let timescale = try reader.u32()
        let ticks = try reader.bits(width)
        // Zero and all ones both mean unknown.
        let isKnown = timescale > 0 && ticks != 0 && ticks != UInt32.max && ticks < 1 << 56
        duration = isKnown ? Double(ticks) / Double(timescale) : nil
    }
}
